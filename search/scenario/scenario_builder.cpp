#include "search/scenario/scenario_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

InputSource beside(const std::string& file, const std::string& text) {
  InputSource source = InputSource::parse(text, std::filesystem::path(file).parent_path());
  source.path = std::filesystem::path(source.path).lexically_normal();
  return source;
}

Range relative_to(const std::string& file, const Parameter& parameter, const Range& range) {
  std::vector<std::string> paths;
  for (const Argument& item : range.items()) paths.push_back(beside(file, item.text()).str());
  return Range::parse(parameter, paths);
}

/// Values in a range that a family cannot build are skipped, but values named alone must work.
void check_singles(const Selection& selection) {
  Arguments singles;
  for (const Range& range : selection.ranges) singles.push_back(range.single());
  if (const std::string objection = selection.family->objection(singles); !objection.empty()) {
    throw InputError(fmt::format("{}: {}", selection.family->name(), objection));
  }
}

}  // namespace

Rational parse_tolerance(std::string_view text) {
  if (const auto share = parse_share(trim(text))) return *share;
  throw InputError(fmt::format("tolerance must be a share such as \"2%\" or 0.02, not {}", quote(text)));
}

std::vector<std::string> parameter_names(const Registry& registry) {
  std::vector<std::string> names = {"p"};
  for (const auto& [parameter, field] : copy_parameters()) names.push_back(parameter.name);
  for (const auto& family : registry.families()) {
    for (const Parameter& parameter : family->info().parameters) {
      if (std::find(names.begin(), names.end(), parameter.name) == names.end())
        names.push_back(parameter.name);
    }
  }
  return names;
}

ScenarioBuilder::ScenarioBuilder(const Registry& registry, Count memory, Location where, std::string name,
                                 Overrides overrides)
    : registry_(registry), memory_(memory), overrides_(std::move(overrides)) {
  scenario_.name = std::move(name);
  scenario_.where = std::move(where);
}

void ScenarioBuilder::check_version(Count version) {
  if (version <= kScenarioFormat) return;
  throw InputError(
      fmt::format("this file has format version {}, and this topofront reads up to {}; upgrade topofront",
                  version, kScenarioFormat));
}

void ScenarioBuilder::bound(const Metric& metric, bool is_max, const Rational& value) {
  const std::string what = fmt::format("the {} of {}", is_max ? "max" : "min", metric.name);
  if (value < 0) throw InputError(fmt::format("{} is negative ({}); use 0 or more", what, value.str()));
  if (metric.is_count && !value.is_integer())
    throw InputError(fmt::format("{} is {}, but it is a count; use a whole number", what, value.str()));
  Constraint* found = &scenario_.constraint_for(metric);
  std::optional<Rational>& end = is_max ? found->max : found->min;
  if (end) throw InputError(fmt::format("{} is given twice; remove one", what));
  end = value;
  if (found->min && found->max && *found->min > *found->max) {
    throw InputError(fmt::format("{}: min {} is above max {}; swap them, or correct one", metric.name,
                                 found->min->str(), found->max->str()));
  }
}

void ScenarioBuilder::objective(std::string_view metric, bool maximize) {
  const Metric& named = metric_named(metric);
  for (const Objective& objective : scenario_.objectives) {
    if (objective.metric != &named) continue;
    if (objective.maximize == maximize) return;
    throw InputError(fmt::format("{} is both minimized and maximized; keep one", named.name));
  }
  scenario_.objectives.push_back({&named, maximize});
}

void ScenarioBuilder::report(std::string_view metric) {
  scenario_.report_metrics.push_back(&metric_named(metric));
}

void ScenarioBuilder::tolerance(const Rational& share) {
  if (share < 0 || share >= 1)
    throw InputError(fmt::format(
        "the tolerance is {}%, but it must be from 0 to below 100%; write two per cent as \"2%\" or 0.02",
        (share * 100).str()));
  scenario_.tolerance = share;
}

void ScenarioBuilder::baseline(std::string_view text, const Location& where) {
  baseline_text_ = trim(text);
  baseline_where_ = where;
}

