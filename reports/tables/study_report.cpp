#include "reports/tables/study_report.hpp"

#include <nlohmann/json.hpp>

#include "reports/embedded.hpp"
#include "reports/tables/design_table.hpp"

namespace topofront {

FrontReport study_report(const Study& study) {
  DesignReport front{.metrics = study.metrics,
                     .families = study.families,
                     .extra_parameters = study.extra_parameters,
                     .with_scenario = !study.parts[0].name.empty(),
                     .with_incomplete = study.is_incomplete()};
  for (const Study::Part& part : study.parts) {
    for (const Objective& objective : part.objectives) front.emphasized.push_back(objective.metric);
  }
  DesignReport all = front;
  all.with_on_front = true;
  for (const Study::Part& part : study.parts) {
    for (const Row& row : part.result.rows) {
      all.lines.push_back({&row, part.name, part.result.is_incomplete});
      if (row.on_front) front.lines.push_back(all.lines.back());
    }
  }
  FrontReport report{study.title, design_table(std::move(front)), {}, study.about};
  for (const DesignReport::Line& line : all.lines) {
    if (study.has_all || line.row->on_front) report.shapes.push_back(&line.row->design.shape);
  }
  if (study.has_all) report.feasible = design_table(std::move(all));
  for (const Objective& objective : study.parts[0].objectives)
    report.objectives.emplace_back(objective.metric->name);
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
    Ordered part = {{"name", scenarios[i].name},
                    {"seconds", record.scenario_seconds[i]},
                    {"incomplete", study.parts[i].result.is_incomplete}};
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
