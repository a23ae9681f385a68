// The metrics' bounds over a whole range of designs, from what its family says of it.
#pragma once

#include "engine/hardware/bill_bounds.hpp"
#include "search/metrics/metric.hpp"

namespace topofront {

/// A range, with the values of p that are still in the race. Only designs within `envelope` count.
class RangeView {
 public:
  RangeView(const RangeBounds& bounds, const Interval& values, const Envelope& envelope,
            const Capacities& capacities, const BillBounds& bills)
      : of(bounds), p(values), envelope_(envelope), capacities_(capacities), bills_(bills) {}

  [[nodiscard]] Bounds nodes() const;
  [[nodiscard]] Bounds links() const;
  [[nodiscard]] Bounds degree() const { return {of.degree}; }
  [[nodiscard]] Bounds endpoints() const;
  [[nodiscard]] Bounds radix() const { return {least_radix()}; }
  [[nodiscard]] Bounds diameter() const { return {of.paths.diameter}; }
  [[nodiscard]] Bounds mean_path() const { return {of.paths.mean}; }
  [[nodiscard]] Bounds bisection() const;
  [[nodiscard]] Bounds bisection_ratio() const;
  [[nodiscard]] Bounds throughput() const;
  [[nodiscard]] Bounds throughput_bound() const;
  [[nodiscard]] Bounds cost() const { return {bill().cost, {}, !bill().is_buildable}; }
  [[nodiscard]] Bounds power() const { return {bill().watts, {}, !bill().is_buildable}; }
  [[nodiscard]] Bounds cost_per_endpoint() const { return per_endpoint(cost()); }
  [[nodiscard]] Bounds power_per_endpoint() const { return per_endpoint(power()); }
  [[nodiscard]] Bounds cable_length() const { return {bill().metres}; }
  [[nodiscard]] Bounds racks() const { return {bill().racks}; }

  const RangeBounds& of;
  const Interval p;

 private:
  [[nodiscard]] Count least_hosts() const;
  [[nodiscard]] Count least_radix() const { return std::max(of.degree, add_capped(of.host_degree, p.min)); }
  [[nodiscard]] const LeastBill& bill() const;
  [[nodiscard]] Bounds per_endpoint(Bounds whole) const;

  const Envelope& envelope_;
  const Capacities& capacities_;
  const BillBounds& bills_;
  mutable std::optional<LeastBill> bill_;
};

}  // namespace topofront
