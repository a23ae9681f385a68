// Loads families from shared libraries. Only the options of a context name them: a constraint file never
// loads code.
#pragma once

#include <string>

#include "engine/design/design.hpp"

namespace topofront {

/// Throws InputError, with the cause and the fix, if the file is not a plugin that this program can use.
void load_plugin(const std::string& path, Registry& registry);

}  // namespace topofront
