// ScenarioBuilder's rules for the families that came after the first release, which keep older files sound.
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/design/family_traits.hpp"
#include "search/scenario/scenario_builder.hpp"
#include "search/scenario/sections.hpp"

namespace topofront {
namespace {

constexpr Count kStepsToFindEnds = 200;
/// Without a limit on ports, a tenth of that already has as many links.
constexpr Count kMostUnaskedNodes = 100'000;

/// Whether the family had a parameter of that name at the first release, or is a plugin's with one.
bool has_always_had(const Family& family, std::string_view parameter) {
  const auto index = find_parameter(family, parameter);
  const FamilyTraits traits = traits_of(family);
  return index && (!traits.is_late || traits.shares_parameters) &&
         static_cast<size_t>(*index) < first_parameters(family);
}

bool is_endless(const Selection& selection, const Envelope& envelope) {
  try {
    Space space(selection, envelope, {}, kStepsToFindEnds);
    selection.family->enumerate(space);
  } catch (const SpaceTooLarge&) {
    return false;  // that is for the search to judge
  } catch (const InputError&) {
    return true;
  }
  return false;
}

/// Whether the envelope has room for a design of more nodes. A capped family's next size is within ten times.
bool goes_past(const Selection& selection, Envelope envelope, Count nodes) {
  envelope.nodes.max = std::min(envelope.nodes.max, 10 * nodes);
  bool is_past = false;
  Space space(selection, envelope, [&](const Arguments& arguments, const Interval& /*p*/) {
    is_past = is_past || selection.family->build(arguments)->nodes() > nodes;
  });
  if (envelope.nodes.max > nodes) selection.family->enumerate(space);
  return is_past;
}

}  // namespace

/// A name that an old family has is not also given to a new parameter, so that old files keep their meaning.
bool ScenarioBuilder::share_range(const SharedRange& shared, const std::vector<const Family*>& families) {
  const auto is_old_in = [&](const Family* family) { return has_always_had(*family, shared.parameter); };
  const bool is_old = std::ranges::any_of(families, is_old_in);
  bool is_used = false;
  for (const Family* family : families) {
    const Range* own = range_named(selection_of(*family), shared.parameter);
    const bool yields = is_old && !is_old_in(family);
    is_used = is_used || (own != nullptr && !yields);
    if (own == nullptr || own->is_set()) continue;
    if (yields && !named_.empty() && traits_of(*family).is_late) {
      scenario_.notes.push_back(
          {fmt::format("{0} under [parameters] is not given to {1}, whose {0} means something else; set it "
                       "under [families.{1}]",
                       shared.parameter, family->name())});
    }
    if (yields) continue;
    located(shared.where, [&] {
      try {
        set_range(selection_of(*family), shared.parameter, shared.make, shared.where);
      } catch (const InputError& error) {
        if (!may_leave_out(*family)) throw;
        leave_out(*family, error.what());
      }
    });
  }
  return is_used;
}

/// A file that was sound before a family came must stay so, unless it names that family.
bool ScenarioBuilder::may_leave_out(const Family& family) const {
  const Searched* rival = scenario_.baseline ? std::get_if<Searched>(&*scenario_.baseline) : nullptr;
  return named_.empty() && traits_of(family).is_late && (rival == nullptr || rival->family != &family);
}

void ScenarioBuilder::leave_out(const Family& family, const std::string& why) {
  if (left_out_.insert(&family).second)
    scenario_.notes.push_back({fmt::format("{} is left out of the search ({})", family.name(), why)});
}

void ScenarioBuilder::leave_out_endless_families() {
  const Envelope all = scenario_.envelope();
  if (!named_.empty() || std::min({all.nodes.max, all.links.max, all.endpoints.max}) < kMaxNodes) return;
  std::vector<const Family*> endless;
  for (const Section& section : sections_of(scenario_)) {
    const Searched& selection = scenario_.selections[section.selection];
    if (!is_endless(selection, section.envelope)) continue;
    if (!may_leave_out(*selection.family)) return;  // the search will refuse the file anyway
    endless.push_back(selection.family);
  }
  for (const Family* family : endless)
    leave_out(*family, "nothing limits its size; add a max on nodes or endpoints");
}

void ScenarioBuilder::cap_unasked_families() {
  const std::vector<Section> sections = sections_of(scenario_);
  const bool limits_ports = std::ranges::any_of(sections, [](const Section& section) {
    return std::min(section.envelope.max_degree, section.envelope.max_radix) < kUnbounded;
  });
  const Count most = limits_ports ? kMostUnaskedNodes : kMostUnaskedNodes / 10;
  std::vector<std::string> names;
  for (const Section& section : sections) {
    Searched& selection = scenario_.selections[section.selection];
    const Family& family = *selection.family;
    if (!may_leave_out(family) || !traits_of(family).is_capped ||
        std::ranges::any_of(selection.ranges, &Range::is_set))
      continue;
    selection.most_nodes = most;
    if (std::ranges::count(names, family.name()) == 0 && goes_past(selection, section.envelope, most))
      names.push_back(family.name());
  }
  if (names.empty()) return;
  scenario_.notes.push_back({fmt::format(
      "{}: only designs of up to {} nodes are tried; name the families that you want to try larger ones",
      join(names, ", "), with_commas(most))});
}

void ScenarioBuilder::settle_unasked_families() {
  leave_out_endless_families();
  std::erase_if(scenario_.selections, [&](const Searched& one) { return left_out_.contains(one.family); });
  cap_unasked_families();
}

}  // namespace topofront
