// The facet of a wiring's busiest link, when all its hosts send to each other over shortest paths.
#pragma once

#include <array>
#include <optional>

#include "engine/analysis/analysis.hpp"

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

 private:
  Fields find_loads(bool by_endpoints, bool is_short);

  Analysis& analysis_;
  std::array<std::optional<Busiest>, 2> busiest_;
};

}  // namespace topofront
