// The families that ship with topofront.
#pragma once

#include "engine/base/memory.hpp"
#include "engine/design/design.hpp"

namespace topofront {

/// `memory` limits the reading of graph files.
Registry builtin_families(Count memory = default_memory());

/// Gives it a family `file` that has read nothing yet.
void forget_files(Registry& registry, Count memory);

}  // namespace topofront
