// Reads a text file however it was saved, so that every parser sees UTF-8 with "\n" line ends.
#pragma once

#include <string>
#include <string_view>

#include "engine/plugin/integer.hpp"

namespace topofront {

struct TextFile {
  std::string name;  ///< as the user wrote it, for messages
  std::string text;
  bool is_made_csv = false;       ///< made from a sheet or from JSON, so it has commas and decimal points
  std::string sheet = {};         ///< that it was made from
  std::string other_sheets = {};  ///< that have text, and were passed over without the user's word
};

/// As a workbook is.
inline bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\3\4"); }

/// Accepts what to_utf8() does, and LF, CRLF or CR line ends. Throws InputError for anything that is not
/// text.
TextFile decode_text(std::string name, std::string bytes);

/// Reads a file or pipe. One longer than `max_bytes` is refused.
std::string read_bytes(const std::string& path, Count max_bytes);
std::string read_standard_input(Count max_bytes);
/// What messages call it.
inline constexpr const char* kStandardInput = "<stdin>";

/// A file or pipe, decoded.
TextFile read_text_file(const std::string& path, Count max_bytes);

}  // namespace topofront
