// What random failures do to a network. Each trial fails links or nodes in one seeded order, so the
// results depend on the seed and not on the threads.
#pragma once

#include <optional>
#include <vector>

#include "engine/distances/distances.hpp"

namespace topofront {

inline constexpr Count kResilienceTrials = 101;

/// The median, over kResilienceTrials, of the share of links that can fail before the next failure
/// cuts some hosts off. 0 if they are apart already; nothing if there is one host.
std::optional<Rational> resilience(const Graph& graph, Count seed, Count memory, const Ticker& tick = {});

struct FaultPlan {
  bool fails_nodes = false;      ///< else links; the endpoints of a failed node are not counted
  std::vector<Rational> shares;  ///< from 0 to 1
  Count trials = 20;
  Count seed = 1;
};

struct FaultStep {
  Rational share;
  Count failed = 0;                ///< links or nodes: the share of them, to the nearest
  std::vector<Paths> connected;    ///< of each trial in which two or more hosts are left, all connected
  std::vector<Count> trials = {};  ///< the numbers of those
};

struct Remains {
  Graph graph;
  std::vector<Node> nodes;  ///< the number that each had before; they keep their order
};

/// One order in which the links or the nodes of a graph fail.
class FaultTrial {
 public:
  static Count bytes_for(const Graph& graph);

  FaultTrial(const Graph& graph, const FaultPlan& plan, Count trial);
  [[nodiscard]] Remains after(Count failed) const;

 private:
  const Graph& graph_;
  bool fails_nodes_;
  std::vector<Count> order_;  // links are numbered as edges_of() lists them
};

std::vector<FaultStep> fault_curve(const Graph& graph, const FaultPlan& plan, Count memory,
                                   const Ticker& tick = {});

}  // namespace topofront
