// The limits that a container or a batch scheduler sets through Linux control groups, of version 1 or 2.
#pragma once

#include <filesystem>

#include "engine/plugin/integer.hpp"

namespace topofront {

struct GroupLimits {
  Count bytes = kUnbounded;
  Count processors = kUnbounded;  ///< the CPU quota, rounded up
};

/// The tightest limits of this process's groups and those above them. `root` stands for /.
GroupLimits control_group_limits(const std::filesystem::path& root = "/");

}  // namespace topofront
