#include "search/metrics/range_view.hpp"

#include <algorithm>

namespace topofront {

Count RangeView::least_hosts() const {
  return std::clamp<Count>(ceil_div(envelope_.endpoints.min, p.max), std::max<Count>(of.hosts.min, 1),
                           std::max<Count>({of.hosts.min, of.hosts.max, 1}));
}

Bounds RangeView::endpoints() const {
  const Wide least = Wide{of.hosts.min} * p.min;
  const Wide most = Wide{of.hosts.max} * p.max;
  const Wide allowed = envelope_.endpoints.max < kUnbounded - 1 ? envelope_.endpoints.max : most;
  // Large fractions are slow, and no bound that large is of any use.
  const Wide top = std::clamp(allowed, std::min(least, most), most);
  return {std::min<Wide>(std::clamp<Wide>(envelope_.endpoints.min, least, std::max(least, most)), kMaxNodes),
          top <= kMaxNodes ? std::optional<Rational>(top) : std::nullopt};
}

const LeastBill& RangeView::least_bill() const {
  if (!bill_) {
    Makeup makeup = of.makeup;
    makeup.hosts.nodes = least_hosts();
    bill_ =
        bills_.least({least_nodes(), of.links.min, endpoints().least->floor(), p.min, least_radix(), makeup});
  }
  return *bill_;
}

}  // namespace topofront
