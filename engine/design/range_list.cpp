#include "engine/design/range_list.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

/// A range is split into this many, and an innermost loop of so few values is run.
constexpr Count kRangeParts = 4;
constexpr Count kMostOffersAtOnce = 2'000'000;

void add_range(Opened& opened, std::shared_ptr<const Loop> loop, RangeWalk::Steps steps) {
  steps.ends.min = steps.next(steps.ends.min);
  if (steps.ends.min <= steps.ends.max) opened.ranges.push_back({std::move(loop), steps});
}

class Collector : public RangeWalk {
 public:
  Collector(Space& space, std::span<const Rational> capacities, Opened& opened)
      : RangeWalk(space, capacities), opened_(opened) {}

 private:
  void take(const Steps& steps, Loop&& loop) override {
    add_range(opened_, std::make_shared<const Loop>(std::move(loop)), steps);
  }

  Opened& opened_;
};

}  // namespace

RangeList::RangeList(const Selection& selection, const Envelope& envelope, const Capacities& capacities)
    : selection_(selection), envelope_(envelope), capacities_(capacities), limits_(selection, envelope, {}) {}

Opened RangeList::collect(const std::function<void(RangeWalk&)>& work) const {
  Opened opened;
  const auto keep = [&](const Arguments& arguments, const Interval& p) {
    if (std::ssize(opened.offers) == kMostOffersAtOnce) {
      throw SpaceTooLarge(
          fmt::format("{}: the space is past the limit of {} designs for one value of a loop; give its "
                      "parameters narrower ranges",
                      selection_.family->name(), with_commas(kMostOffersAtOnce)));
    }
    opened.offers.push_back({arguments, p});
  };
  Space space(selection_, envelope_, keep, kUnbounded);
  Collector collector(space, capacities_.of_class, opened);
  work(collector);
  opened.notes = space.notes();
  return opened;
}

Opened RangeList::top() const {
  return collect(
      [&](RangeWalk& walk) { dynamic_cast<const RangedFamily&>(*selection_.family).enumerate_ranges(walk); });
}

Opened RangeList::open(const DesignRange& range) const {
  const Interval ends = range.steps.ends;
  const Count width = ends.max - ends.min + 1;
  if (width <= (range.loop->is_innermost ? kRangeParts : 1)) {
    return collect([&](RangeWalk& walk) {
      for (Count value = ends.min; value <= ends.max; value = range.steps.next(value + 1))
        range.loop->body(walk, value);
    });
  }
  Opened opened;
  opened.ranges.reserve(kRangeParts);
  RangeWalk::Steps part = range.steps;
  const Count stride = std::max(ceil_div(width, kRangeParts), range.loop->is_innermost ? kRangeParts : 1);
  for (Count first = ends.min; first <= ends.max; first += stride) {
    part.ends = {first, std::min(first + stride - 1, ends.max)};
    add_range(opened, range.loop, part);
  }
  return opened;
}

std::optional<RangeBounds> RangeList::bounds(const DesignRange& range) const {
  if (!range.loop->bounds) return {};
  return range.loop->bounds(RangeWalk(limits_, capacities_.of_class), range.steps.ends);
}

}  // namespace topofront
