// A whole range of designs as the metrics' range bounds see it: what its family says, and what follows from
// that.
#pragma once

#include <optional>

#include "engine/base/value.hpp"
#include "engine/design/capacity.hpp"
#include "engine/hardware/bill_bounds.hpp"

namespace topofront {

/// Only designs within `envelope` count.
class RangeView {
 public:
  RangeView(const RangeBounds& bounds, const Interval& values, const Envelope& envelope,
            const Capacities& of_links, const BillBounds& bills)
      : of(bounds), p(values), capacities(of_links), envelope_(envelope), bills_(bills) {}

  [[nodiscard]] Count least_hosts() const;
  [[nodiscard]] Count least_nodes() const { return std::max(of.nodes.min, least_hosts()); }
  [[nodiscard]] Count least_radix() const { return std::max(of.degree, add_capped(of.host_degree, p.min)); }
  [[nodiscard]] Bounds endpoints() const;
  [[nodiscard]] const LeastBill& least_bill() const;

  const RangeBounds& of;
  const Interval p;  ///< the values that are still in the race
  const Capacities& capacities;

 private:
  const Envelope& envelope_;
  const BillBounds& bills_;
  mutable std::optional<LeastBill> bill_;
};

}  // namespace topofront
