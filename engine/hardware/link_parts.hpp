// The parts that can carry links of one rate, and the cheapest of them for each length.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/hardware/catalogue.hpp"
#include "engine/hardware/hardware.hpp"

namespace topofront {

/// The rate of a link, which decides its parts once the endpoints' rate is set.
class LinkRate {
 public:
  LinkRate(const Hardware& hardware, Count planes, const Rational& capacity = 1);

  /// Nothing if rates are not in use.
  [[nodiscard]] const std::optional<Rational>& gbps() const { return gbps_; }
  /// How many such links one port, cable or module carries; 0 if it does not offer the rate.
  [[nodiscard]] Count lanes(const Part& part) const;
  /// Why the catalogue has no switch, or no cable or module, for it, with the fix; empty if it has.
  [[nodiscard]] std::string objection(const Catalogue& catalogue) const;

  bool operator==(const LinkRate&) const = default;

 private:
  std::optional<Rational> gbps_;
  Rational endpoint_gbps_;
};

/// The most links that a switch of the catalogue takes at any of the rates, beside its spare ports.
Count most_links_at(const Part& part, std::span<const LinkRate> rates, Count spare_ports);

/// For links of one rate and one length. Among equals, the part that is listed first wins.
class LinkParts {
 public:
  struct Option {
    const Part* part = nullptr;
    Count lanes = 0;
    double price = 0;  ///< of one piece, only to compare it by
  };

  /// One piece, and the links that it takes.
  struct Pick {
    const Part* part = nullptr;
    Count width = 0;  ///< the links that it could take
    Count links = 0;
    double price_each = 0;
  };

  LinkParts(const Catalogue& catalogue, const LinkRate& rate, Count length);

  /// The cheapest per link for so many links, through ports of `port_lanes`, that leaves no more than
  /// `most_idle` lanes unused. It has no part if there is none.
  [[nodiscard]] Pick cable(Count links, Count port_lanes, Count most_idle = kUnbounded) const {
    return cheapest(cables_, links, port_lanes, most_idle);
  }
  [[nodiscard]] Pick module(Count links, Count port_lanes) const {
    return cheapest(modules_, links, port_lanes, kUnbounded);
  }
  /// Null unless there are modules for it too.
  [[nodiscard]] const Part* fibre() const { return fibre_.part; }
  /// Of one link, with a full module at each end.
  [[nodiscard]] double optical_price(Count port_lanes, Count far_lanes) const {
    return fibre_.price + module(port_lanes, port_lanes).price_each + module(far_lanes, far_lanes).price_each;
  }
  [[nodiscard]] Count length() const { return length_; }
  /// The modules that fall short of this length.
  [[nodiscard]] Count outreached() const { return outreached_; }

 private:
  static Pick cheapest(const std::vector<Option>& options, Count links, Count port_lanes, Count most_idle);

  std::vector<Option> cables_;  // the cheapest of each number of lanes
  std::vector<Option> modules_;
  Option fibre_;
  Count length_;
  Count outreached_;
};

}  // namespace topofront
