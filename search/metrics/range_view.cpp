#include "search/metrics/range_view.hpp"

#include <algorithm>

namespace topofront {

Count RangeView::least_hosts() const {
  return std::clamp<Count>(ceil_div(limits.envelope.endpoints.min, p.max), std::max<Count>(of.hosts.min, 1),
                           std::max<Count>({of.hosts.min, of.hosts.max, 1}));
}

Interval RangeView::whole_endpoints() const {
  const Interval& asked = limits.envelope.endpoints;
  const Wide least = Wide{of.hosts.min} * p.min;
  const Wide most = Wide{of.hosts.max} * p.max;
  const Wide allowed = asked.max < kUnbounded - 1 ? asked.max : most;
  // Large fractions are slow, and no bound that large is of any use.
  const Wide top = std::clamp(allowed, std::min(least, most), most);
  return {static_cast<Count>(
              std::min<Wide>(std::clamp<Wide>(asked.min, least, std::max(least, most)), kMaxNodes)),
          top <= kMaxNodes ? static_cast<Count>(top) : kUnbounded};
}

Bounds RangeView::endpoints() const {
  const auto [least, most] =
      limits.installed ? Interval{*limits.installed, *limits.installed} : whole_endpoints();
  const Wide rails = limits.copies.rails;
  return {least * rails, most < kUnbounded ? std::optional<Rational>(most * rails) : std::nullopt};
}

const LeastParts& RangeView::least_parts() const {
  if (parts_) return *parts_;
  const Interval endpoints = whole_endpoints();
  LeastParts& parts = parts_.emplace(LeastParts{
      std::max(of.nodes.min, least_hosts()), of.links.min, limits.installed.value_or(endpoints.min), p.min,
      least_radix(), of.makeup, p.max, limits.is_built_in, !limits.is_built_in});
  parts.makeup.hosts.nodes = least_hosts();
  if (!is_thinned()) return parts;
  const Rational share =
      std::min<Rational>(1, Rational(*limits.installed, std::max<Count>(endpoints.max, 1)));
  const Count hosts = std::max(ceil_div(*limits.installed, p.max), (share * least_hosts()).floor());
  return parts = parts.thinned_evenly(hosts, *limits.installed, limits.thins_evenly ? share : 0);
}

const LeastBill& RangeView::least_bill() const {
  if (!bill_) bill_ = bills_.least(least_parts());
  return *bill_;
}

}  // namespace topofront
