// All-to-all and all-reduce, which follow by formula from a throughput of the fabric.
#include "engine/hardware/collectives.hpp"

#include "search/metrics/metric.hpp"
#include "search/metrics/range_view.hpp"
#include "search/metrics/throughput.hpp"

namespace topofront {
namespace {

/// It never falls as the throughput rises.
using Formula = std::optional<Rational> (*)(const Collectives&, const Rational& throughput, Count p);
using Basis = const Metric& (*)();

std::optional<Rational> alltoall_at(const Collectives& of, const Rational& throughput, Count /*p*/) {
  return of.alltoall(throughput);
}

std::optional<Rational> allreduce_at(const Collectives& of, const Rational& throughput, Count p) {
  return of.allreduce(of.ring_share(throughput, p));
}

Collectives collectives_of(const Cluster& cluster) {
  return {cluster.hardware(), cluster.endpoints(), cluster.copies().rails};
}

bool needs_throughput(const Cluster& cluster) {
  return cluster.hardware().endpoint_gbps && collectives_of(cluster).uses_fabric() && cluster.hosts() > 1;
}

template <Formula kFormula, Basis kBasis>
Value collective_value(const Cluster& cluster) {
  if (!cluster.hardware().endpoint_gbps) return {};
  const Value basis = needs_throughput(cluster) ? kBasis().evaluate(cluster) : Value{1};
  const auto at = [&](const std::optional<Rational>& throughput) {
    return throughput ? kFormula(collectives_of(cluster), *throughput, cluster.p()) : std::nullopt;
  };
  const Bounds proved{at(basis.bounds().least), at(basis.bounds().most)};
  if (!basis.proved || (proved.least && proved.least == proved.most)) return {at(basis.number)};
  Value value = basis;
  value.number = at(basis.number);
  value.proved = std::make_shared<const Bounds>(proved);
  return value;
}

template <Formula kFormula, Basis kBasis>
Bounds collective_bounds(const Cluster& cluster) {
  if (!cluster.hardware().endpoint_gbps) return {.is_empty = true};
  const Rational most = needs_throughput(cluster) ? *kBasis().bound(cluster).most : 1;
  return {0, kFormula(collectives_of(cluster), most, cluster.p())};
}

/// The formulas fall as the endpoints grow, once there are two domains, but for a last domain that is not
/// full.
template <Formula kFormula, Basis kBasis>
Bounds collective_range(const RangeView& range) {
  const Count domain = range.hardware.domain();
  const Count endpoints = range.endpoints().least->floor() / domain * domain;
  if (!range.hardware.endpoint_gbps || endpoints <= domain) return {};
  const Rational most = range.least_hosts() > 1 ? *kBasis().range_bound(range).most : 1;
  Hardware boundless = range.hardware;
  boundless.domain_gbps.reset();
  return {0, kFormula({boundless, endpoints, range.limits.copies.rails}, most, range.p.max)};
}

template <Formula kFormula, Basis kBasis>
Metric collective(std::string_view name, std::string_view help) {
  Metric metric = kBasis();
  metric.name = name;
  metric.unit = "Gb/s";
  metric.help = help;
  metric.evaluate = collective_value<kFormula, kBasis>;
  metric.bound = collective_bounds<kFormula, kBasis>;
  metric.trend = Trend::unknown;
  metric.range_bound = collective_range<kFormula, kBasis>;
  metric.sketch = [](const Cluster& cluster) {
    return needs_throughput(cluster) && kBasis().sketch(cluster);
  };
  metric.certify = nullptr;
  metric.needs_rate = true;
  return metric;
}

}  // namespace

std::vector<Metric> collective_metrics() {
  return {collective<alltoall_at, optimal_throughput>(
              "alltoall_gbps",
              "what each endpoint sends in an all-to-all: the slower of the fabric and the domain"),
          collective<allreduce_at, guaranteed_throughput>(
              "allreduce_gbps", "bus bandwidth of a ring within each domain, and then one along each rail")};
}

}  // namespace topofront
