// Bytes from outside become UTF-8 here, as they come in. All text within the program is UTF-8.
#pragma once

#include <string>

namespace topofront {

/// Takes UTF-8, UTF-16 and UTF-32, with or without a byte-order mark, which is kept. What is not valid
/// Unicode is Windows-1252, or Latin-1 if it has a byte that Windows-1252 leaves undefined.
std::string to_utf8(std::string bytes);

}  // namespace topofront
