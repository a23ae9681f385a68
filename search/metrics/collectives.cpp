// All-to-all and all-reduce, which follow by formula from a throughput of the fabric.
#include "engine/hardware/collectives.hpp"

#include "search/metrics/metric.hpp"
#include "search/metrics/range_view.hpp"
#include "search/metrics/throughput.hpp"

namespace topofront {
namespace {

Collectives collectives_of(const Cluster& cluster) {
  return {cluster.hardware(), cluster.endpoints(), cluster.copies().rails};
}

// Each collective has a throughput for its basis, and never falls as that rises. at() is its value for a
// cluster, and most() a bound for full networks with at most p endpoints at a host.
struct Alltoall {
  static const Metric& basis() { return optimal_throughput(); }
  static std::optional<Rational> at(const Cluster& cluster, const Rational& throughput) {
    return collectives_of(cluster).alltoall(throughput);
  }
  static std::optional<Rational> most(const Collectives& of, const Rational& throughput, Count /*p*/) {
    return of.alltoall(throughput);
  }
};

struct Allreduce {
  static const Metric& basis() { return guaranteed_throughput(); }
  static std::optional<Rational> at(const Cluster& cluster, const Rational& throughput) {
    const Collectives of = collectives_of(cluster);
    const EndpointOrder order = cluster.order();
    if (!cluster.is_partial()) return of.allreduce(of.ring_share(throughput, order, order.size()));
    // A host of a tree that is partly filled has the uplinks of a full one.
    return of.allreduce(std::max(of.ring_share(throughput, order, of.endpoints.floor() / of.rails),
                                 of.ring_share(rate_of_whole_tree(cluster), order, order.size())));
  }
  static std::optional<Rational> most(const Collectives& of, const Rational& throughput, Count p) {
    return of.allreduce(of.most_ring_share(throughput, p));
  }
};

bool needs_throughput(const Cluster& cluster) {
  return cluster.hardware().endpoint_gbps && collectives_of(cluster).uses_fabric() && cluster.hosts() > 1;
}

template <typename Collective>
Value collective_value(const Cluster& cluster) {
  if (!cluster.hardware().endpoint_gbps) return {};
  const Value basis = needs_throughput(cluster) ? Collective::basis().evaluate(cluster) : Value{1};
  const auto at = [&](const std::optional<Rational>& throughput) {
    return throughput ? Collective::at(cluster, *throughput) : std::nullopt;
  };
  const Bounds proved{at(basis.bounds().least), at(basis.bounds().most)};
  if (!basis.proved || (proved.least && proved.least == proved.most)) return {at(basis.number)};
  Value value = basis;
  value.number = at(basis.number);
  value.proved = std::make_shared<const Bounds>(proved);
  return value;
}

template <typename Collective>
Bounds collective_bounds(const Cluster& cluster) {
  if (!cluster.hardware().endpoint_gbps) return {.is_empty = true};
  const Rational most = needs_throughput(cluster) ? Collective::basis().bounds(cluster).most.value_or(1) : 1;
  return {0, Collective::at(cluster, most)};
}

template <typename Collective>
Bounds collective_range(const RangeView& range) {
  if (!range.hardware.endpoint_gbps) return {};
  const Count rails = range.limits.copies.rails;
  if (range.limits.installed)
    return {0, Collective::most({range.hardware, *range.endpoints().least, rails}, 1, 1)};
  // The formulas fall as the endpoints grow, once there are two domains, but for a last domain that is not
  // full.
  const Count domain = range.hardware.domain();
  const Count endpoints = range.endpoints().least->floor() / domain * domain;
  if (endpoints <= domain) return {};
  const Rational most = range.least_hosts() > 1 ? *Collective::basis().range_bound(range).most : 1;
  Hardware boundless = range.hardware;
  boundless.domain_gbps.reset();
  return {0, Collective::most({boundless, endpoints, rails}, most, range.p.max)};
}

template <typename Collective>
Metric collective(std::string_view name, std::string_view label, std::string_view help) {
  Metric metric = Collective::basis();
  metric.name = name;
  metric.unit = "Gb/s";
  metric.help = help;
  metric.wording.label = label;
  metric.wording.form = Wording::Form::number;
  metric.wording.unit = metric.unit;
  metric.evaluate = collective_value<Collective>;
  metric.bound = collective_bounds<Collective>;
  metric.trend = Trend::unknown;
  metric.range_bound = collective_range<Collective>;
  metric.sketch = [](const Cluster& cluster) {
    return needs_throughput(cluster) && Collective::basis().sketch(cluster);
  };
  metric.bounds_any_part = true;
  metric.certify = nullptr;
  metric.needs_rate = true;
  return metric;
}

}  // namespace

std::vector<Metric> collective_metrics() {
  return {collective<Alltoall>(
              "alltoall_gbps", "all-to-all rate",
              "what each endpoint sends in an all-to-all: the slower of the fabric and the domain"),
          collective<Allreduce>("allreduce_gbps", "all-reduce rate",
                                "bus bandwidth of a ring within each domain, and then one along each rail")};
}

}  // namespace topofront
