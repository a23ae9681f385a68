#include "engine/analysis/natural_cuts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/analysis/bisection.hpp"

namespace topofront {
namespace {

/// Beside the family's tables: each node's part, and the sums of each part.
constexpr Count kCountBytesPerNode = 48;

/// Names the part that each node is in.
using Division = std::function<Count(Count node)>;

/// Numbers the parts from 0.
std::vector<Node> parts_of(Count nodes, const Division& name) {
  std::vector<Count> names(nodes);
  for (Count node = 0; node < nodes; ++node) names[node] = name(node);
  std::vector<Count> sorted = names;
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  std::vector<Node> parts;
  parts.reserve(nodes);
  for (const Count own : names)
    parts.push_back(static_cast<Node>(std::ranges::lower_bound(sorted, own) - sorted.begin()));
  return parts;
}

/// Into groups, across each natural cut, and across the middle of each side of a lattice.
std::vector<Division> divisions_of(const Topology& topology) {
  std::vector<Division> divisions = {[&](Count node) { return topology.group(node); }};
  for (const Cut& cut : topology.natural_cuts()) divisions.emplace_back(cut);
  if (topology.drawing() != Drawing::grid) return divisions;
  const std::vector<Coordinate> last = topology.coordinates(topology.nodes() - 1);
  for (size_t axis = 0; axis < last.size(); ++axis) {
    if (!last[axis].value.is_integer()) continue;
    divisions.emplace_back([&, axis, middle = Argument((last[axis].value.integer() + 1) / 2)](Count node) {
      const std::vector<Coordinate> own = topology.coordinates(node);
      return axis < own.size() && own[axis].value < middle;
    });
  }
  return divisions;
}

}  // namespace

void ProvedCongestion::add_cut(Wide side, Wide total, const Rational& capacity) {
  if (capacity <= 0) return;
  uniform = std::max(uniform, Rational(side * (total - side)) / capacity);
  hostile = std::max(hostile, Rational(std::min(side, total - side)) / capacity);
}

NaturalCuts::NaturalCuts(Analysis& analysis) : analysis_(analysis) {
  const Count hosts = analysis.topology().hosts();
  const auto* knows = dynamic_cast<const KnowsFlows*>(&analysis.topology());
  if (knows != nullptr && analysis.settings().use_structure)
    formulas_ = knows->flow_formulas(analysis.capacities().of_class);
  by_formula_ = {formulas_.least_uniform, formulas_.hard_traffic};
  by_formula_.add_cut(hosts / 2, hosts, *analysis.facet<Cuts>().of_hosts().formula().most);
  for (const auto& [side, capacity] : formulas_.cuts) by_formula_.add_cut(side, hosts, capacity);
  known_[0] = by_formula_;
}

bool NaturalCuts::needs_count(bool by_endpoints) const {
  if (is_counted_[by_endpoints ? 1 : 0] || analysis_.degrees().links > kMaxPartitionLinks) return false;
  return by_endpoints || !analysis_.settings().use_structure ||
         (formulas_.cuts.empty() && !analysis_.topology().cut_bounds(analysis_.capacities().of_class).most);
}

const ProvedCongestion& NaturalCuts::all(bool by_endpoints) {
  ProvedCongestion& known = known_[by_endpoints ? 1 : 0];
  if (!needs_count(by_endpoints)) return known;
  const Fields found = analysis_.memo().recall(
      kMethod, [&] { return fmt::format("{} {}", by_endpoints, analysis_.capacities().key()); },
      [&] {
        const ProvedCongestion counted = count(by_endpoints);
        return Fields{{"uniform", counted.uniform}, {"hostile", counted.hostile}};
      });
  is_counted_[by_endpoints ? 1 : 0] = true;
  return known = {std::max(known.uniform, found.at("uniform")), std::max(known.hostile, found.at("hostile"))};
}

ProvedCongestion NaturalCuts::count(bool by_endpoints) {
  const Topology& topology = analysis_.topology();
  const Capacities& capacities = analysis_.capacities();
  analysis_.reserve(add_capped(topology.table_bytes(), mul_capped(topology.nodes(), kCountBytesPerNode)));
  ProvedCongestion proved;
  std::vector<Link> links;
  for (const Division& division : divisions_of(topology)) {
    const std::vector<Node> part = parts_of(topology.nodes(), division);
    // The weight of each part's hosts, and of the links that leave it.
    std::vector<std::pair<Count, Count>> sums(*std::ranges::max_element(part) + 1);
    Wide total = 0;
    for (Count node = 0; node < topology.nodes(); ++node) {
      if (node % 4096 == 0) pulse(analysis_.settings().tick);
      const Count weight = node >= topology.hosts() ? 0 : (by_endpoints ? topology.attached()[node] : 1);
      sums[part[node]].first += weight;
      total += weight;
      links.clear();
      topology.neighbours(node, links);
      for (const Link& link : links)
        sums[part[node]].second += part[link.to] != part[node] ? capacities.weights[link.link_class] : 0;
    }
    sums.erase(std::unique(sums.begin(), sums.end()), sums.end());
    for (const auto& [side, weight] : sums) proved.add_cut(side, total, capacities.unit * weight);
  }
  return proved;
}

}  // namespace topofront
