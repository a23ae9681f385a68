#include "engine/bandwidth.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/analysis.hpp"
#include "engine/link_loads.hpp"
#include "engine/spectrum.hpp"

namespace topofront {
namespace {

/// Sources times arcs, up to which the loads are worth finding for a lower bound alone.
constexpr Count kMaxLowerBoundWork = 20'000'000'000;
constexpr Count kPartitionBytesPerArc = 40;

/// The ordered pairs from one half of the hosts to the other.
Wide pairs_across(Count hosts) { return Wide{hosts / 2} * (hosts - hosts / 2); }

}  // namespace

Bandwidth::Bandwidth(Analysis& analysis)
    : analysis_(analysis), capacities_(analysis.settings().model.capacities, *analysis.shape().family) {
  const Topology& topology = analysis.topology();
  if (has_one_host()) {
    formula_ = bounds_ = {0, 0};
    return;
  }
  if (analysis.settings().use_structure) formula_ = topology.cut_bounds(capacities_.of_class);
  // The mean of all balanced cuts, in which no link is cut more often than one between two hosts.
  const Wide pairs = Wide{topology.hosts()} * (topology.hosts() - 1);
  const Rational mean_cut = Rational(analysis.degrees().links) * capacities_.largest *
                            Rational(2 * pairs_across(topology.hosts()), pairs);
  if (!formula_.most)
    formula_.most =
        mean_cut < kMaxNodes ? Rational((mean_cut / capacities_.unit).floor()) * capacities_.unit : mean_cut;
  if (const Rational units = formula_.least / capacities_.unit; units < kMaxNodes)
    formula_.least = Rational(units.ceil()) * capacities_.unit;
  bounds_ = formula_;
}

bool Bandwidth::has_one_host() const { return analysis_.topology().hosts() < 2; }

bool Bandwidth::needs_partition() const {
  return formula_.least < *formula_.most && analysis_.degrees().links <= kMaxPartitionLinks;
}

const Partition& Bandwidth::natural_partition() {
  if (partition_) return *partition_;
  const Graph& graph = analysis_.graph();
  require_memory(graph.arcs() * kPartitionBytesPerArc, analysis_.spare_memory(),
                 "beside the graph, finding a bisection");
  partition_.emplace();
  for (const Cut& cut : analysis_.topology().natural_cuts()) {
    std::vector<std::uint8_t> side(graph.nodes());
    for (Node node = 0; node < graph.nodes(); ++node) side[node] = cut(node) ? 1 : 0;
    Partition found = refine_partition(graph, capacities_.weights, std::move(side));
    if (found.cut < partition_->cut) partition_ = std::move(found);
  }
  return *partition_;
}

void Bandwidth::try_natural_cuts() {
  if (std::exchange(tried_natural_, true) || !needs_partition()) return;
  const Rational weight =
      analysis_
          .recall([&] { return fmt::format("natural cut {} {}", kMethods.cuts, capacities_.key()); },
                  [&] { return Analysis::Numbers{natural_partition().cut}; })
          .at(0);
  bounds_.most = std::min(*bounds_.most, capacities_.unit * weight);
}

Value Bandwidth::bisection() {
  if (has_one_host()) return {};
  if (!std::exchange(searched_, true) && needs_partition()) {
    const Count seed = analysis_.settings().seed;
    const auto search = [&] {
      const Count floor = (formula_.least / capacities_.unit).floor();
      return Analysis::Numbers{
          search_partition(analysis_.graph(), capacities_.weights, natural_partition(), floor, seed).cut};
    };
    const Rational weight =
        analysis_
            .recall([&] { return fmt::format("cut {} seed={} {}", kMethods.cuts, seed, capacities_.key()); },
                    search)
            .at(0);
    bounds_.most = std::min(*bounds_.most, capacities_.unit * weight);
  }
  return {bounds_.most, *bounds_.most != formula_.least};
}

/// A cut is a whole number of units. The margin covers rounding errors in `cut`.
Rational Bandwidth::whole_units(double cut) const {
  return capacities_.unit * static_cast<Count>(std::ceil(cut * (1 - 1e-11)));
}

Value Bandwidth::bisection_lower() {
  if (has_one_host()) return {};
  if (!lower_ && !needs_partition()) lower_ = formula_.least;
  if (!lower_) {
    lower_ =
        analysis_
            .recall(
                [&] {
                  return fmt::format("lower cut {} {} {}", kMethods.cuts, kMethods.loads, capacities_.key());
                },
                [&] { return Analysis::Numbers{prove_lower()}; })
            .at(0);
  }
  return {lower_};
}

Rational Bandwidth::prove_lower() {
  Rational lower = formula_.least;
  if (!analysis_.is_connected()) return lower;
  const Graph& graph = analysis_.graph();
  const auto across = static_cast<double>(pairs_across(graph.hosts()));
  // All-to-all traffic sends `across` units over any bisection, and no link carries more than the busiest.
  if (Wide{std::ssize(analysis_.sources())} * graph.arcs() <=
      std::min(kMaxLowerBoundWork, analysis_.settings().exact_load_work)) {
    lower = std::max(lower, whole_units(across / (busiest(false).load * capacities_.unit).to_double()));
  }
  if (graph.hosts() == graph.nodes() && graph.nodes() <= kMaxSpectrumNodes && lower < *bounds_.most) {
    require_memory(Count{8} * graph.nodes() * graph.nodes(), analysis_.spare_memory(),
                   "beside the graph, proving a bound on the bisection");
    const double per_eigenvalue = across / graph.nodes();
    const double wanted = (lower / capacities_.unit).to_double() / per_eigenvalue;
    lower = std::max(lower,
                     whole_units(proved_connectivity(graph, capacities_.weights, wanted) * per_eigenvalue));
  }
  return lower;
}

const Bandwidth::Busiest& Bandwidth::busiest(bool by_endpoints) {
  std::optional<Busiest>& known = busiest_[by_endpoints ? 1 : 0];
  if (known) return *known;
  const Settings& settings = analysis_.settings();
  // Whether they were sampled, and then the largest load in each class: none of it depends on capacities.
  const auto find_loads = [&] {
    const Graph& graph = analysis_.graph();
    const std::vector<Symmetry> symmetries =
        settings.use_structure ? analysis_.topology().symmetries() : std::vector<Symmetry>();
    const LinkLoads loads = link_loads(
        graph, {symmetries, by_endpoints ? analysis_.topology().attached() : std::span<const Count>(),
                settings.exact_load_work, settings.seed, analysis_.spare_memory(), settings.tick});
    Analysis::Numbers found = busiest_of_each_class(graph, loads.of_arc, capacities_.of_class.size());
    found.insert(found.begin(), loads.sampled ? 1 : 0);
    return found;
  };
  const Analysis::Numbers found = analysis_.recall(
      [&] {
        return fmt::format("loads {} {} {} seed={}", kMethods.loads, by_endpoints, settings.exact_load_work,
                           settings.seed);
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
  const Rational crossing = Rational(Wide{p} * p) *
                            Rational(pairs_across(analysis_.topology().hosts()), analysis_.endpoints(p) - 1);
  return std::min(throughput_ceiling(p), *formula_.most / crossing);
}

Value Bandwidth::throughput(Count p) {
  Value bound = throughput_bound(p);
  if (!bound.number || *bound.number == 0) return bound;
  const bool by_endpoints = !analysis_.attached(p).empty();
  const Busiest& link = busiest(by_endpoints);
  const Rational load = link.load * (by_endpoints ? 1 : Wide{p} * p);
  // Only a sample, or the last digit of a load, can exceed the ceiling.
  const Rational ceiling = even_split_ceiling(p);
  return {load == 0 ? ceiling : std::min(ceiling, Rational(analysis_.endpoints(p) - 1) / load), link.sampled};
}

}  // namespace topofront
