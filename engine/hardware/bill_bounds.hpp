// Lower bounds on a bill, in constant time. Switches are priced tier by tier. Cables are as short as they
// could be on an endless floor: a rack holds only so many hosts, so the links of a fan soon run out of
// near racks to go to. A part that several links share is priced as if all its lanes were in use.
#pragma once

#include <vector>

#include "engine/hardware/floor_plan.hpp"
#include "engine/hardware/link_parts.hpp"
#include "engine/plugin/ranges.hpp"

namespace topofront {

/// An optional interface for a Topology that knows more of its parts than its Degrees say.
class KnowsMakeup {
 public:
  virtual ~KnowsMakeup() = default;
  [[nodiscard]] virtual Makeup makeup() const = 0;
  /// Whether LeastParts::thinned_evenly() holds for it.
  [[nodiscard]] virtual bool thins_evenly() const { return true; }
};

struct LeastBill {
  bool is_buildable = true;  ///< false only if it surely is not
  Rational cost;
  Rational watts;
  Rational metres;
  Count racks = 0;
};

/// Lower bounds on one copy of a design. The least bill never falls as one of them rises.
struct LeastParts {
  Count nodes;
  Wide links;
  Wide endpoints;
  Count p;  ///< at every host
  Count radix;
  Makeup makeup;
  Count most_p = kUnbounded;
  bool has_runs_as_groups = false;  ///< the hosts of each group are numbered in one run
  bool may_lack_blocks = false;     ///< its endpoints may stay where a file attaches them

  /// What is left once only `hosts` of the hosts stand, with `endpoints`. At least the share `of_others` of
  /// each other tier stays, and `of_links` of the links of each kind.
  [[nodiscard]] LeastParts thinned(Count hosts, Count installed, const Rational& of_others,
                                   const Rational& of_links) const;
  /// The same for a network with equal groups, of whose hosts at least that share stands. If that is more
  /// than half, each tier keeps as large a share, and the links lose at most twice as much.
  [[nodiscard]] LeastParts thinned_evenly(Count hosts, Count installed, const Rational& share) const {
    return share * 2 > 1 ? thinned(hosts, installed, share, share * 2 - 1) : thinned(hosts, installed, 0, 0);
  }
};

class BillBounds {
 public:
  /// `capacities` has all that any link may have.
  BillBounds(const Catalogue& catalogue, const FloorSettings& floor, const Hardware& hardware = {},
             const Copies& copies = {}, std::span<const Rational> capacities = {});

  /// Of all the copies.
  [[nodiscard]] LeastBill least(const LeastParts& parts) const;
  /// The most links that any switch takes.
  [[nodiscard]] Count most_radix() const { return switches_.empty() ? 0 : switches_.back().ports; }

 private:
  /// In millionths, and millimetres.
  struct Amounts {
    Wide price = 0;
    Wide watts = 0;
    Wide length = 0;

    void add(Wide count, const Amounts& each);
  };

  /// The best that switches of at least so many ports offer.
  struct Switches {
    Count ports;
    Amounts each;
    Part cheapest_port;
    Part coolest_port;
  };

  /// The racks that lie within some distance of a rack, and the least cable to one that no earlier shell has.
  struct Shell {
    Count racks;
    Count rows;
    Amounts cable;
    bool is_reachable;
  };
  using Shells = std::vector<Shell>;  // from the rack itself outwards; the last is endless

  /// Each of the `media` is one link's share of its parts, and its `split` the links that share its length.
  [[nodiscard]] Shells shells_of(const std::vector<Part>& media) const;
  /// The most targets of the fan that lie in the shell.
  [[nodiscard]] Count targets_in(const Shell& shell, const Makeup::Fan& fan, const LeastParts& parts) const;
  /// These return false if no part will do.
  bool add_tier(Amounts& sum, const Makeup::Tier& tier) const;
  template <typename Targets>
  static bool add_fan(Amounts& sum, const Shells& shells, const Makeup::Fan& fan,
                      const Targets& targets_within);
  bool add_endpoints(Amounts& sum, const LeastParts& parts) const;

  FloorSettings floor_;
  Copies copies_;
  bool racks_servers_;
  bool is_populated_;
  Count in_rack_;
  Count block_;
  std::vector<Switches> switches_;  // by ports
  Shells link_shells_;
  Shells endpoint_shells_;
};

}  // namespace topofront
