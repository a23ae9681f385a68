// The families that ship with topofront.
#pragma once

#include "engine/design.hpp"
#include "engine/memory.hpp"

namespace topofront {

/// `memory` limits the reading of graph files.
Registry builtin_families(Count memory = default_memory());

}  // namespace topofront
