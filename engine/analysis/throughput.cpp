#include "engine/analysis/throughput.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/analysis.hpp"
#include "engine/flow/link_loads.hpp"

namespace topofront {

namespace {

/// Hosts times links, below which loads are quick anyway, and keep the last digit of the general method.
constexpr Count kLeastShortWork = 50'000'000;

}  // namespace

Bandwidth::Bandwidth(Analysis& analysis)
    : analysis_(analysis), capacities_(analysis.settings().model.capacities, *analysis.shape().family) {}

bool Bandwidth::has_one_host() const { return analysis_.topology().hosts() < 2; }

Bisection& Bandwidth::host_cut() {
  return host_cut_ ? *host_cut_ : host_cut_.emplace(analysis_, capacities_, std::span<const Count>());
}

Bisection& Bandwidth::endpoint_cut(Count p) {
  if (!analysis_.is_uneven(p)) return host_cut();
  if (!endpoint_cut_)
    endpoint_cut_ = std::make_unique<Bisection>(analysis_, capacities_, analysis_.attached(p));
  return *endpoint_cut_;
}

Wide Bandwidth::smaller_side(Count p) {
  return Wide{endpoint_cut(p).smaller_side()} * (analysis_.is_uneven(p) ? 1 : p);
}

const Bandwidth::Busiest& Bandwidth::busiest(bool by_endpoints) {
  std::optional<Busiest>& known = busiest_[by_endpoints ? 1 : 0];
  if (known) return *known;
  const Settings& settings = analysis_.settings();
  const bool is_short = analysis_.degrees().links * analysis_.topology().hosts() >= kLeastShortWork &&
                        analysis_.paths() && analysis_.paths()->diameter <= 3;
  // Whether they were sampled, and then the largest load in each class: none of it depends on capacities.
  const auto find_loads = [&] {
    const Graph& graph = analysis_.graph();
    const std::vector<Symmetry> symmetries =
        settings.use_structure ? analysis_.topology().symmetries() : std::vector<Symmetry>();
    const LinkLoads loads = link_loads(
        graph, {symmetries, by_endpoints ? analysis_.topology().attached() : std::span<const Count>(),
                settings.exact_load_work, settings.seed, analysis_.spare_memory(), settings.tick, is_short});
    Analysis::Numbers found = busiest_of_each_class(graph, loads.of_arc, capacities_.of_class.size());
    found.insert(found.begin(), loads.sampled ? 1 : 0);
    return found;
  };
  const Analysis::Numbers found = analysis_.recall(
      [&] {
        return fmt::format("loads {} {} {} seed={}{}", kMethods.loads, by_endpoints, settings.exact_load_work,
                           settings.seed, is_short ? " short" : "");
      },
      find_loads);
  known = {0, found.at(0) == 1};
  for (size_t i = 0; i < capacities_.of_class.size(); ++i)
    known->load = std::max(known->load, found.at(i + 1) / capacities_.of_class[i]);
  return *known;
}

Rational Bandwidth::total_capacity() {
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

Rational Bandwidth::throughput_ceiling(Count p) {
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

Value Bandwidth::throughput_bound(Count p) {
  if (has_one_host()) return {};
  if (!analysis_.paths()) return {0};
  total_capacity();
  return {throughput_ceiling(p)};
}

Rational Bandwidth::even_split_ceiling(Count p) {
  if (has_one_host() || !analysis_.attached(p).empty()) return throughput_ceiling(p);
  const Rational crossing =
      Rational(Wide{p} * p) * Rational(host_cut().pairs_across(), analysis_.endpoints(p) - 1);
  return std::min(throughput_ceiling(p), *host_cut().formula().most / crossing);
}

Value Bandwidth::throughput(Count p) {
  Value bound = throughput_bound(p);
  if (!bound.number || *bound.number == 0) return bound;
  const bool by_endpoints = !analysis_.attached(p).empty();
  const Busiest& link = busiest(by_endpoints);
  const Rational load = link.load * (by_endpoints ? 1 : Wide{p} * p);
  const Rational rate = load == 0 ? 1 : std::min<Rational>(1, Rational(analysis_.endpoints(p) - 1) / load);
  // A sample, or the last digits of a load, can exceed the ceiling. Anything more is a flaw in a formula.
  const Rational ceiling = even_split_ceiling(p);
  if (!link.sampled && rate.to_double() > ceiling.to_double() * (1 + 1e-9)) {
    throw RunError(fmt::format(
        "{} has a throughput of {}, but its family's formulas allow only {}; run families --check on it",
        analysis_.design(p).name(), rate.str(), ceiling.str()));
  }
  return {std::min(rate, ceiling), link.sampled};
}

}  // namespace topofront
