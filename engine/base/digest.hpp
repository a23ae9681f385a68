// SHA-256, for telling whether two inputs are the same.
#pragma once

#include <string>
#include <string_view>

namespace topofront {

/// In hexadecimal, as sha256sum writes it.
std::string digest(std::string_view bytes);

/// Empty if the path is not a regular file that can be read.
std::string file_digest(const std::string& path);

}  // namespace topofront
