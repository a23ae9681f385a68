// The loops of a ranged family, as ranges that can be kept, bounded and opened one at a time.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "engine/design/capacity.hpp"
#include "engine/plugin/ranges.hpp"

namespace topofront {

/// Some values of one loop, with all the designs that they lead to.
struct DesignRange {
  std::shared_ptr<const Loop> loop;
  RangeWalk::Steps steps;
};

/// What one step further into a family's designs shows.
struct Opened {
  struct Offer {
    Arguments arguments;
    Interval p;
  };

  std::vector<DesignRange> ranges;
  std::vector<Offer> offers;
  std::set<std::string> notes;
};

/// Safe to use from several threads. The selection and the capacities must outlive it.
class RangeList {
 public:
  /// The selection's family must be a RangedFamily.
  RangeList(const Selection& selection, const Envelope& envelope, const Capacities& capacities);

  [[nodiscard]] Opened top() const;
  /// Splits the range, or runs its loop if few values are left.
  [[nodiscard]] Opened open(const DesignRange& range) const;
  [[nodiscard]] std::optional<RangeBounds> bounds(const DesignRange& range) const;

 private:
  [[nodiscard]] Opened collect(const std::function<void(RangeWalk&)>& work) const;

  const Selection& selection_;
  Envelope envelope_;
  const Capacities& capacities_;
  mutable Space limits_;  // bounds only read it
};

inline bool is_ranged(const Family& family) { return dynamic_cast<const RangedFamily*>(&family) != nullptr; }

}  // namespace topofront
