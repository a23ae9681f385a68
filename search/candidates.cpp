#include "search/candidates.hpp"

#include <algorithm>

namespace topofront {
namespace {

/// False only if the range cannot hold a design of this size.
bool may_hold(const RangeBounds& range, Analysis& analysis) {
  const Degrees& degrees = analysis.degrees();
  return range.nodes.holds(analysis.topology().nodes()) && range.hosts.holds(analysis.topology().hosts()) &&
         range.links.holds(static_cast<Count>(std::min<Wide>(degrees.links, kUnbounded))) &&
         range.degree <= degrees.highest && range.host_degree <= degrees.highest_at_host;
}

}  // namespace

Candidates::Candidates(const Scenario& scenario, Count few_steps)
    : scenario_(scenario), envelope_(scenario.envelope()) {
  for (const Selection& selection : scenario.selections) {
    Listing& listing = families_.emplace_back(
        Listing{std::make_unique<Capacities>(scenario.model.capacities, *selection.family)});
    Count shapes = 0;
    Space space(
        selection, envelope_, [&](const Arguments& /*arguments*/, const Interval& /*p*/) { ++shapes; },
        few_steps);
    located(scenario.where, [&] {
      if (selection.p.is_set()) static_cast<void>(selection.p_window(envelope_, 1, 0));  // p must have an end
      try {
        selection.family->enumerate(space);
        listing.few_shapes = shapes;
      } catch (const SpaceTooLarge&) {
        if (is_ranged(*selection.family))
          listing.ranges = std::make_unique<RangeList>(selection, envelope_, *listing.capacities);
      }
    });
    listing.notes = space.notes();
  }
}

std::set<std::string> Candidates::each_shape(size_t selection, const std::function<bool(Count place)>& wanted,
                                             const std::function<void(Offer)>& visit) const {
  const Selection& chosen = scenario_.selections[selection];
  Count place = 0;
  const auto sink = [&](const Arguments& arguments, const Interval& p) {
    if (wanted(place++)) visit({selection, {chosen.family, arguments}, p});
  };
  Space space(chosen, envelope_, sink, kUnbounded);
  chosen.family->enumerate(space);
  return space.notes();
}

void Candidates::require_listable(size_t selection) const {
  Space space(scenario_.selections[selection], envelope_, {});
  scenario_.selections[selection].family->enumerate(space);
}

Offer Candidates::offer(size_t selection, Opened::Offer opened) const {
  return {selection, {scenario_.selections[selection].family, std::move(opened.arguments)}, opened.p};
}

Interval Candidates::trimmed(size_t selection, const Interval& run) const {
  const Range& range = scenario_.selections[selection].p;
  return {range.is_set() ? range.next(p_, run.min) : run.min, run.max};
}

std::array<Interval, 2> Candidates::halves(size_t selection, const Interval& run, bool high_first) const {
  const Count middle = run.min + (run.max - run.min) / 2;
  const Interval low{run.min, middle};
  const Interval high = trimmed(selection, {middle + 1, run.max});
  return high_first ? std::array{high, low} : std::array{low, high};
}

Count Candidates::count(size_t selection, const Interval& run) const {
  return run.min == run.max ? 1 : scenario_.selections[selection].p.count(p_, run.min, run.max);
}

std::vector<Interval> Candidates::p_runs(const Offer& offer, Analysis& analysis) const {
  const Selection& selection = scenario_.selections[offer.selection];
  const Count own = analysis.topology().outline().default_p;
  if (!selection.p.is_set()) return {{own, own}};
  // A value named alone is always tried, so that the summary can tell which constraint it breaks.
  Interval window = selection.p.single().is_set() ? Interval{1, selection.p.last(p_)}
                                                  : selection.p_window(envelope_, analysis.topology().hosts(),
                                                                       analysis.degrees().highest_at_host);
  window = {std::max(window.min, offer.p.min), std::min(window.max, offer.p.max)};
  std::vector<Interval> runs;
  const auto add = [&](const Interval& values) {
    if (const Interval run = trimmed(offer.selection, values); run.min <= run.max) runs.push_back(run);
  };
  if (!analysis.is_uneven(own)) {
    add(window);
    return runs;
  }
  // The window takes every host to have p endpoints, so it says nothing of the network as it stands.
  add({window.min, std::min(window.max, own - 1)});
  if (offer.p.holds(own)) add({own, own});
  add({std::max(window.min, own + 1), window.max});
  return runs;
}

bool Candidates::contains(const Design& design, const Settings& settings) const {
  const auto& all = scenario_.selections;
  const size_t selection =
      std::find_if(all.begin(), all.end(),
                   [&](const Selection& one) { return one.family == design.shape.family; }) -
      all.begin();
  if (selection == all.size()) return false;
  Analysis analysis(design.shape, settings);
  bool found = false;
  const auto check = [&](const Offer& offer) {
    if (offer.shape != design.shape) return;
    for (const Interval& run : p_runs(offer, analysis))
      found = found || (run.holds(design.p) && trimmed(selection, {design.p, design.p}).min == design.p);
  };
  const RangeList* list = ranges(selection);
  if (list == nullptr) {
    each_shape(
        selection, [&](Count /*place*/) { return !found; }, check);
    return found;
  }
  for (std::vector<Opened> left = {list->top()}; !left.empty() && !found;) {
    Opened opened = std::move(left.back());
    left.pop_back();
    for (Opened::Offer& one : opened.offers) check(offer(selection, std::move(one)));
    for (const DesignRange& range : opened.ranges) {
      if (const auto bounds = list->bounds(range); !bounds || may_hold(*bounds, analysis))
        left.push_back(list->open(range));
    }
  }
  return found;
}

}  // namespace topofront
