// Lower bounds on a bill, in constant time. Switches are priced tier by tier. Cables are as short as they
// could be on an endless floor: a rack holds only so many hosts, so the links of a fan soon run out of
// near racks to go to.
#pragma once

#include <vector>

#include "engine/hardware/catalogue.hpp"
#include "engine/hardware/floor_plan.hpp"
#include "engine/plugin/ranges.hpp"

namespace topofront {

/// An optional interface for a Topology that knows more of its parts than its Degrees say.
class KnowsMakeup {
 public:
  virtual ~KnowsMakeup() = default;
  [[nodiscard]] virtual Makeup makeup() const = 0;
};

struct LeastBill {
  bool is_buildable = true;  ///< false only if it surely is not
  Rational cost;
  Rational watts;
  Rational metres;
  Count racks = 0;
};

/// Lower bounds on a design. The least bill never falls as one of them rises.
struct LeastParts {
  Count nodes;
  Wide links;
  Wide endpoints;
  Count p;  ///< at every host
  Count radix;
  Makeup makeup;
};

class BillBounds {
 public:
  BillBounds(const Catalogue& catalogue, const FloorSettings& floor);

  [[nodiscard]] LeastBill least(const LeastParts& parts) const;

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

  void add_shells(const Catalogue& catalogue);
  /// These return false if no part will do.
  bool add_tier(Amounts& sum, const Makeup::Tier& tier) const;
  bool add_fan(Amounts& sum, const Makeup::Fan& fan, Count hosts_in_rack) const;

  FloorSettings floor_;
  std::vector<Switches> switches_;  // by ports
  std::vector<Shell> shells_;       // from the rack itself outwards; the last is endless
};

}  // namespace topofront
