// The checks on one design.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

#include "engine/base/random.hpp"
#include "engine/conformance/conformance.hpp"
#include "engine/cuts/partition.hpp"
#include "engine/graph/bfs.hpp"

namespace topofront {
namespace {

using Failures = std::vector<std::string>;

std::string describe(const Degrees& degrees) {
  return fmt::format("{} links, degrees {} to {}, at most {} at a host", degrees.links, degrees.lowest,
                     degrees.highest, degrees.highest_at_host);
}

std::string describe(const Paths& paths) {
  return fmt::format("diameter {} and mean path {}", paths.diameter, paths.mean.str());
}

void check_links(const Graph& graph, Count classes, Failures& failures) {
  std::vector<std::tuple<Node, Node, int>> forward;
  std::vector<std::tuple<Node, Node, int>> backward;
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
      if (graph.link_class(arc) >= classes) {
        failures.push_back(fmt::format("a link of node {} has class {}, which the family does not name", node,
                                       graph.link_class(arc)));
        return;
      }
      forward.emplace_back(node, graph.target(arc), graph.link_class(arc));
      backward.emplace_back(graph.target(arc), node, graph.link_class(arc));
    }
  }
  std::sort(backward.begin(), backward.end());
  const auto [ahead, behind] = std::mismatch(forward.begin(), forward.end(), backward.begin());
  if (ahead == forward.end()) return;
  const auto& [from, to, link_class] = std::min(*ahead, *behind);
  failures.push_back(
      fmt::format("links are not mutual: nodes {} and {} list each other differently", from, to));
}

void check_distances(const Topology& topology, const Graph& graph, Failures& failures) {
  const Histogram truth = bfs_histogram(graph);
  if (const auto claimed = topology.histogram([](Count /*bytes*/) {}); claimed && *claimed != truth) {
    failures.push_back(fmt::format("histogram() gives {}, but BFS gives {}", fmt::join(*claimed, " "),
                                   fmt::join(truth, " ")));
  }
  const auto paths = summarize_paths(truth, graph.hosts());
  if (const auto bounds = topology.path_bounds()) {
    if (!paths || paths->diameter < bounds->least.diameter || paths->diameter > bounds->most.diameter ||
        paths->mean < bounds->least.mean || paths->mean > bounds->most.mean) {
      failures.push_back(fmt::format("path_bounds() gives from {} to {}, but BFS gives {}",
                                     describe(bounds->least), describe(bounds->most),
                                     paths ? describe(*paths) : "no connected network"));
    }
  }
  const std::vector<Symmetry> symmetries = topology.symmetries();
  for (size_t i = 0; i < symmetries.size(); ++i) {
    if (!keeps_links(graph, symmetries[i]))
      failures.push_back(fmt::format("symmetry {} does not keep the links", i));
  }
  if (!symmetries.empty() && bfs_histogram(graph, source_orbits(graph, symmetries)) != truth) {
    failures.emplace_back("one search per orbit gives other distances than a search from every host");
  }
}

/// The claimed limits must hold against the natural cuts and the best cut that a search finds, with
/// equal capacities and with unequal ones.
void check_cuts(const Topology& topology, const Graph& graph, size_t classes, Failures& failures) {
  for (const Count trial : {0, 1, 2}) {
    std::vector<Count> weights(classes, 1);
    if (trial > 0) weights[trial % classes] = 3;
    const CutBounds claimed = topology.cut_bounds(std::vector<Rational>(weights.begin(), weights.end()));
    if (graph.hosts() < 2 || (claimed.least == 0 && !claimed.most) || (trial > 0 && classes == 1)) return;
    Count natural = kUnbounded;
    Partition best;
    for (const Cut& cut : topology.natural_cuts()) {
      Sides side(graph.nodes());
      for (Node node = 0; node < graph.nodes(); ++node) side[node] = cut(node) ? 1 : 0;
      const Count hosts = std::count(side.begin(), side.begin() + graph.hosts(), 1);
      if (std::abs(2 * hosts - graph.hosts()) <= 1)
        natural = std::min(natural, cut_weight(graph, weights, side));
      if (Partition found = refine_partition({graph, weights}, side); found.cut < best.cut)
        best = std::move(found);
    }
    if (claimed.most && *claimed.most < natural) {
      failures.push_back(
          fmt::format("cut_bounds() promises a cut of at most {}, but no balanced natural cut is that small",
                      claimed.most->str()));
    }
    Random random(trial);
    for (int start = 0; start < 4; ++start) {
      Sides side(graph.nodes());
      for (std::uint8_t& one : side) one = static_cast<std::uint8_t>(random.below(2));
      best.cut = std::min(best.cut, refine_partition({graph, weights}, side).cut);
    }
    if (claimed.least > best.cut)
      failures.push_back(fmt::format("cut_bounds() claims that no cut is below {}, but one has {}",
                                     claimed.least.str(), best.cut));
  }
}

}  // namespace

std::vector<std::string> check_shape(const Shape& shape) {
  Failures failures;
  try {
    const auto topology = shape.build();
    const Graph graph(*topology);
    check_links(graph, std::ssize(shape.family->info().link_classes), failures);
    if (const auto claimed = topology->degrees(); claimed && *claimed != graph.degrees()) {
      failures.push_back(fmt::format("degrees() gives {}, but the wiring has {}", describe(*claimed),
                                     describe(graph.degrees())));
    }
    for (Node node = 0; node < graph.nodes() && failures.empty() && !topology->outline().has_parallel_links;
         ++node) {
      const auto row = graph.neighbours(node);
      if (std::adjacent_find(row.begin(), row.end()) != row.end())
        failures.push_back(fmt::format("node {} has parallel links, but has_parallel_links is false", node));
    }
    if (failures.empty()) check_distances(*topology, graph, failures);
    if (failures.empty()) check_cuts(*topology, graph, shape.family->info().link_classes.size(), failures);
  } catch (const std::exception& error) {
    failures.emplace_back(error.what());
  }
  for (std::string& failure : failures) failure = fmt::format("{}: {}", shape.name(), failure);
  return failures;
}

}  // namespace topofront
