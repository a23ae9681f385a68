// Bytes from outside become UTF-8 here, as they come in. All text within the program is UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace topofront {

/// Takes UTF-8, UTF-16 and UTF-32, with or without a byte-order mark, which is kept. What is not valid
/// Unicode is Windows-1252, or Latin-1 if it has a byte that Windows-1252 leaves undefined.
std::string to_utf8(std::string bytes);

/// One spelling for texts that differ only in case, in the width of letters, or in how accents are encoded.
std::string unicode_folded(std::string_view text);

}  // namespace topofront
