#include "engine/analysis/standing_part.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/graph/bfs.hpp"
#include "engine/hardware/standing.hpp"

namespace topofront {
namespace {

constexpr Count kStandingBytesPerNode = 40;

/// It asks the analysis for the wiring each time, as that may give up its tables and make them again.
class StandingTopology : public Topology {
 public:
  /// `nodes` is empty if all stand.
  StandingTopology(const Analysis& whole, std::vector<Count> endpoints, std::vector<Node> nodes,
                   const Degrees& degrees)
      : Topology({.nodes = nodes.empty() ? whole.topology().nodes() : std::ssize(nodes),
                  .default_p = std::ranges::max(endpoints),
                  .hosts = std::ssize(endpoints),
                  .dimension = nodes.empty() ? whole.topology().outline().dimension : 0,
                  .has_parallel_links = whole.topology().outline().has_parallel_links}),
        whole_(whole),
        endpoints_(std::move(endpoints)),
        whole_nodes_(std::move(nodes)),
        numbers_(all_stand() ? 0 : whole.topology().nodes(), kUnreached),
        degrees_(degrees) {
    for (Node node = 0; node < whole_nodes_.size(); ++node) numbers_[whole_nodes_[node]] = node;
    if (std::ranges::min(endpoints_) == outline().default_p) endpoints_.clear();
  }

  void neighbours(Count node, std::vector<Link>& out) const override {
    const auto known = std::ssize(out);
    wiring().neighbours(whole_node(node), out);
    if (all_stand()) return;
    const auto is_missing = [&](const Link& link) { return numbers_[link.to] == kUnreached; };
    out.erase(std::remove_if(out.begin() + known, out.end(), is_missing), out.end());
    for (Link& link : std::span(out).subspan(known)) link.to = numbers_[link.to];
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override { return degrees_; }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    return all_stand() ? wiring().path_bounds() : std::nullopt;
  }
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override {
    return all_stand() ? wiring().histogram(reserve) : std::nullopt;
  }
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    return all_stand() ? wiring().cut_bounds(capacities) : CutBounds{};
  }
  [[nodiscard]] std::vector<Cut> natural_cuts() const override {
    std::vector<Cut> cuts = wiring().natural_cuts();
    if (all_stand()) return cuts;
    for (Cut& cut : cuts) cut = [this, of_whole = cut](Count node) { return of_whole(whole_node(node)); };
    cuts.push_back(Topology::natural_cuts()[0]);
    return cuts;
  }
  [[nodiscard]] Count group(Count node) const override { return wiring().group(whole_node(node)); }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    return wiring().coordinates(whole_node(node));
  }
  [[nodiscard]] Drawing drawing() const override { return wiring().drawing(); }
  [[nodiscard]] Count table_bytes() const override { return wiring().table_bytes(); }
  [[nodiscard]] std::span<const Count> attached() const override { return endpoints_; }

 private:
  [[nodiscard]] const Topology& wiring() const { return whole_.topology(); }
  [[nodiscard]] bool all_stand() const { return whole_nodes_.empty(); }
  [[nodiscard]] Count whole_node(Count node) const { return all_stand() ? node : whole_nodes_[node]; }

  const Analysis& whole_;
  std::vector<Count> endpoints_;
  std::vector<Node> whole_nodes_;
  std::vector<Node> numbers_;
  Degrees degrees_;
};

Degrees degrees_among(const Graph& graph, const std::vector<bool>& stands, Count hosts) {
  Degrees degrees{0, kUnbounded, 0, 0};
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (!stands[node]) continue;
    const Count degree =
        std::ranges::count_if(graph.neighbours(node), [&](Node other) { return stands[other]; });
    degrees = {degrees.links + degree, std::min(degrees.lowest, degree), std::max(degrees.highest, degree),
               std::max(degrees.highest_at_host, node < hosts ? degree : 0)};
  }
  degrees.links /= 2;
  return degrees;
}

}  // namespace

const StandingParts::Part& StandingParts::part(const Size& size) {
  if (const auto known = parts_.find(size); known != parts_.end()) return known->second;
  std::erase_if(parts_, [&](const auto& entry) { return entry.first.p != size.p; });
  const Graph& graph = whole_.graph();
  whole_.require_spare(kStandingBytesPerNode * graph.nodes(), "finding what stands");
  const EndpointOrder order(graph.hosts(), size.p, whole_.attached(size.p), 1, size.block);
  std::vector<Count> endpoints(order.hosts_filled(size.endpoints));
  for (Count host = 0; host < std::ssize(endpoints); ++host)
    endpoints[host] = order.filled(host, size.endpoints);
  const auto [fewest, most] = std::ranges::minmax(endpoints);
  Part made{nullptr, most};
  Degrees degrees = whole_.degrees();
  if (endpoints.size() < graph.hosts()) {
    const std::vector<bool> stands = standing_nodes(graph, std::ssize(endpoints), whole_.settings().tick);
    for (Node node = 0; node < graph.nodes(); ++node) {
      if (stands[node]) made.whole_nodes.push_back(node);
    }
    degrees = degrees_among(graph, stands, std::ssize(endpoints));
  }
  if (!made.whole_nodes.empty() || fewest < most || whole_.weighs_hosts(most)) {
    made.own = std::make_unique<Analysis>(
        whole_, std::make_unique<StandingTopology>(whole_, std::move(endpoints), made.whole_nodes, degrees),
        fmt::format(" standing {} p={} block={} endpoints={}", kStandingVersion, size.p, size.block,
                    size.endpoints));
  }
  return parts_[size] = std::move(made);
}

}  // namespace topofront
