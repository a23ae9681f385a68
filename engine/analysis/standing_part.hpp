// The facet of the parts of a wiring that stand when only some endpoints are installed. Each is a network of
// its own, with its own analysis.
#pragma once

#include <map>
#include <memory>

#include "engine/analysis/analysis.hpp"
#include "engine/hardware/endpoint_order.hpp"

namespace topofront {

class StandingParts : public Facet {
 public:
  /// In one copy.
  struct Size {
    Count p;
    Count block;
    Count endpoints;

    auto operator<=>(const Size&) const =
        default;  // NOLINT(modernize-use-nullptr): it finds a 0 in what this expands to
  };

  struct Part {
    std::unique_ptr<Analysis> own;  ///< null if it is the whole wiring with a lower p
    Count p;
    std::vector<Node> whole_nodes = {};  ///< of each of its nodes; empty if all stand
  };

  explicit StandingParts(Analysis& whole) : whole_(whole) {}

  [[nodiscard]] bool has(const Size& size) const { return parts_.contains(size); }
  /// Valid until it is asked for another p.
  const Part& part(const Size& size);

 private:
  Analysis& whole_;
  std::map<Size, Part> parts_;
};

}  // namespace topofront
