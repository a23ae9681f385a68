#include "reports/tables/study_report.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "reports/embedded.hpp"
#include "reports/tables/study_lines.hpp"

namespace topofront {

namespace {

Asked asked_in(const Study::Part& part, const std::vector<const Metric*>& columns) {
  Asked asked{part.name,
              part.model ? Vocabulary::of(*part.model) : Vocabulary{},
              {},
              part.objectives,
              part.constraints};
  const auto lead = asked.objectives.begin() + static_cast<Count>(lead_objective(part.objectives));
  std::rotate(asked.objectives.begin(), lead, lead + 1);
  for (const Objective& objective : asked.objectives) asked.leading.push_back(objective.metric);
  // What a constraint holds of bandwidth says more than the size, which is much alike in all rows.
  std::vector<Constraint> constraints = part.constraints;
  std::ranges::stable_sort(constraints, {},
                           [](const Constraint& one) { return one.metric->always_reported; });
  for (const Constraint& constraint : constraints) {
    if (std::ranges::count(asked.leading, constraint.metric) == 0) asked.leading.push_back(constraint.metric);
  }
  if (part.model && any_is_priced(columns)) asked.prices = price_source(*part.model);
  return asked;
}

Table table_of(const Study& study, const Listed& listed) {
  DesignReport report = design_report(study);
  report.with_on_front = study.has_baseline() || listed.feasible || listed.by_family;
  report.with_reasons = listed.by_family;
  for (const Study::Part& part : study.parts) {
    std::vector<DesignReport::Line> lines = study_lines(part, listed);
    if (report.with_reasons) find_dominators(part, lines);
    report.lines.insert(report.lines.end(), lines.begin(), lines.end());
  }
  return design_table(std::move(report));
}

}  // namespace

DesignReport design_report(const Study& study) {
  DesignReport report{.metrics = study.metrics,
                      .families = study.families,
                      .extra_parameters = study.extra_parameters,
                      .with_scenario = !study.parts[0].name.empty(),
                      .with_incomplete = study.is_incomplete()};
  for (const Study::Part& part : study.parts) {
    for (const Objective& objective : part.objectives) {
      report.emphasized.push_back(objective.metric);
      if (study.has_baseline() && std::ranges::count(report.compared, objective.metric) == 0)
        report.compared.push_back(objective.metric);
    }
  }
  return report;
}

FrontReport study_report(const Study& study) {
  FrontReport report{.title = study.title, .front = table_of(study, {}), .about = study.about};
  if (study.has_all) report.feasible = table_of(study, {.feasible = true});
  if (study.has_by_family) report.by_family = table_of(study, {.by_family = true, .front = false});
  for (const Study::Part& part : study.parts) report.asked.push_back(asked_in(part, study.metrics));
  return report;
}

void write_run_summary(const Study& study, const std::vector<Scenario>& scenarios, const RunRecord& record,
                       std::ostream& out) {
  using Ordered = nlohmann::ordered_json;
  Ordered summary = {{"format_version", 1},
                     {"version", std::string(program_version())},
                     {"started", record.started},
                     {"seconds", record.seconds},
                     {"threads", record.threads},
                     {"seed", record.seed},
                     {"shard", {{"index", study.shard.index}, {"count", study.shard.count}}},
                     {"fingerprint", study.fingerprint},
                     {"incomplete", study.is_incomplete()},
                     {"inputs", record.inputs},
                     {"cache", {{"reused", record.cache_reused}, {"stored", record.cache_stored}}}};
  for (size_t i = 0; i < scenarios.size(); ++i) {
    const Statistics& statistics = study.parts[i].result.statistics;
    Ordered part = {
        {"name", scenarios[i].name},
        {"seconds", record.scenario_seconds[i]},
        {"incomplete", study.parts[i].result.is_incomplete},
        {"hidden_by_tolerance", std::ranges::count(study.parts[i].result.rows, true, &Row::is_thinned)}};
    for (size_t stage = 0; stage < kStages; ++stage)
      part["stages"][std::string(stage_name(static_cast<Stage>(stage)))] = statistics.reached[stage];
    for (size_t family = 0; family < statistics.families.size(); ++family) {
      const Tally& tally = statistics.families[family];
      part["families"][scenarios[i].selections[family].family->name()] = {
          {"considered", tally.considered()}, {"rejected", tally.rejected},
          {"pruned", tally.pruned},           {"feasible", tally.feasible},
          {"on_front", tally.on_front},       {"ranges_ruled_out", tally.ranges}};
    }
    summary["scenarios"].push_back(part);
  }
  out << summary.dump(2, ' ', false, Ordered::error_handler_t::replace) << '\n';
}

}  // namespace topofront
