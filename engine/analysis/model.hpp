// What a design's metrics depend on, beside its wiring. model_settings.hpp says how users set each field.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/design/capacity.hpp"
#include "engine/flow/routing.hpp"
#include "engine/flow/workload.hpp"
#include "engine/hardware/catalogue.hpp"
#include "engine/hardware/floor_plan.hpp"
#include "engine/hardware/hardware.hpp"

namespace topofront {

/// The application that is placed on each design, and how.
struct WorkloadSettings {
  std::string source;  ///< a file or a pattern, as the user wrote it
  bool ignores_weights = false;
  Routing routing = Routing::paths;
  std::optional<MapObjective> objective;  ///< if unset, dilation, unless a search judges congestion
  Count effort = 1;
  std::shared_ptr<const Workload> loaded;  ///< from `source`; null if there is no workload
};

struct Model {
  CapacityTable capacities;
  std::shared_ptr<const Catalogue> catalogue = built_in_catalogue();
  FloorSettings floor;
  WorkloadSettings workload;
  Rational flow_effort = 1;  ///< scales the flow solver's limit on work
  Hardware hardware;
};

}  // namespace topofront
