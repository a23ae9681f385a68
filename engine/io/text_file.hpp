// Reads a text file however it was saved, so that every parser sees UTF-8 with "\n" line ends.
#pragma once

#include <string>

#include "engine/plugin/integer.hpp"

namespace topofront {

struct TextFile {
  std::string name;  ///< as the user wrote it, for messages
  std::string text;
};

/// Accepts what to_utf8() does, and LF, CRLF or CR line ends. Throws InputError for anything that is not
/// text.
TextFile decode_text(std::string name, std::string bytes);

/// Reads and decodes a file or pipe. One longer than `max_bytes` is refused.
TextFile read_text_file(const std::string& path, Count max_bytes);

}  // namespace topofront
