#include <fmt/format.h>
#include <metis.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "engine/base/random.hpp"
#include "engine/cuts/metis_turn.hpp"
#include "engine/cuts/partition.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

/// The graph as METIS takes it: parallel links merged, and weights whose sum fits 32 bits.
class MetisGraph {
 public:
  explicit MetisGraph(const CutProblem& problem) : node_weights_(problem.graph.nodes()) {
    const Graph& graph = problem.graph;
    const std::span<const Count> weights = problem.weights;
    const Count divisor =
        *std::max_element(weights.begin(), weights.end()) * graph.arcs() / (Count{1} << 29) + 1;
    std::fill_n(node_weights_.begin(), graph.hosts(), 1);
    const Count per_unit =
        std::accumulate(problem.endpoints.begin(), problem.endpoints.end(), Count{0}) / (Count{1} << 29) + 1;
    std::transform(problem.endpoints.begin(), problem.endpoints.end(), node_weights_.begin(),
                   [&](Count endpoints) { return static_cast<idx_t>(ceil_div(endpoints, per_unit)); });
    for (Node node = 0; node < graph.nodes(); ++node) {
      for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
        if (arc == graph.first_arc(node) || graph.target(arc) != graph.target(arc - 1)) {
          targets_.push_back(static_cast<idx_t>(graph.target(arc)));
          link_weights_.push_back(0);
        }
        link_weights_.back() += static_cast<idx_t>(ceil_div(weights[graph.link_class(arc)], divisor));
      }
      offsets_.push_back(static_cast<idx_t>(targets_.size()));
    }
  }

  /// `slack` is the imbalance that METIS may leave, in thousandths.
  Sides halve(Count seed, idx_t slack) {
    std::array<idx_t, METIS_NOPTIONS> options{};
    METIS_SetDefaultOptions(options.data());
    options[METIS_OPTION_SEED] = static_cast<idx_t>(seed);
    options[METIS_OPTION_UFACTOR] = slack;
    auto nodes = static_cast<idx_t>(node_weights_.size());
    idx_t constraints = 1;
    idx_t parts = 2;
    idx_t cut = 0;
    std::vector<idx_t> side(nodes);
    const MetisTurn turn;
    const int status = METIS_PartGraphRecursive(&nodes, &constraints, offsets_.data(), targets_.data(),
                                                node_weights_.data(), nullptr, link_weights_.data(), &parts,
                                                nullptr, nullptr, options.data(), &cut, side.data());
    if (status != METIS_OK)
      throw RunError(fmt::format(
          "METIS could not partition the graph (status {}); it may have run out of memory", status));
    return {side.begin(), side.end()};
  }

 private:
  std::vector<idx_t> offsets_ = {0};
  std::vector<idx_t> targets_;
  std::vector<idx_t> link_weights_;
  std::vector<idx_t> node_weights_;
};

/// Flips a few small patches on the cut.
Sides shaken(const Graph& graph, Sides side, Random& random) {
  std::vector<Node> border;
  for (Node node = 0; node < graph.nodes(); ++node) {
    const auto row = graph.neighbours(node);
    if (std::any_of(row.begin(), row.end(), [&](Node other) { return side[other] != side[node]; }))
      border.push_back(node);
  }
  for (Count patches = 1 + random.below(4); patches > 0; --patches) {
    std::vector<Node> patch = {border[random.below(std::ssize(border))]};
    const std::uint8_t from = side[patch[0]];
    const Count size = 1 + random.below(1 + std::min<Count>(std::ssize(border), graph.nodes() / 6));
    side[patch[0]] ^= 1U;
    for (size_t i = 0; i < patch.size(); ++i) {
      for (const Node other : graph.neighbours(patch[i])) {
        if (side[other] != from || std::ssize(patch) == size) continue;
        side[other] ^= 1U;
        patch.push_back(other);
      }
    }
  }
  return side;
}

}  // namespace

Partition search_partition(const CutProblem& problem, Partition known, Count least, Count seed) {
  const Graph& graph = problem.graph;
  Random random(seed);
  const auto offer = [&](Sides side) {
    Partition found = refine_partition(problem, std::move(side));
    if (found.cut <= known.cut) known = std::move(found);
  };
  // Runs differ much on sparse graphs, whose cuts are small, and little on dense ones.
  const Count effort = graph.arcs() < 16 * Count{graph.nodes()} ? 1'000'000 : 60'000;
  const Count size = graph.arcs() + graph.nodes();
  const Count runs = std::clamp<Count>(effort / size, effort > 60'000 ? 10 : 2, 24);
  if (known.cut > least) {
    MetisGraph metis(problem);
    for (Count run = 0; run < runs && known.cut > least; ++run)
      offer(metis.halve(random.below(Count{1} << 30), run % 2 == 0 ? 1 : 30));
  }
  for (Count shakes = std::clamp<Count>(3 * effort / size, 4, 300); shakes > 0 && known.cut > least; --shakes)
    offer(shaken(graph, known.side, random));
  return known;
}

}  // namespace topofront
