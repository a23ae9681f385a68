// The families that ship with topofront.
#pragma once

#include <memory>

#include "engine/design.hpp"

namespace topofront {

Registry builtin_families();

}  // namespace topofront
