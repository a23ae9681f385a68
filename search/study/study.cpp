#include "search/study/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "engine/base/digest.hpp"
#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"
#include "search/study/question_key.hpp"

namespace topofront {
namespace {

void describe_question(Study& study, const Scenario& scenario) {
  if (!scenario.name.empty()) study.about.emplace_back("scenario", scenario.name);
  if (scenario.must_be_buildable) study.about.emplace_back("constraint", kBuildableText);
  for (const Constraint& constraint : scenario.constraints)
    study.about.emplace_back("constraint", constraint.str());
  study.about.emplace_back("objectives", describe(scenario.objectives));
  std::vector<std::string> families;
  for (const Selection& selection : scenario.selections) families.push_back(selection.family->name());
  study.about.emplace_back("families", join(families, ", "));
  for (const auto& [name, capacity] : scenario.model.capacities)
    study.about.emplace_back("capacity", fmt::format("{} = {}", name, capacity.str()));
  if (any_is_priced(scenario.columns()) && scenario.model.catalogue->is_built_in)
    study.about.emplace_back("prices", "built in: 2014 dollars, fit for ranking only");
}

}  // namespace

Study plan_study(const std::string& path, const std::vector<Scenario>& scenarios, const Registry& registry,
                 const Settings& settings, const SearchOptions& options) {
  const std::string file = to_utf8(std::filesystem::path(path).filename());
  Study study{file.empty() ? "Pareto front" : "Pareto front of " + file, "", options.shard, options.keep_all};
  std::vector<const Metric*> named;
  for (const Scenario& scenario : scenarios) {
    for (const Metric* metric : scenario.named_metrics()) named.push_back(metric);
  }
  study.metrics = metric_columns(named);
  for (const auto& family : registry.families()) {
    const auto searches_it = [&](const Scenario& scenario) {
      return std::any_of(scenario.selections.begin(), scenario.selections.end(),
                         [&](const Selection& s) { return s.family == family.get(); });
    };
    if (std::any_of(scenarios.begin(), scenarios.end(), searches_it)) study.families.push_back(family.get());
  }
  for (const Scenario& scenario : scenarios) {
    study.parts.push_back(
        {scenario.name, scenario.objectives, scenario.tested_metrics(), {}, scenario.heuristic_floors()});
    describe_question(study, scenario);
    study.fingerprint = digest(fmt::format("{}\n{}\n{}", study.fingerprint, scenario.name,
                                           question_key(scenario, settings, options.keep_all)));
  }
  return study;
}

bool Study::is_incomplete() const {
  return std::any_of(parts.begin(), parts.end(), [](const Part& part) { return part.result.is_incomplete; });
}

}  // namespace topofront
