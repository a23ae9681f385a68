// An application as a search's workload: every candidate network gets its own mapping of the traffic.
#pragma once

#include <memory>

#include "mapping/mapper.hpp"

namespace topofront {

inline constexpr Count kMaxEffort = 1000;

/// The mappings take their seed from the analysis's settings.
std::shared_ptr<const Workload> make_workload(Traffic traffic, Routing routing, const MapOptions& options);

}  // namespace topofront
