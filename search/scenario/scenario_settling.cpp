// ScenarioBuilder::finish(): what can only be settled once all of a scenario's statements are known.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "engine/base/text.hpp"
#include "engine/design/family_traits.hpp"
#include "engine/flow/readers/traffic_file.hpp"
#include "engine/hardware/price_scales.hpp"
#include "search/scenario/scenario_builder.hpp"
#include "search/scenario/sections.hpp"

namespace topofront {
namespace {

constexpr Count kMostForDefaultThroughput = 100'000;

}  // namespace

void ScenarioBuilder::read_baseline() {
  const std::string_view text = baseline_text_;
  const size_t colon = std::min(text.find(':'), text.size());
  const Family* family = registry_.find(trim(text.substr(0, colon)));
  if (family == nullptr && colon == text.size()) {
    std::vector<std::string> names;
    for (const auto& known : registry_.families()) names.push_back(known->name());
    const std::optional<std::string> meant = nearest_name(text, names);
    throw InputError(
        fmt::format("the baseline {} is no design; write one such as fattree:k=64,levels=3, a family such as "
                    "{} for its best design, or file:PATH for a network that you have",
                    quote(text), meant.value_or("fattree")));
  }
  if (colon == text.size() && !takes_path(*family) && !family->info().parameters.empty()) {
    scenario_.baseline = Searched(*family);
    return;
  }
  std::string name(text);
  if (family != nullptr && takes_path(*family) && colon < text.size()) {
    const std::string path =
        std::filesystem::path(baseline_where_.file).parent_path() / trim(text.substr(colon + 1));
    name = fmt::format("{}:{}", family->name(), path);
    for (const ReadOption& option : kReadOptions) {
      if (const std::string& given = overrides_.reading.*option.field;
          family->name() == kFileFamily && !given.empty() &&
          (InputSource::parse(path).options.*option.field).empty())
        name += fmt::format(",{}={}", option.key, given);
    }
  }
  const Design design = parse_design(registry_, name);
  if (takes_path(*design.shape.family))
    scenario_.files.push_back(InputSource::parse(design.shape.arguments[0].text()).path);
  for (const std::string& remark : design.shape.build()->notes())
    scenario_.notes.push_back({fmt::format("{}: {}", design.shape.name(), remark)});
  scenario_.baseline = design;
}

void ScenarioBuilder::load_workload() {
  WorkloadSettings& workload = scenario_.model.workload;
  if (workload.source.empty()) throw InputError("the workload has no traffic; add traffic = \"app.mtx\"");
  Traffic traffic = load_traffic(workload.source, workload.ignores_weights, memory_, {},
                                 std::filesystem::path(scenario_.where.file).parent_path());
  scenario_.files.insert(scenario_.files.end(), traffic.files.begin(), traffic.files.end());
  for (const std::string& note : traffic.notes)
    scenario_.notes.push_back({fmt::format("{}: {}", workload.source, note)});
  const auto is_congestion = [](const Metric* metric) { return metric->measures == Measures::congestion; };
  if (!workload.objective && std::ranges::any_of(scenario_.tested_metrics(), is_congestion))
    workload.objective = MapObjective::congestion;
  // Every rank needs an endpoint.
  const Metric& endpoints = metric_named("endpoints");
  for (Constraint& constraint : scenario_.constraints) {
    if (constraint.metric != &endpoints) continue;
    if (constraint.max && *constraint.max < traffic.ranks)
      throw InputError(fmt::format("the workload has {}, more than the max of endpoints; raise that",
                                   counted(traffic.ranks, "rank")));
    constraint.min = std::max<Rational>(constraint.min.value_or(0), traffic.ranks);
  }
  if (scenario_.constraint_on("endpoints") == nullptr) bound(endpoints, false, traffic.ranks);
  workload.loaded = std::make_shared<const Workload>(std::move(traffic));
}

void ScenarioBuilder::choose_objectives() {
  const auto has_least = [&](std::string_view metric) {
    const Constraint* constraint = scenario_.constraint_on(metric);
    return constraint != nullptr && constraint->min;
  };
  if (has_least("endpoints")) {
    for (const char* metric : {"nodes", "links", "mean_path"}) objective(metric, false);
    // The families' default p gives them very different bandwidth, so on those three alone the most
    // starved designs would hide all others. Throughput needs graphs, hence the limit on size.
    if (named_.empty() && scenario_.envelope().endpoints.max <= kMostForDefaultThroughput) {
      objective("diameter", false);
      objective("throughput", true);
    }
  } else if (has_least("nodes")) {
    for (const char* metric : {"degree", "diameter", "mean_path"}) objective(metric, false);
  } else {
    objective("nodes", true);
    for (const char* metric : {"degree", "diameter"}) objective(metric, false);
  }
  scenario_.notes.push_back(
      {fmt::format("no objectives are given, so this run will {}", describe(scenario_.objectives))});
}

void ScenarioBuilder::warn_of_free_p() {
  const auto& s = scenario_;
  const bool p_is_free = std::any_of(s.selections.begin(), s.selections.end(), [](const Selection& one) {
    return one.p.is_set() && !one.p.single().is_set();
  });
  const bool bounded = std::any_of(s.constraints.begin(), s.constraints.end(), [&](const Constraint& c) {
    return (c.min && c.metric->measures == Measures::bandwidth) ||
           (c.max && c.metric->measures == Measures::congestion);
  });
  const bool rewarded = std::any_of(s.objectives.begin(), s.objectives.end(), [&](const Objective& o) {
    return o.metric->measures == (o.maximize ? Measures::bandwidth : Measures::congestion);
  });
  if (p_is_free && !bounded && !rewarded) {
    const Remark warning{
        .text =
            "p is free and nothing bounds or rewards bandwidth, so the most oversubscribed designs will "
            "win; add a min on throughput_optimal or bisection_ratio, or fix p",
        .warns = true};
    scenario_.notes.push_back(warning);
  }
}

void ScenarioBuilder::warn_of_long_paths() {
  const auto is_distance = [](const Metric* metric) { return metric->measures == Measures::distance; };
  if (std::ranges::any_of(scenario_.tested_metrics(), is_distance)) return;
  for (const Objective& aim : scenario_.objectives) {
    if (!aim.maximize || !aim.metric->grows_with_distance) continue;
    scenario_.notes.push_back(
        {.text = fmt::format("{} grows with distance, so the designs with the longest paths will win; add a "
                             "max on diameter, or maximize disjoint_paths instead",
                             aim.metric->name),
         .warns = true});
  }
}

void ScenarioBuilder::take_paths(Selection& selection) {
  std::vector<std::string> paths;
  for (const Argument& path : selection.ranges[0].items()) {
    InputSource source = InputSource::parse(path.text());
    if (selection.family->name() == kFileFamily) source.options.fill_from(overrides_.reading);
    scenario_.files.push_back(source.path);
    paths.push_back(source.str());
  }
  selection.ranges[0] = Range::parse(selection.family->info().parameters[0], paths);
}

void ScenarioBuilder::select_families() {
  std::vector<const Family*> families;
  for (const auto& family : registry_.families()) {
    if (named_.empty() || std::ranges::count(named_, family.get()) > 0) families.push_back(family.get());
  }
  const Searched* rival = scenario_.baseline ? std::get_if<Searched>(&*scenario_.baseline) : nullptr;
  for (const SharedRange& shared : shared_) {
    const bool is_used = share_range(shared, families);
    const bool is_rivals = rival != nullptr && std::ranges::count(families, rival->family) == 0 &&
                           share_range(shared, {rival->family});
    if (!is_used && !is_rivals)
      scenario_.notes.push_back(
          {fmt::format("no searched family has the parameter {}, so it has no effect", shared.parameter)});
  }
  for (const Family* family : families) {
    const Hardware& hardware = scenario_.model.hardware;
    if (named_.empty() && traits_of(*family).needs_hardware && !hardware.endpoint_gbps && !hardware.populate)
      continue;
    Searched& selection = selection_of(*family);
    if (!takes_path(*family) || selection.ranges[0].is_set()) {
      if (takes_path(*family)) take_paths(selection);
      scenario_.selections.push_back(selection);
    } else if (!named_.empty()) {
      throw InputError(
          scenario_.where,
          fmt::format("family {} has no files to read; add paths = [\"network.edges\"]", family->name()));
    }
  }
}

void ScenarioBuilder::ask_for_populate() {
  const Count populate = *scenario_.model.hardware.populate;
  const Metric& endpoints = metric_named("endpoints");
  if (scenario_.constraint_on("endpoints") == nullptr) bound(endpoints, false, populate);
  Constraint& asked = *std::ranges::find(scenario_.constraints, &endpoints, &Constraint::metric);
  if (!asked.holds({populate}))
    throw InputError(fmt::format("populate installs {}, but the question needs {}; change one of the two",
                                 counted(populate, "endpoint"), asked.str()));
  asked.min = populate;
}

void ScenarioBuilder::settle_copies() {
  for (const Metric* metric : scenario_.named_metrics()) {
    if (!metric->needs_rate || scenario_.model.hardware.endpoint_gbps) continue;
    const std::string lack =
        fmt::format("{} needs the endpoints' rate; set endpoint_gbps under [hardware]", metric->name);
    if (std::ranges::count(scenario_.tested_metrics(), metric) > 0) throw InputError(lack);
    scenario_.notes.push_back({lack});
  }
  for (Searched& selection : scenario_.selections) selection.copies = copies_of(selection, scenario_);
  for (Searched& selection : scenario_.selections) {
    const std::string_view twin = traits_of(*selection.family).twin;
    for (const Searched& other : scenario_.selections) {
      if (other.family->name() == twin && other.p.str() == selection.p.str() &&
          other.copies == selection.copies && std::ranges::none_of(selection.ranges, &Range::is_set))
        selection.twin = static_cast<const Selection&>(other);
    }
  }
}

void ScenarioBuilder::settle_baseline() {
  if (Searched* family = std::get_if<Searched>(&*scenario_.baseline)) {
    *family = selection_of(*family->family);
    family->copies = copies_of(*family, scenario_);
    return;
  }
  const Design& design = std::get<Design>(*scenario_.baseline);
  if (const std::string why = rails_objection(scenario_.model.hardware, design.copies.rails); !why.empty())
    throw InputError(fmt::format("the baseline {}: {}", design.name(), why));
}

void ScenarioBuilder::settle_invention() {
  auto& [settings, stand_in, where, outcome] = *scenario_.invention;
  if (settings.folder.empty())
    throw InputError("the invented graphs need a folder; add keep = \"wirings\" under [optimize]");
  for (const SharedRange& shared : shared_) {
    const Range* own =
        same_name(shared.parameter, "seed") ? nullptr : range_named(stand_in, shared.parameter);
    if (own != nullptr && !own->is_set()) set_range(stand_in, shared.parameter, shared.make, shared.where);
  }
  stand_in.copies = copies_of(stand_in, scenario_);
}

Scenario ScenarioBuilder::finish() {
  if (overrides_.tolerance) tolerance(*overrides_.tolerance);
  if (overrides_.baseline) baseline(*overrides_.baseline, {});
  if (!baseline_text_.empty()) located(baseline_where_, [&] { read_baseline(); });
  for (const std::string& note : scenario_.model.catalogue->notes) scenario_.notes.push_back({note});
  for (const ModelChange& change : overrides_.settings) change(scenario_.model);
  for (const auto& scaled : scaled_parts_)
    located(scaled.second, [&] { check_price_scale(*scenario_.model.catalogue, scaled.first); });
  select_families();
  if (workload_where_) located(*workload_where_, [&] { load_workload(); });
  located(scenario_.where, [&] { require_workload(scenario_.named_metrics(), scenario_.model); });
  const Location& hardware_where = hardware_where_ ? *hardware_where_ : scenario_.where;
  located(hardware_where, [&] {
    check_model(scenario_.model);
    if (scenario_.model.hardware.populate) ask_for_populate();
  });
  if (scenario_.objectives.empty()) choose_objectives();
  warn_of_long_paths();
  warn_of_free_p();
  scenario_.must_be_buildable =
      !scenario_.model.catalogue->is_built_in || any_is_priced(scenario_.tested_metrics());
  located(hardware_where, [&] { settle_copies(); });
  settle_unasked_families();
  if (scenario_.baseline) located(baseline_where_, [&] { settle_baseline(); });
  if (scenario_.invention) located(scenario_.invention->where, [&] { settle_invention(); });
  return scenario_;
}

}  // namespace topofront
