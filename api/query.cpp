#include "api/query.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "api/internal/call.hpp"
#include "api/internal/setting_list.hpp"
#include "api/internal/states.hpp"
#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"
#include "search/scenario/constraint_file.hpp"
#include "search/scenario/scenario_builder.hpp"

namespace topofront::api {
namespace {

void add_range(ScenarioBuilder& builder, const Registry& registry, const Question::ParameterRange& range) {
  const auto make = [words = range.values](const Parameter& parameter) {
    return Range::parse(parameter, words);
  };
  if (const size_t dot = range.name.find('.'); dot != std::string::npos) {
    const Family& family = registry.at(range.name.substr(0, dot));
    if (!builder.read_files_with(family, range.name.substr(dot + 1), [&] { return join(range.values, ","); }))
      builder.range(family, range.name.substr(dot + 1), make, {});
  } else {
    builder.shared_range(range.name, make, {});
  }
}

Scenario scenario_of(const detail::ContextState& context, const Question& question) {
  ScenarioBuilder builder(context.registry, context.settings.memory->total(), {}, to_utf8(question.name));
  for (const auto& [name, min, max] : question.constraints) {
    const Metric& metric = metric_named(name);
    if (!min && !max)
      throw InputError(fmt::format("{} needs a min, a max or both; give one, or leave it out", name));
    if (min) builder.bound(metric, false, min->exact());
    if (max) builder.bound(metric, true, max->exact());
  }
  for (const std::string& name : question.minimize) builder.objective(name, false);
  for (const std::string& name : question.maximize) builder.objective(name, true);
  for (const std::string& name : question.families) builder.family(context.registry.at(name));
  for (const Question::ParameterRange& range : question.parameters)
    add_range(builder, context.registry, range);
  for (const std::string& name : question.metrics) builder.report(name);
  for (auto& [setting, value] : detail::parse_settings(question.settings, context.registry))
    builder.set(*setting, std::move(value), {});
  builder.baseline(question.baseline, {});
  builder.tolerance(question.tolerance.exact());
  return builder.finish();
}

Overrides overrides_of(const Model& model, const Comparison& comparison) {
  Overrides given{.baseline = comparison.baseline};
  if (comparison.tolerance) given.tolerance = comparison.tolerance->exact();
  for (const auto& [setting, change] : model.state().changes) {
    if (setting->group == &kWorkloadGroup)
      throw InputError(
          "a workload cannot be overridden, as it also sets the least endpoints; give it in the file");
    given.settings.push_back(change);
  }
  return given;
}

detail::QueryState overridden(const Context& context, Scenario scenario, const Model& overrides) {
  scenario.files.insert(scenario.files.end(), overrides.files().begin(), overrides.files().end());
  return {context.state(), std::move(scenario)};
}

}  // namespace

Query::Query(detail::QueryState state) {
  std::error_code unknown;
  for (size_t i = state.sources.size(); i < state.scenario.files.size(); ++i)
    state.sources.push_back(std::filesystem::absolute(state.scenario.files[i], unknown));
  state_ = detail::share(std::move(state));
}

Query::Query(const Context& context, const Question& question)
    : Query(detail::QueryState{context.state(), scenario_of(*context.state(), question)}) {}

std::vector<Query> Query::read(const Context& context, const std::string& path, const Model& overrides,
                               const Comparison& comparison) {
  const detail::ContextState& state = *context.state();
  std::vector<Query> queries;
  for (Scenario& scenario : read_scenarios(path, state.registry, state.settings.memory->total(),
                                           overrides_of(overrides, comparison)))
    queries.push_back(Query(overridden(context, std::move(scenario), overrides)));
  return queries;
}

Query Query::parse(const Context& context, const std::string& toml) { return parse(context, toml, {}); }

Query Query::parse(const Context& context, const std::string& toml, const Model& overrides,
                   const Comparison& comparison) {
  const detail::ContextState& state = *context.state();
  Scenario scenario =
      parse_constraint_file(decode_text("constraints", toml), state.registry, state.settings.memory->total(),
                            overrides_of(overrides, comparison));
  return Query(overridden(context, std::move(scenario), overrides));
}

const std::string& Query::name() const { return state_->scenario.name; }

Query Query::with_name(const std::string& name) const {
  detail::QueryState named = *state_;
  named.scenario.name = to_utf8(name);
  return Query(std::move(named));
}

const std::vector<std::string>& Query::files() const { return state_->scenario.files; }

Model Query::model() const {
  return Model(
      detail::ModelState{.model = state_->scenario.model_for_one_design(), .files = state_->sources});
}

Notes Query::notes() const { return detail::input_notes(state_->scenario); }

}  // namespace topofront::api
