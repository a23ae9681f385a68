#include "api/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/internal/setting_list.hpp"
#include "api/internal/states.hpp"
#include "api/internal/traffic_source.hpp"
#include "engine/io/input_source.hpp"
#include "search/scenario/constraint_file.hpp"

namespace topofront::api {

Model::Model() : state_(detail::share(detail::ModelState{})) {}

Model::Model(const Context& context, const SettingList& settings)
    : Model(context, settings, detail::ModelState{}) {}

Model::Model(detail::ModelState state) : state_(detail::share(std::move(state))) {}

Model::Model(const Context& context, const Model& base, const SettingList& settings)
    : Model(context, settings, base.state()) {}

Model Model::of_plan(const Context& context, const std::string& path, const SettingList& settings) {
  const detail::ContextState& state = *context.state();
  std::vector<Scenario> scenarios = read_scenarios(path, state.registry, state.settings.memory->total());
  for (Scenario& scenario : scenarios) {
    scenario.model = scenario.model_for_one_design();
    const auto differs = [&](const SettingGroup* group) {
      return cache_key(*group, scenario.model) != cache_key(*group, scenarios[0].model);
    };
    if (std::ranges::any_of(kSettingGroups, differs))
      throw InputError(scenario.where,
                       "this scenario has other settings than the first, so they are not one plan; give "
                       "--plan a file with only the row that you mean");
  }
  return {context, settings, {.model = scenarios[0].model, .files = scenarios[0].files}};
}

Model::Model(const Context& context, const SettingList& settings, detail::ModelState made) {
  const Registry& registry = context.state()->registry;
  for (const auto& [setting, value] : detail::parse_settings(settings, registry)) {
    made.changes.emplace_back(setting, setting->read(value, registry)).second(made.model);
    if (setting->kind == ModelSetting::Kind::path) made.files.push_back(InputSource::parse(value.text).path);
    if (setting->key == "traffic" && value.text.empty())
      throw InputError(fmt::format("{} is empty; give a file or a pattern", value.name));
  }
  detail::Call call(context.state());
  for (const std::string& note : made.model.catalogue->notes)
    call.tell({Note::Level::note, Note::Topic::input, note});
  if (WorkloadSettings& workload = made.model.workload; !workload.source.empty()) {
    Traffic traffic = read_traffic(call, workload.source, workload.ignores_weights, {});
    made.files.insert(made.files.end(), traffic.files.begin(), traffic.files.end());
    workload.loaded = std::make_shared<const Workload>(std::move(traffic));
  }
  made.notes = call.take_notes();
  state_ = detail::share(std::move(made));
}

const std::vector<std::string>& Model::files() const { return state_->files; }

const Notes& Model::notes() const { return state_->notes; }

std::vector<SettingFlag> setting_flags() {
  std::vector<SettingFlag> flags;
  for (const ModelSetting& setting : model_settings()) {
    const SettingGroup& group = *setting.group;
    const std::string section(group.section);
    const std::string flag = detail::flag_of(setting);
    if (!setting.shares_flag()) {
      flags.push_back({section, flag, std::string(setting.value_name), std::string(setting.help)});
      continue;
    }
    auto shared = std::ranges::find(flags, flag, &SettingFlag::flag);
    if (shared == flags.end())
      shared = flags.insert(shared, {section, flag, std::string(group.value_name),
                                     fmt::format("{}; may be repeated", group.help), true});
    shared->help += fmt::format("\n  {}: {}", setting.key.empty() ? "X" : setting.key, setting.help);
  }
  return flags;
}

}  // namespace topofront::api
