#include "engine/flow/routing.hpp"

#include "engine/base/option_values.hpp"

namespace topofront {

Routing routing_named(std::string_view word) {
  return static_cast<Routing>(choice_option(word, "routing", {"paths", "ecmp", "valiant", "optimal"}));
}

MapObjective map_objective_named(std::string_view word) {
  return static_cast<MapObjective>(choice_option(word, "objective", {"dilation", "congestion"}));
}

}  // namespace topofront
