#include "search/metrics/range_view.hpp"

#include <algorithm>

namespace topofront {
namespace {

Bounds between(const Interval& counts) {
  return {counts.min, counts.max < kUnbounded ? std::optional<Rational>(counts.max) : std::nullopt};
}

}  // namespace

Count RangeView::least_hosts() const {
  return std::clamp<Count>(ceil_div(envelope_.endpoints.min, p.max), std::max<Count>(of.hosts.min, 1),
                           std::max<Count>({of.hosts.min, of.hosts.max, 1}));
}

Bounds RangeView::nodes() const { return between({std::max(of.nodes.min, least_hosts()), of.nodes.max}); }

Bounds RangeView::links() const { return between(of.links); }

Bounds RangeView::endpoints() const {
  const Wide least = Wide{of.hosts.min} * p.min;
  const Wide most = Wide{of.hosts.max} * p.max;
  const Wide allowed = envelope_.endpoints.max < kUnbounded - 1 ? envelope_.endpoints.max : most;
  // Large fractions are slow, and no bound that large is of any use.
  const Wide top = std::clamp(allowed, std::min(least, most), most);
  return {std::min<Wide>(std::clamp<Wide>(envelope_.endpoints.min, least, std::max(least, most)), kMaxNodes),
          top <= kMaxNodes ? std::optional<Rational>(top) : std::nullopt};
}

Bounds RangeView::bisection() const {
  if (!of.cut_per_host || of.hosts.max == kUnbounded) return {};
  return {0, *of.cut_per_host * (of.hosts.max / 2)};
}

Bounds RangeView::bisection_ratio() const {
  return of.cut_per_host ? Bounds{0, *of.cut_per_host / p.min} : Bounds{};
}

/// The traffic of all hosts, times its hops, must fit in the links.
Bounds RangeView::throughput_bound() const {
  if (of.links.max == kUnbounded || least_hosts() < 2) return {0, 1};
  const double hops = std::max(1.0, of.paths.mean.to_double());
  const double rate = 2 * static_cast<double>(of.links.max) * capacities_.largest.to_double() /
                      (hops * static_cast<double>(least_hosts() - 1) * static_cast<double>(p.min));
  constexpr Count kScale = Count{1} << 30;
  return {0, rate >= 1 ? 1 : Rational(static_cast<Count>(rate * kScale) + 2, kScale)};
}

/// And half of what a host sends must cross the bisection.
Bounds RangeView::throughput() const {
  Bounds bounds = throughput_bound();
  if (of.cut_per_host) bounds.most = std::min(*bounds.most, *of.cut_per_host * Rational(2, p.min));
  return bounds;
}

const LeastBill& RangeView::bill() const {
  if (!bill_) {
    Makeup makeup = of.makeup;
    makeup.hosts.nodes = least_hosts();
    bill_ = bills_.least(
        {nodes().least->floor(), of.links.min, endpoints().least->floor(), p.min, least_radix(), makeup});
  }
  return *bill_;
}

Bounds RangeView::per_endpoint(Bounds whole) const {
  const std::optional<Rational> most = endpoints().most;
  whole.least = most && *most > 0 ? *whole.least / *most : 0;
  return whole;
}

}  // namespace topofront
