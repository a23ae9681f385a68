// A scenario's candidates: listed in a fixed order, or, for a family that has many, as ranges.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "engine/design/range_list.hpp"
#include "search/scenario/scenario.hpp"

namespace topofront {

/// A family whose walk takes no more steps than this is listed whole, so that its counts are complete.
inline constexpr Count kFewSteps = 20'000;

/// A shape as its family offered it. It stands for one candidate per value of p.
struct Offer {
  size_t selection;  ///< its place in Scenario::selections
  Shape shape;
  Interval p;
};

class Candidates {
 public:
  /// Walks each family as far as `few_steps`, and throws InputError if it proves unbounded.
  explicit Candidates(const Scenario& scenario, Count few_steps = kFewSteps);

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] size_t selections() const { return families_.size(); }
  /// Nothing if the selection has many.
  [[nodiscard]] std::optional<Count> few_shapes(size_t selection) const {
    return families_[selection].few_shapes;
  }
  /// Null if the selection is to be listed.
  [[nodiscard]] const RangeList* ranges(size_t selection) const { return families_[selection].ranges.get(); }
  [[nodiscard]] const Capacities& capacities(size_t selection) const {
    return *families_[selection].capacities;
  }
  /// How the family narrowed its search, as far as that walk showed.
  [[nodiscard]] const std::set<std::string>& notes(size_t selection) const {
    return families_[selection].notes;
  }

  /// Visits the shapes whose place in the order, from 0, `wanted` accepts. Returns the family's notes.
  std::set<std::string> each_shape(size_t selection, const std::function<bool(Count place)>& wanted,
                                   const std::function<void(Offer)>& visit) const;
  /// Throws InputError if that would take more than kMaxCandidates steps. Much quicker than each_shape().
  void require_listable(size_t selection) const;
  [[nodiscard]] Offer offer(size_t selection, Opened::Offer opened) const;

  /// The values of p to try, derived from the limits on endpoints and ports. Each run starts with
  /// one; of the rest, only those of the selection's range count. A p that leaves the hosts uneven stands
  /// alone.
  std::vector<Interval> p_runs(const Offer& offer, Analysis& analysis) const;
  /// The same run without the values that the range lacks at its start. It may be empty.
  [[nodiscard]] Interval trimmed(size_t selection, const Interval& run) const;
  /// Of a run of several values; the higher one may be empty.
  [[nodiscard]] std::array<Interval, 2> halves(size_t selection, const Interval& run, bool high_first) const;
  [[nodiscard]] Count count(size_t selection, const Interval& run) const;

  /// Whether the design, in its listed form, is a candidate.
  [[nodiscard]] bool contains(const Design& design, const Settings& settings) const;

 private:
  struct Listing {
    std::unique_ptr<Capacities> capacities;
    std::optional<Count> few_shapes = {};
    std::unique_ptr<RangeList> ranges = {};
    std::set<std::string> notes = {};
  };

  const Scenario& scenario_;
  Envelope envelope_;
  Parameter p_ = endpoints_parameter();
  std::vector<Listing> families_;
};

}  // namespace topofront
