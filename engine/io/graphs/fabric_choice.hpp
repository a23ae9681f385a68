// Decides which of a fabric's listed cables count.
#pragma once

#include "engine/io/graphs/fabric.hpp"

namespace topofront {

/// Applies the options `servers` and `exclude`. Each is a list of names, with Slurm's ranges, * and ?.
/// Throws InputError for one that matches nothing.
void choose_devices(Fabric& fabric, const ReadOptions& options);

/// Keeps each cable once: by its two ports where it has them, and else as `reversed` says. Throws InputError
/// for a port that leads to two places.
void merge_listings(Fabric& fabric);

/// Whether merge_listings() would throw.
bool reuses_ports(const Fabric& fabric);

}  // namespace topofront
