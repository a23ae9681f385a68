// What a plugin has thrown, in words.
#pragma once

#include <string>

namespace topofront {

/// What the exception being handled says, whatever its type.
std::string current_error_text();

}  // namespace topofront
