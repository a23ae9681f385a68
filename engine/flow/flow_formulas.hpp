// What a family knows of its flows without a graph.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/plugin/rational.hpp"

namespace topofront {

/// Congestion is the most traffic on a link over its capacity. What is not known is left out.
struct FlowFormulas {
  struct NarrowCut {
    Count hosts;  ///< on one side; some, but not all
    Rational capacity;
  };

  std::vector<NarrowCut> cuts = {};
  /// Some routing has no more congestion when each host sends 1 to every other.
  std::optional<Rational> uniform = {};
  /// Some routing has no more under any traffic in which each host sends and receives at most 1.
  std::optional<Rational> any_traffic = {};
  /// Some such traffic has at least this under every routing, beside what the cuts show.
  Rational hard_traffic = 0;
  /// Every routing has at least this when each host sends 1 to every other, beside what the cuts show.
  Rational least_uniform = 0;
};

/// An optional interface for a Topology.
class KnowsFlows {
 public:
  virtual ~KnowsFlows() = default;
  /// In constant time, given the capacity of each link class. It is not asked of a single host.
  [[nodiscard]] virtual FlowFormulas flow_formulas(std::span<const Rational> capacities) const = 0;
};

}  // namespace topofront
