#include "engine/analysis/throughput.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/loads.hpp"
#include "engine/analysis/natural_cuts.hpp"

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

/// At rate 1, each pair of endpoints exchanges 1 / (endpoints - 1).
Rational Throughput::rate_at(const Rational& congestion, Count p) const {
  return Rational(analysis_.endpoints(p) - 1, analysis_.weighs_hosts(p) ? 1 : Wide{p} * p) / congestion;
}

/// The traffic times its hops must fit in all the links, what leaves a host in its own, and what crosses a
/// cut in the cut.
Rational Throughput::known_congestion(bool by_endpoints) {
  const Count fewest = by_endpoints ? *std::ranges::min_element(analysis_.topology().attached()) : 1;
  const Count hosts = analysis_.topology().hosts();
  const Rational all =
      total_capacity_ ? *total_capacity_ : capacities_.largest * (2 * analysis_.degrees().links);
  const Rational per_host = std::min(all / (analysis_.path_bounds().least.mean * hosts),
                                     capacities_.largest * analysis_.degrees().highest_at_host);
  const Rational& by_cuts = analysis_.facet<NaturalCuts>().known(by_endpoints).uniform;
  return per_host == 0 ? by_cuts
                       : std::max(by_cuts, Rational(Wide{fewest} * fewest) * (hosts - 1) / per_host);
}

Rational Throughput::proved_congestion(bool by_endpoints) {
  analysis_.paths();
  total_capacity();
  analysis_.facet<NaturalCuts>().all(by_endpoints);
  return known_congestion(by_endpoints);
}

Rational Throughput::uncapped_ceiling(Count p) {
  const Rational congestion = known_congestion(analysis_.weighs_hosts(p));
  return congestion == 0 ? 0 : rate_at(congestion, p);  // no host has a link
}

Rational Throughput::ceiling(Count p) {
  return has_one_host() ? 1 : std::min<Rational>(1, uncapped_ceiling(p));
}

Value Throughput::any_routing_bound(Count p) {
  if (has_one_host()) return {};
  if (!analysis_.paths()) return {0};
  return {std::min<Rational>(1, rate_at(proved_congestion(analysis_.weighs_hosts(p)), p))};
}

Value Throughput::even_split(Count p) {
  Value bound = any_routing_bound(p);
  if (!bound.number || *bound.number == 0) return bound;
  const Loads::Busiest& link = analysis_.facet<Loads>().busiest(analysis_.weighs_hosts(p));
  const Rational rate = link.load == 0 ? 1 : std::min<Rational>(1, rate_at(link.load, p));
  // A sample, or the last digits of a load, can exceed the bound. Anything more is a flaw in a formula.
  if (!link.sampled && rate.to_double() > bound.number->to_double() * (1 + 1e-9)) {
    throw RunError(fmt::format(
        "{} has a throughput of {}, but its family's formulas allow only {}; run families --check on it",
        analysis_.design(p).name(), rate.str(), bound.str()));
  }
  const Rational clamped = std::min(rate, *bound.number);
  return link.sampled ? Value::estimate(clamped, {.most = bound.number}) : Value{clamped};
}

}  // namespace topofront
