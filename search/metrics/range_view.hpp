// A whole range of designs as the metrics' range bounds see it: what its family says, and what follows from
// that.
#pragma once

#include <optional>

#include "engine/base/value.hpp"
#include "engine/design/capacity.hpp"
#include "engine/hardware/bill_bounds.hpp"

namespace topofront {

/// What all the candidates of a range share.
struct RangeLimits {
  Envelope envelope;  ///< of one whole copy
  Copies copies = {};
  std::optional<Count> installed = {};  ///< the endpoints of one copy, if some may be left out
  bool fills_every_host = false;        ///< none of them is then left empty
  bool is_built_in = true;              ///< the family
  bool thins_evenly = true;             ///< as LeastParts has it
};

/// Only designs within the limits count. What is not said to be of all copies is of one.
class RangeView {
 public:
  RangeView(const RangeBounds& bounds, const Interval& values, const RangeLimits& within,
            const Hardware& with, const Capacities& of_links, const BillBounds& bills)
      : of(bounds), p(values), limits(within), hardware(with), capacities(of_links), bills_(bills) {}

  /// Of the whole designs.
  [[nodiscard]] Count least_hosts() const;
  [[nodiscard]] Count least_radix() const { return std::max(of.degree, add_capped(of.host_degree, p.min)); }
  /// Whether switches may be missing, so that `of` does not describe what stands.
  [[nodiscard]] bool is_thinned() const { return limits.installed && !limits.fills_every_host; }

  /// Of what stands.
  [[nodiscard]] const LeastParts& least_parts() const;
  /// Of what stands, in all copies.
  [[nodiscard]] Bounds endpoints() const;
  [[nodiscard]] const LeastBill& least_bill() const;

  const RangeBounds& of;
  const Interval p;  ///< the values that are still in the race
  const RangeLimits& limits;
  const Hardware& hardware;
  const Capacities& capacities;

 private:
  /// Of a whole copy; the most may be kUnbounded.
  [[nodiscard]] Interval whole_endpoints() const;

  const BillBounds& bills_;
  mutable std::optional<LeastParts> parts_;
  mutable std::optional<LeastBill> bill_;
};

}  // namespace topofront
