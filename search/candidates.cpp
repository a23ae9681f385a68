#include "search/candidates.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/text.hpp"

namespace topofront {

Candidates::Candidates(const Scenario& scenario, const Settings& settings, Count limit)
    : scenario_(scenario), settings_(settings), envelope_(scenario.envelope()), limit_(limit) {
  Count at_most = 0;
  for (size_t i = 0; i < scenario.selections.size(); ++i) {
    const Selection& selection = scenario.selections[i];
    const Count most_p =
        selection.p.is_set()
            ? located(scenario.where, [&] { return selection.p_window(envelope_, 1, 0).max; })
            : 0;
    const Count per_shape = std::max<Count>(1, selection.p.count(p_, 1, most_p));
    notes_.merge(walk(i, [&](const Arguments& /*arguments*/, const Interval& /*p*/) {
      require_within_limit(++shapes_);
      at_most = add_capped(at_most, per_shape);
    }));
  }
  if (at_most > limit_)
    static_cast<void>(count());  // slower, as it builds each shape; it throws past the limit
}

void Candidates::require_within_limit(Count candidates) const {
  if (candidates <= limit_) return;
  throw InputError(
      fmt::format("the space is past the limit of {} candidates; lower the max on nodes, endpoints or radix, "
                  "or name fewer families",
                  with_commas(limit_)));
}

std::set<std::string> Candidates::walk(size_t selection, const Space::Sink& sink) const {
  Space space(scenario_.selections[selection], envelope_, sink, limit_);
  located(scenario_.where, [&] { scenario_.selections[selection].family->enumerate(space); });
  return space.notes();
}

void Candidates::each_shape(const std::function<bool(Count place)>& wanted,
                            const std::function<void(Count place, Offer)>& visit) const {
  Count place = 0;
  for (size_t i = 0; i < scenario_.selections.size(); ++i) {
    walk(i, [&](const Arguments& arguments, const Interval& p) {
      if (wanted(place)) visit(place, {i, {scenario_.selections[i].family, arguments}, p});
      ++place;
    });
  }
}

Interval Candidates::p_window(const Offer& offer, Analysis& analysis) const {
  const Selection& selection = scenario_.selections[offer.selection];
  // A value named alone is always tried, so that the summary can tell which constraint it breaks.
  if (selection.p.single().is_set()) return offer.p;
  const Interval window =
      selection.p_window(envelope_, analysis.topology().hosts(), analysis.degrees().highest_at_host);
  return {std::max(window.min, offer.p.min), std::min(window.max, offer.p.max)};
}

void Candidates::each_p(const Offer& offer, Analysis& analysis,
                        const std::function<void(Count p)>& visit) const {
  const Range& range = scenario_.selections[offer.selection].p;
  if (!range.is_set()) return visit(analysis.topology().outline().default_p);
  const Interval window = p_window(offer, analysis);
  for (Count p = range.next(p_, window.min); p <= std::min(window.max, kMaxNodes); p = range.next(p_, p + 1))
    visit(p);
  const Count own = analysis.topology().outline().default_p;
  if (analysis.is_uneven(own) && !window.holds(own) && offer.p.holds(own) && range.next(p_, own) == own)
    visit(own);
}

std::vector<Count> Candidates::count() const {
  std::vector<Count> counts(scenario_.selections.size());
  Count total = 0;
  each_shape([](Count /*place*/) { return true; },
             [&](Count /*place*/, const Offer& offer) {
               Count here = 1;
               if (const Range& range = scenario_.selections[offer.selection].p; range.is_set()) {
                 Analysis analysis(offer.shape, settings_);
                 const Interval window = p_window(offer, analysis);
                 here = range.count(p_, window.min, window.max);
               }
               require_within_limit(total = add_capped(total, here));
               counts[offer.selection] += here;
             });
  return counts;
}

}  // namespace topofront
