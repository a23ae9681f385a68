#include "engine/analysis/throughput.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/bisection.hpp"
#include "engine/analysis/loads.hpp"

namespace topofront {

Rational Throughput::total_capacity() {
  if (!total_capacity_) {
    Wide weight = 2 * analysis_.degrees().links;
    if (!capacities_.is_uniform) {
      const Graph& graph = analysis_.graph();
      weight = 0;
      for (Count arc = 0; arc < graph.arcs(); ++arc) weight += capacities_.weights[graph.link_class(arc)];
    }
    total_capacity_ = capacities_.unit * weight;
  }
  return *total_capacity_;
}

Rational Throughput::any_routing_ceiling(Count p) {
  if (has_one_host()) return 1;
  // At rate 1, each pair of endpoints exchanges 1 / (endpoints - 1). That traffic times its hops must fit
  // in all the links, and what leaves a host must fit in its own.
  const auto attached = analysis_.attached(p);
  const Count fewest = attached.empty() ? p : *std::min_element(attached.begin(), attached.end());
  const Count hosts = analysis_.topology().hosts();
  const Rational host_traffic =
      Rational(Wide{fewest} * fewest) * Rational(hosts - 1, analysis_.endpoints(p) - 1);
  const Rational all =
      total_capacity_ ? *total_capacity_ : capacities_.largest * (2 * analysis_.degrees().links);
  const Rational per_host = std::min(all / (analysis_.path_bounds().least.mean * hosts),
                                     capacities_.largest * analysis_.degrees().highest_at_host);
  return std::min<Rational>(1, per_host / host_traffic);
}

Value Throughput::any_routing_bound(Count p) {
  if (has_one_host()) return {};
  if (!analysis_.paths()) return {0};
  total_capacity();
  return {any_routing_ceiling(p)};
}

Rational Throughput::even_split_ceiling(Count p) {
  if (has_one_host() || !analysis_.attached(p).empty()) return any_routing_ceiling(p);
  const Bisection& cut = analysis_.facet<Cuts>().of_hosts();
  const Rational crossing = Rational(Wide{p} * p) * Rational(cut.pairs_across(), analysis_.endpoints(p) - 1);
  return std::min(any_routing_ceiling(p), *cut.formula().most / crossing);
}

Value Throughput::even_split(Count p) {
  Value bound = any_routing_bound(p);
  if (!bound.number || *bound.number == 0) return bound;
  const bool by_endpoints = !analysis_.attached(p).empty();
  const Loads::Busiest& link = analysis_.facet<Loads>().busiest(by_endpoints);
  const Rational load = link.load * (by_endpoints ? 1 : Wide{p} * p);
  const Rational rate = load == 0 ? 1 : std::min<Rational>(1, Rational(analysis_.endpoints(p) - 1) / load);
  // A sample, or the last digits of a load, can exceed the ceiling. Anything more is a flaw in a formula.
  const Rational ceiling = even_split_ceiling(p);
  if (!link.sampled && rate.to_double() > ceiling.to_double() * (1 + 1e-9)) {
    throw RunError(fmt::format(
        "{} has a throughput of {}, but its family's formulas allow only {}; run families --check on it",
        analysis_.design(p).name(), rate.str(), ceiling.str()));
  }
  const Rational clamped = std::min(rate, ceiling);
  return link.sampled ? Value::estimate(clamped, {.most = ceiling}) : Value{clamped};
}

}  // namespace topofront
