#include "search/scenario/sections.hpp"

#include <algorithm>

#include "engine/design/family_traits.hpp"

namespace topofront {
namespace {

/// Whether the file names the few designs that it wants of this family.
bool is_pinned(const Selection& selection) {
  const std::vector<Parameter>& parameters = selection.family->info().parameters;
  bool names_any = false;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Range& range = selection.ranges[i];
    const bool is_named = parameters[i].kind == Parameter::Kind::integer
                              ? range.is_set() && !range.is_any() && range.last(parameters[i]) < kUnbounded
                              : !range.items().empty();
    if (!is_named && parameters[i].role == Parameter::Role::required) return false;
    names_any = names_any || (is_named && parameters[i].role == Parameter::Role::required);
  }
  return names_any && (!selection.p.is_set() || selection.p.single().is_set());
}

/// The limits on size are for what stands, so only the endpoints limit the whole design.
void allow_for_growth(Section& section, const Selection& selection, Count populate) {
  Envelope& envelope = section.envelope;
  envelope.nodes.max = envelope.links.max = kUnbounded;
  envelope.rewards_size = false;
  section.installed = populate / section.copies.rails;
  const std::optional<int> adds_hosts = traits_of(*selection.family).host_parameter;
  section.thins_evenly = section.is_built_in && !adds_hosts;
  if (is_pinned(selection)) {
    envelope.endpoints.max = kUnbounded;
    return;
  }
  const bool is_p_free = selection.p.is_set() && !selection.p.single().is_set();
  const Count roomy = populate + ceil_div(populate, 4);
  envelope.endpoints.max = envelope.endpoints.max < kUnbounded ? std::max(envelope.endpoints.max, roomy)
                                                               : (is_p_free ? roomy : 2 * populate);
  section.fills_every_host = adds_hosts && !selection.ranges[*adds_hosts].is_set();
}

Interval share_of(const Interval& all, Count copies) {
  return {ceil_div(all.min, copies), all.max < kUnbounded - 1 ? all.max / copies : all.max};
}

Count most_radix(const Scenario& scenario, const Selection& selection, Count planes) {
  const Model& model = scenario.model;
  std::vector<LinkRate> rates = {LinkRate(model.hardware, planes)};
  for (const Rational& capacity : Capacities(model.capacities, *selection.family).of_class)
    rates.emplace_back(model.hardware, planes, capacity);
  Count most = 0;
  for (const Part& part : model.catalogue->switches)
    most = std::max(most, most_links_at(part, rates, model.hardware.spare_ports));
  return most;
}

/// The values of the range that raise no objection. Throws the first objection if there are none.
template <typename Objection>
std::vector<Count> usable_values(const Range& range, const Parameter& parameter, const Objection& objection) {
  if (!range.is_set()) return usable_values(Range::parse(parameter, {"1"}), parameter, objection);
  std::vector<Count> values;
  std::string first_objection;
  for (Count value = range.next(parameter, 1); value < kUnbounded; value = range.next(parameter, value + 1)) {
    const std::string why = objection(value);
    if (why.empty()) values.push_back(value);
    if (first_objection.empty()) first_objection = why;
  }
  if (values.empty())
    throw InputError(first_objection.empty() ? parameter.name + " must be at least 1" : first_objection);
  return values;
}

}  // namespace

std::vector<Section> sections_of(const Scenario& scenario) {
  const Hardware& hardware = scenario.model.hardware;
  const Envelope all = scenario.envelope();
  std::vector<Section> sections;
  for (size_t i = 0; i < scenario.selections.size(); ++i) {
    const Searched& selection = scenario.selections[i];
    for (const Copies& copies : selection.copies) {
      Section section{
          {.envelope = all, .copies = copies, .is_built_in = !traits_of(*selection.family).is_from_plugin},
          i};
      Envelope& envelope = section.envelope;
      if (hardware.populate) allow_for_growth(section, selection, *hardware.populate);
      envelope.nodes = share_of(envelope.nodes, copies.count());
      envelope.nodes.max = std::min(envelope.nodes.max, selection.most_nodes);
      envelope.links = share_of(envelope.links, copies.count());
      envelope.endpoints = share_of(envelope.endpoints, copies.rails);
      // The links of a file may be slower than any class says.
      if (scenario.must_be_buildable && (hardware.endpoint_gbps || hardware.spare_ports > 0) &&
          !takes_path(*selection.family))
        envelope.max_radix = std::min(envelope.max_radix, most_radix(scenario, selection, copies.planes));
      sections.push_back(section);
    }
  }
  return sections;
}

std::vector<Copies> copies_of(const Searched& family, const Scenario& scenario) {
  const Model& model = scenario.model;
  const Range& planes = family.copy_ranges[0];
  if (planes.is_any() && !model.hardware.endpoint_gbps)
    throw InputError(
        "planes divide an endpoint's rate, so freeing them needs one; set endpoint_gbps under [hardware]");
  const auto unoffered = [&](Count count) {
    return scenario.must_be_buildable || planes.is_any()
               ? LinkRate(model.hardware, count).objection(*model.catalogue)
               : "";
  };
  const auto unreachable = [&](Count count) { return rails_objection(model.hardware, count); };
  std::vector<Copies> all;
  for (const Count count : usable_values(planes, copy_parameters()[0].parameter, unoffered)) {
    for (const Count rails :
         usable_values(family.copy_ranges[1], copy_parameters()[1].parameter, unreachable))
      all.push_back({count, rails});
  }
  return all;
}

}  // namespace topofront
