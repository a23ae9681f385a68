// Picks the reader for a file from a table of formats.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "engine/base/text.hpp"
#include "engine/io/text_file.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {

struct FileFormat {
  std::string_view name;
  std::string_view aliases;     ///< split by blanks
  std::string_view what;        ///< "a METIS graph"
  std::string_view extensions;  ///< that stand for it where no format recognises the text
  bool (*recognises)(const TextFile& file);
  bool has_columns = false;

  [[nodiscard]] bool is_called(std::string_view word) const;
  [[nodiscard]] bool has_extension_of(const std::string& path) const;
  /// "read sheet 'Cables' as a table of links, with " and the `columns`.
  [[nodiscard]] std::string reading_of(const TextFile& file, const std::string& columns) const;
};

/// The format that `from` names; or else the first that recognises the text; or else the one of its
/// extension. Null if there is none. `Format` derives from FileFormat.
template <typename Format>
const Format* choose_format(std::span<const Format> formats, const TextFile& file, const std::string& from) {
  std::vector<std::string> names;
  for (const Format& format : formats) {
    if (from.empty() ? format.recognises(file) : format.is_called(from)) return &format;
    names.emplace_back(format.name);
  }
  if (!from.empty()) throw InputError({file.name}, unknown_name("format", from, names));
  const auto named =
      std::ranges::find_if(formats, [&](const Format& format) { return format.has_extension_of(file.name); });
  return named == formats.end() ? nullptr : &*named;
}

}  // namespace topofront
