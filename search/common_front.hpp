// The start of a search that is shared out, or that may be cut short: a front that is cheap to find, and
// prunes much. It runs on one thread and counts work, not time, so every shard arrives at the same one.
#pragma once

#include <vector>

#include "search/examiner.hpp"

namespace topofront {

/// Opens the ranges into many small ones, and evaluates the few shapes that spare the most work for their
/// own, until that has cost a fair part of what is left for one of `shares`.
void find_common_front(Examiner& examiner, const Effort& effort, Count shares, std::vector<Task>& tasks);

/// Leaves the shard's share of the tasks, which must be the same list in every shard. Returns a digest of
/// all the shares.
std::string deal(std::vector<Task>& tasks, const Screen& screen, const Shard& shard);

}  // namespace topofront
