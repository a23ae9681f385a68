// An optional interface for families with very many designs. Such a family hands its loops to the search
// instead of running them, each with limits that hold for a whole range of its values. The search halves
// the ranges, takes the promising ones first, and drops those that break a constraint or cannot reach the
// front, without ever listing their designs.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "family.hpp"

namespace topofront {

/// The least that a network is made of, which bounds its bill. What is left out counts as nothing.
struct Makeup {
  /// At least so many nodes, each with at least `degree` links, and with `ends` link ends in all.
  struct Tier {
    Count nodes = 0;
    Count degree = 0;
    Wide ends = 0;
  };

  /// At least so many links, in bunches that each leave one node. No target takes more than one `reach`th
  /// of a bunch, so they cannot all be short.
  struct Fan {
    Wide links = 0;
    Count reach = 1;
    /// 0 if the targets are hosts. Otherwise they are the groups of Topology::group(), which are equally
    /// large but for one, with at least this many hosts.
    Count group_hosts = 0;
  };

  Tier hosts = {};
  std::array<Tier, 3> others = {};  ///< no node is in two
  std::array<Fan, 2> fans = {};     ///< no link is in two
};

/// Limits that hold for every design of a range that fits the Envelope. Use capped arithmetic, and leave
/// out what is not known. Every host must have p endpoints.
struct RangeBounds {
  Interval nodes = {};
  Interval hosts = nodes;
  Interval links = {};
  Count degree = 0;            ///< some node has at least so many links
  Count host_degree = degree;  ///< and some host so many
  Paths paths = {0, 0};        ///< none has shorter ones
  /// Times half the hosts, rounded down, it is no less than the `most` of any design's cut_bounds().
  std::optional<Rational> cut_per_host = {};
  Interval p = {};          ///< what the designs are offered with
  Interval default_p = {};  ///< of their outlines
  Makeup makeup = {};
};

class RangeWalk;

/// A loop that the search may run later, in part, in any order and on any thread. So its functions must
/// capture by value, and each must use the walk that it is given.
struct Loop {
  using Bounds = std::function<RangeBounds(const RangeWalk&, const Interval& values)>;
  using Body = std::function<void(RangeWalk&, Count value)>;

  Body body;                  ///< offers designs, or hands over inner loops
  Bounds bounds = {};         ///< on all that the body reaches for those values; may be null
  bool is_innermost = false;  ///< each value gives so few designs that bounding it alone would not pay
};

class RangeWalk {
 public:
  RangeWalk(Space& space, std::span<const Rational> capacities) : space_(space), capacities_(capacities) {}
  virtual ~RangeWalk() = default;
  RangeWalk(const RangeWalk&) = delete;
  RangeWalk& operator=(const RangeWalk&) = delete;

  [[nodiscard]] Space& space() const { return space_; }
  /// Of each link class, for bounds.
  [[nodiscard]] std::span<const Rational> capacities() const { return capacities_; }

  /// Over what Space::values() gives.
  void each(int parameter, const Space::Fits& fits, Count from, Loop loop) {
    const Parameter& spec = space_.selection().family->info().parameters[parameter];
    take({spec.name, space_.values(parameter, fits, from).ends(), &spec, &space_.range(parameter)},
         std::move(loop));
  }
  /// Over whole numbers. `name` is a literal, which says in messages what parameter they stand for.
  void each(std::string_view name, const Interval& values, Loop loop) {
    take({name, values}, std::move(loop));
  }

  /// The values of a loop.
  struct Steps {
    std::string_view name;
    Interval ends;
    const Parameter* parameter = nullptr;
    const Range* range = nullptr;

    /// The first that is at least `from`; it may lie past the end.
    [[nodiscard]] Count next(Count from) const {
      return range == nullptr ? from : range->next(*parameter, from);
    }
  };

  /// What each() comes to. This one runs the loop at once; a search has its own.
  virtual void take(const Steps& steps, Loop&& loop) {
    for (Count value = steps.next(steps.ends.min); value <= steps.ends.max; value = steps.next(value + 1)) {
      space_.step();
      loop.body(*this, value);
    }
  }

 private:
  Space& space_;
  std::span<const Rational> capacities_;
};

class RangedFamily : public Family {
 public:
  using Family::Family;

  /// Does what enumerate() must, through the walk's loops.
  virtual void enumerate_ranges(RangeWalk& walk) const = 0;

  void enumerate(Space& space) const override {
    RangeWalk at_once(space, {});
    enumerate_ranges(at_once);
  }
};

}  // namespace topofront
