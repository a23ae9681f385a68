#include "mapping/hops.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include "engine/base/random.hpp"
#include "engine/graph/bfs.hpp"

namespace topofront {
namespace {

/// Each landmark is the host farthest from those before it.
LandmarkHops landmark_hops(const Graph& graph) {
  LandmarkHops result{&graph, std::vector<LandmarkHops::Bearings>(graph.hosts())};
  std::vector<Node> nearest(graph.hosts(), kUnreached);
  Bfs bfs(graph);
  Node landmark = 0;
  for (size_t i = 0; i < LandmarkHops::Bearings().size(); ++i) {
    bfs.run(landmark);
    for (Node host = 0; host < graph.hosts(); ++host) {
      result.bearings[host][i] = static_cast<std::int16_t>(std::min<Node>(bfs.distance(host), INT16_MAX));
      nearest[host] = std::min(nearest[host], bfs.distance(host));
    }
    landmark = static_cast<Node>(std::max_element(nearest.begin(), nearest.end()) - nearest.begin());
  }
  return result;
}

DetourHops detour_hops(const Graph& graph) {
  const Node sample = std::min<Node>(graph.hosts(), 512);
  DetourHops result{std::vector<float>(graph.hosts())};
  Random random(1);
  Bfs bfs(graph);
  for (Node i = 0; i < sample; ++i) {
    bfs.run(sample == graph.hosts() ? i : static_cast<Node>(random.below(graph.hosts())));
    for (Node host = 0; host < graph.hosts(); ++host)
      result.to_any[host] += static_cast<float>(bfs.distance(host)) / static_cast<float>(sample);
  }
  return result;
}

}  // namespace

Hops make_hops(const Machine& machine, Node most_table_hosts) {
  const Graph& graph = machine.graph;
  const size_t hosts = graph.hosts();
  if (machine.routing == Routing::valiant) return detour_hops(graph);
  if (hosts > most_table_hosts) return landmark_hops(graph);
  HopTable table{hosts, std::vector<std::uint8_t>(hosts * hosts)};
  tbb::parallel_for(tbb::blocked_range<Node>(0, graph.hosts(), 32),
                    [&](const tbb::blocked_range<Node>& range) {
                      Bfs bfs(graph);
                      for (Node from = range.begin(); from != range.end(); ++from) {
                        bfs.run(from);
                        for (Node to = 0; to < hosts; ++to)
                          table.hops[from * hosts + to] =
                              static_cast<std::uint8_t>(std::min<Node>(bfs.distance(to), UINT8_MAX));
                      }
                    });
  return table;
}

}  // namespace topofront
