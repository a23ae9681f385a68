// The user's word on which of a fabric's devices are servers, and which to leave out.
#pragma once

#include "engine/io/graphs/fabric.hpp"

namespace topofront {

/// Applies the options `servers` and `exclude`. Each is a list of names, with Slurm's ranges, * and ?.
/// Throws InputError for one that matches nothing.
void choose_devices(Fabric& fabric, const ReadOptions& options);

}  // namespace topofront
