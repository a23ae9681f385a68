// The facet of a wiring's busiest link, when all its hosts send to each other over shortest paths.
#pragma once

#include <array>
#include <optional>

#include "engine/analysis/analysis.hpp"
#include "engine/flow/link_loads.hpp"

namespace topofront {

class Loads : public Facet {
 public:
  static constexpr Method kMethod{"loads", 1};

  struct Busiest {
    Rational load;  ///< over its capacity
    bool sampled;
  };

  explicit Loads(Analysis& analysis) : analysis_(analysis) {}

  /// When each two hosts exchange 1, or else the product of their endpoints.
  const Busiest& busiest(bool by_endpoints);
  /// The same on each arc, which is not cached. Valid until the next call, or until it is shed.
  std::span<const double> of_arcs(bool by_endpoints) { return find_loads(by_endpoints).of_arc; }

  /// For a kernel that walks the shortest paths. It builds the graph, and points into `symmetries`.
  LoadRequest request(bool by_endpoints, std::vector<Symmetry>& symmetries);

  void shed() noexcept override { last_.reset(); }

 private:
  bool is_short();
  const LinkLoads& find_loads(bool by_endpoints);
  Fields busiest_by_class(bool by_endpoints);

  Analysis& analysis_;
  std::array<std::optional<Busiest>, 2> busiest_;
  std::optional<std::pair<bool, LinkLoads>> last_;  // that were found, and whether by endpoints
};

}  // namespace topofront