void ScenarioBuilder::set(const ModelSetting& setting, SettingValue value, const Location& where) {
  if (setting.kind == ModelSetting::Kind::path) {
    const InputSource source = beside(scenario_.where.file, value.text);
    scenario_.files.push_back(source.path);
    value.text = source.str();
  }
  if (setting.group == &kWorkloadGroup && scenario_.model.workload.source.empty()) workload_where_ = where;
  if (setting.group == &kHardwareGroup && !hardware_where_) hardware_where_ = where;
  if (setting.group == &kPriceGroup) scaled_parts_.emplace_back(identifier(value.name), where);
  setting.read(value, registry_)(scenario_.model);
}

void ScenarioBuilder::family(const Family& family) { named_.push_back(&family); }

Searched& ScenarioBuilder::selection_of(const Family& family) {
  return selections_.try_emplace(&family, family).first->second;
}

Range* ScenarioBuilder::range_named(Searched& selection, std::string_view parameter) {
  if (same_name(parameter, "p")) return &selection.p;
  if (const auto copy = find_copy_parameter(*selection.family, parameter))
    return &selection.copy_ranges[*copy];
  const auto index = find_parameter(*selection.family, parameter);
  return index ? &selection.ranges[*index] : nullptr;
}

void ScenarioBuilder::set_range(Searched& selection, std::string_view parameter, const RangeMaker& make,
                                const Location& where) {
  const auto index = find_parameter(*selection.family, parameter);
  const auto copy = find_copy_parameter(*selection.family, parameter);
  const Parameter spec = index ? selection.family->info().parameters[*index]
                               : (copy ? copy_parameters()[*copy].parameter : endpoints_parameter());
  const Range range = make(spec);
  *range_named(selection, parameter) =
      spec.kind == Parameter::Kind::path ? relative_to(where.file, spec, range) : range;
  check_singles(selection);
}

void ScenarioBuilder::range(const Family& family, std::string_view parameter, const RangeMaker& make,
                            const Location& where) {
  const Range* known = range_named(selection_of(family), parameter);
  if (known == nullptr) throw InputError(unknown_parameter(family, parameter));
  if (known->is_set())
    throw InputError(fmt::format("{}.{} is given twice; remove one", family.name(), parameter));
  set_range(selection_of(family), parameter, make, where);
}

void ScenarioBuilder::shared_range(std::string_view parameter, RangeMaker make, const Location& where) {
  const auto& families = registry_.families();
  if (!same_name(parameter, "p") && std::none_of(families.begin(), families.end(), [&](const auto& f) {
        return find_parameter(*f, parameter) || find_copy_parameter(*f, parameter);
      })) {
    throw InputError(unknown_name("parameter", parameter, parameter_names(registry_)));
  }
  if (std::any_of(shared_.begin(), shared_.end(),
                  [&](const SharedRange& other) { return same_name(other.parameter, parameter); })) {
    throw InputError(fmt::format("{} is given twice; remove one", parameter));
  }
  shared_.push_back({std::string(parameter), std::move(make), where});
}

bool ScenarioBuilder::read_files_with(const Family& family, std::string_view key,
                                      const std::function<std::string()>& value) {
  const ReadOption* option = family.name() == kFileFamily ? find_read_option(key) : nullptr;
  if (option != nullptr && (overrides_.reading.*option->field).empty())
    overrides_.reading.*option->field = trim(value());
  return option != nullptr;
}

InventionSettings& ScenarioBuilder::invention(const Location& where) {
  if (!scenario_.invention) scenario_.invention = {{}, Searched(registry_.at("jellyfish")), where};
  return scenario_.invention->settings;
}

bool ScenarioBuilder::invention_range(std::string_view key, const std::function<RangeMaker()>& make,
                                      const Location& where) {
  invention(where);
  if (std::ranges::count(InventionSettings::kRanges, key) == 0) return false;
  set_range(scenario_.invention->stand_in, key, make(), where);
  return true;
}

}  // namespace topofront
