// Who talks to whom, for the mapper: the traffic without its direction, in relative weights.
#pragma once

#include <span>
#include <vector>

#include "engine/flow/traffic.hpp"
#include "mapping/machine.hpp"

namespace topofront {

class Partners {
 public:
  struct Partner {
    Node rank;
    float weight;  ///< of both directions
    float sent;    ///< the part that goes to the partner
  };

  /// Leaves out the lightest pairs, up to a thousandth of all weight: they cost time and decide nothing.
  explicit Partners(const Traffic& traffic);
  /// Ranks with the same `group`, which is below `groups`, become one.
  [[nodiscard]] Partners merged(std::span<const Node> group, Node groups) const;

  [[nodiscard]] Node ranks() const { return static_cast<Node>(offsets_.size() - 1); }
  [[nodiscard]] Count entries() const { return std::ssize(partners_); }
  /// Heaviest first.
  [[nodiscard]] std::span<const Partner> of(Node rank) const {
    return {partners_.data() + offsets_[rank], partners_.data() + offsets_[rank + 1]};
  }
  /// The pairs that weigh at least this share of the heaviest, as a graph.
  [[nodiscard]] Graph graph(double least_share) const;

 private:
  struct Directed {
    Node from;
    Node to;
    double weight;
  };

  Partners(Node ranks, std::vector<Directed> flows, double negligible_share);
  static std::vector<Directed> relative(const Traffic& traffic);

  std::vector<Count> offsets_;
  std::vector<Partner> partners_;
};

}  // namespace topofront
