#include "engine/io/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

using std::string_view_literals::operator""sv;

/// Converts to UTF-8; nothing if the bytes are not valid in `encoding`.
std::optional<std::string> convert(std::string& bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw RunError(fmt::format("this system cannot read {} text", encoding));
  std::string result;
  std::array<char, 4096> buffer{};
  char* in = bytes.data();
  size_t in_left = bytes.size();
  bool valid = true;
  while (in_left > 0 && valid) {
    char* out = buffer.data();
    size_t out_left = buffer.size();
    valid = iconv(converter, &in, &in_left, &out, &out_left) != static_cast<size_t>(-1) || errno == E2BIG;
    result.append(buffer.data(), out);
  }
  iconv_close(converter);
  return valid ? std::optional(std::move(result)) : std::nullopt;
}

/// The name of the file's encoding if that is UTF-16 or UTF-32.
const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.size() < 4) return nullptr;
  if (bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0) return "UTF-16LE";
  if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0) return "UTF-16BE";
  return nullptr;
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

}  // namespace

std::string as_utf8(std::string text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; }) || convert(text, "UTF-8"))
    return text;
  if (auto western = convert(text, "WINDOWS-1252")) return *std::move(western);
  return convert(text, "ISO-8859-1").value();
}

TextFile decode_text(std::string name, std::string bytes) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError({name}, "this is a workbook or an archive, not text; save it as CSV, or unpack it");
  }
  if (bytes.starts_with("\x1F\x8B"))
    throw InputError({name}, "this file is compressed; unpack it with gunzip");
  if (const char* encoding = wide_encoding(bytes)) {
    auto converted = convert(bytes, encoding);
    if (!converted)
      throw InputError({name}, fmt::format("this {} text is damaged; save it again as UTF-8", encoding));
    bytes = *std::move(converted);
  }
  while (bytes.starts_with("\uFEFF") && bytes.find_first_not_of("\uFEFF") < 10) bytes.erase(0, 3);
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // the DOS end-of-file mark
  unify_line_ends(bytes);
  if (const size_t zero = bytes.find('\0'); zero != std::string::npos) {
    const Count line = 1 + std::count(bytes.data(), bytes.data() + zero, '\n');
    throw InputError({name, line}, "this is not a text file (it holds a zero byte); save it as UTF-8 text");
  }
  return {std::move(name), as_utf8(std::move(bytes))};
}

TextFile read_text_file(const std::string& path, Count max_bytes) {
  const auto unreadable = [&] {
    return InputError({path}, fmt::format("cannot read this file: {}; check the path",
                                          std::generic_category().message(errno)));
  };
  const auto too_long = [&] {
    return InputError({path}, fmt::format("the file is past the limit of {}; shorten or split it",
                                          counted(max_bytes, "byte")));
  };
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  if (!file) throw unreadable();
  std::string bytes;
  std::error_code no_size;  // pipes have none
  if (const auto size = std::filesystem::file_size(path, no_size); !no_size) {
    if (size > static_cast<std::uintmax_t>(max_bytes)) throw too_long();
    bytes.reserve(size);
  }
  std::array<char, 65536> buffer{};
  while (const size_t got = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    const bool first = bytes.empty();
    bytes.append(buffer.data(), got);
    if (std::ssize(bytes) > max_bytes) throw too_long();
    if (first && bytes.find("\0\0\0\0\0\0\0\0"sv) != std::string::npos)
      return decode_text(path, std::move(bytes));  // refuses it
  }
  if (std::ferror(file.get()) != 0) throw unreadable();
  return decode_text(path, std::move(bytes));
}

}  // namespace topofront
