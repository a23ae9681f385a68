// The solver's inner loops, over rows with one lane per sender. A sweep takes the nodes in rising or falling
// order and extends walks from those that it has passed, so it follows a run of many hops while it reads half
// of the bundles. Lanes meet in one fixed order, so every vector width gives the same bits.
#pragma once

#include <array>
#include <cstdint>

#include "engine/flow/path_flow_lanes.hpp"
#include "engine/flow/solver/flow_network.hpp"

namespace topofront {

/// Lengths are whole numbers up to kLongestArc. A distance that would pass kFarthest stops there.
using Length = std::int32_t;
inline constexpr Length kLongestArc = 1 << 20;
inline constexpr Length kFarthest = 1 << 30;

struct alignas(64) LengthRow {
  std::array<Length, kFlowLanes> of;
};

struct Sweep {
  const FlowNetwork& network;
  bool rises;
  Node skipped = 0;  ///< in the first sweep, the nodes below every sender
};

/// Of the bundles. Walks can weigh far less than a double holds. Each node's sums are then kept times 2 to
/// the power of its `gauge`, and a bundle's weight is its factor over 2 to the power of its `halvings`.
struct WalkWeights {
  const double* factors;
  const double* halvings = nullptr;
  const FlowRow* gauge = nullptr;  ///< whole numbers; null if the factors are the weights
};

/// The walks that reach a node, by weight, are those whose last run is of this sweep or of the one before.
struct WalkSums {
  const FlowRow* before;
  FlowRow* now;
};

/// Sets `sums.now`, and `all` to both sums. `weights` are of the bundles that come back. `starts` has the
/// lane in which a walk of no hops is counted at each node, or kFlowLanes; it may be null.
void extend_walks(const Sweep& sweep, const WalkWeights& weights, const std::uint8_t* starts,
                  const WalkSums& sums, FlowRow* all);

/// What each unit of weight that reaches a node goes on to deliver.
struct WalkPulls {
  FlowRow* later;  ///< from the next sweep on; it becomes the same from this sweep on
  FlowRow* all;    ///< scratch
  bool is_last;    ///< `later` is then what the node itself is to receive
};

/// The reverse of extend_walks(). Adds each bundle's traffic in this sweep, which must be below 2^52, to
/// `loads`, rounded. Those are of the bundles that lead this sweep's way, by falling node if it rises, and
/// else by rising.
void pull_traffic(const Sweep& sweep, const WalkWeights& weights, const WalkSums& sums,
                  const WalkPulls& pulls, Count* loads);

/// Lowers the distances by runs of this sweep. `lengths` are of the bundles that come back. False if none
/// fell.
bool shorten_distances(const Sweep& sweep, const Length* lengths, LengthRow* distances);

}  // namespace topofront
