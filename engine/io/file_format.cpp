#include "engine/io/file_format.hpp"

#include <fmt/format.h>

namespace topofront {

bool FileFormat::is_called(std::string_view word) const {
  const auto is_word = [&](std::string_view known) { return identifier(known) == identifier(word); };
  return is_word(name) || std::ranges::any_of(split(aliases, " "), is_word);
}

bool FileFormat::has_extension_of(const std::string& path) const {
  return std::ranges::any_of(split(extensions, " "),
                             [&](std::string_view end) { return lowercase(path).ends_with(end); });
}

std::string FileFormat::reading_of(const TextFile& file, const std::string& columns) const {
  return fmt::format(
      "read {}as {}{}{}",
      file.sheet.empty()
          ? ""
          : fmt::format("sheet {}{} ", quote(file.sheet),
                        file.other_sheets.empty() ? "" : fmt::format(", and not {},", file.other_sheets)),
      what, columns.empty() ? "" : ", with ", columns);
}

}  // namespace topofront
