#include "engine/io/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

using std::string_view_literals::operator""sv;

std::string without_byte_order_marks(std::string text) {
  while (text.starts_with("\uFEFF") && text.find_first_not_of("\uFEFF") < 10) text.erase(0, 3);
  return text;
}

void unify_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  size_t kept = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

InputError unreadable(const std::string& name) {
  return {{name},
          fmt::format("cannot read this file: {}; check the path", std::generic_category().message(errno))};
}

InputError too_long(const std::string& name, Count max_bytes) {
  return {{name},
          fmt::format("the file is past the limit of {}; shorten or split it", counted(max_bytes, "byte"))};
}

std::string read_to_end(std::FILE* file, const std::string& name, size_t expected, Count max_bytes) {
  std::string bytes;
  bytes.reserve(expected);
  std::array<char, 65536> buffer{};
  while (const size_t got = std::fread(buffer.data(), 1, buffer.size(), file)) {
    const bool first = bytes.empty();
    bytes.append(buffer.data(), got);
    if (std::ssize(bytes) > max_bytes) throw too_long(name, max_bytes);
    if (first && !is_zip(bytes) && bytes.find("\0\0\0\0\0\0\0\0"sv) != std::string::npos)
      decode_text(name, bytes);  // refuses it, as it may never end
  }
  if (std::ferror(file) != 0) throw unreadable(name);
  return bytes;
}

}  // namespace

TextFile decode_text(std::string name, std::string bytes) {
  if (is_zip(bytes))
    throw InputError({name}, "this is a workbook or an archive, not text; save it as CSV, or unpack it");
  if (bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw InputError({name},
                     "this is an .xls workbook, or one with a password; save it as plain .xlsx or as CSV");
  if (bytes.starts_with("\x1F\x8B"))
    throw InputError({name}, "this file is compressed; unpack it with gunzip");
  // Editors also put UTF-8's mark before text in another encoding, so it comes off both before and after.
  bytes = without_byte_order_marks(to_utf8(without_byte_order_marks(std::move(bytes))));
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // the DOS end-of-file mark
  unify_line_ends(bytes);
  if (const size_t zero = bytes.find('\0'); zero != std::string::npos) {
    const Count line = 1 + std::count(bytes.data(), bytes.data() + zero, '\n');
    throw InputError(
        {name, line},
        "this is not a text file (it holds a zero byte), or it is damaged; save it as UTF-8 text");
  }
  return {std::move(name), std::move(bytes)};
}

std::string read_bytes(const std::string& path, Count max_bytes) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  if (!file) throw unreadable(path);
  std::error_code no_size;  // pipes have none
  const auto size = std::filesystem::file_size(path, no_size);
  if (!no_size && size > static_cast<std::uintmax_t>(max_bytes)) throw too_long(path, max_bytes);
  return read_to_end(file.get(), path, no_size ? 0 : size, max_bytes);
}

std::string read_standard_input(Count max_bytes) { return read_to_end(stdin, kStandardInput, 0, max_bytes); }

TextFile read_text_file(const std::string& path, Count max_bytes) {
  return decode_text(path, read_bytes(path, max_bytes));
}

}  // namespace topofront
