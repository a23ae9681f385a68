#include "engine/analysis/model_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/best_routing.hpp"
#include "engine/base/option_values.hpp"
#include "engine/base/text.hpp"
#include "engine/hardware/catalogue_file.hpp"
#include "engine/hardware/price_scales.hpp"

namespace topofront {
namespace {

using Kind = ModelSetting::Kind;

constexpr Count kMaxEffort = 1000;
ModelChange read_capacity(const SettingValue& value, const Registry& registry) {
  CapacityTable given;
  set_capacity(given, registry, value.name, value.number);
  return [entry = *given.begin()](Model& model) { model.capacities[entry.first] = entry.second; };
}

std::string capacity_key(const Model& model) {
  std::string text;
  for (const auto& [name, capacity] : model.capacities)
    text += fmt::format("; {}={}", name, capacity.fraction());
  return text;
}

/// The field holds the user's number times `scale`, which must be whole, and at least `least`.
ModelSetting floor_setting(std::string_view key, Count FloorSettings::*field, Count scale, Count least,
                           std::string_view allowed, std::string_view help) {
  const auto read = [=](const SettingValue& value, const Registry& /*registry*/) -> ModelChange {
    const Rational units = value.number * scale;
    if (!units.is_integer() || units < least || units > 1'000'000)
      throw InputError(fmt::format("{} is {}; it must be {}", key, value.number.str(), allowed));
    return [=](Model& model) { model.floor.*field = units.floor(); };
  };
  ModelSetting setting{&kCostGroup, key, Kind::number, help, "1", read};
  setting.key_text = [field](const Model& model) { return std::to_string(model.floor.*field); };
  setting.written = [=](const Model& model) { return Rational(model.floor.*field, scale).str(); };
  return setting;
}

ModelSetting floor_count(std::string_view key, Count FloorSettings::*field, std::string_view help) {
  return floor_setting(key, field, 1, 1, "a whole number from 1 to 1,000,000", help);
}

ModelSetting floor_length(std::string_view key, Count FloorSettings::*field, Count least,
                          std::string_view help) {
  return floor_setting(key, field, kMillimetres, least,
                       least == 0 ? "a length in metres, from 0 to 1000, to the millimetre"
                                  : "a length in metres, from 0.001 to 1000",
                       help);
}

ModelChange read_parts(const SettingValue& value, const Registry& /*registry*/) {
  return [catalogue = read_catalogue(value.text)](Model& model) {
    model.catalogue = with_price_scales(catalogue, model.catalogue->price_scales);
  };
}

ModelChange read_price_scale(const SettingValue& value, const Registry& /*registry*/) {
  if (value.number < 0 || value.number > kMaxPriceScale)
    throw InputError(fmt::format(
        "the price of {} is scaled by {}; give a factor from 0 to {}, such as 1.2 for a fifth more",
        quote(value.name), value.number.str(), kMaxPriceScale));
  return [name = identifier(value.name), factor = value.number](Model& model) {
    PriceScales scales = model.catalogue->price_scales;
    scales[name] = factor;
    model.catalogue = with_price_scales(model.catalogue, scales);
  };
}

std::string catalogue_key(const Model& model) {
  const bool has_watts = model.catalogue->has_any_watts();
  std::string text = fmt::format("watts={}", has_watts);
  const Catalogue& catalogue = *model.catalogue;
  for (const std::vector<Part>* parts :
       {&catalogue.switches, &catalogue.cables, &catalogue.modules, &catalogue.fibres}) {
    if (parts == &catalogue.modules && parts->empty()) break;
    text += " |";
    for (const Part& part : *parts)
      text += fmt::format(" {},{},{},{}", part.size, part.price, part.price_per_metre,
                          has_watts && !part.has_watts ? -1 : part.watts);
  }
  return text;
}

template <typename Field, typename Parse>
auto workload_reader(Field WorkloadSettings::*field, Parse parse) {
  return [=](const SettingValue& value, const Registry& /*registry*/) -> ModelChange {
    return [field, parsed = parse(value)](Model& model) { model.workload.*field = parsed; };
  };
}

bool read_truth(const SettingValue& value) { return truth_option(value.text, value.name); }

ModelChange read_flow_effort(const SettingValue& value, const Registry& /*registry*/) {
  if (value.number < 0 || value.number > kMaxEffort)
    throw InputError(
        fmt::format("the flow's effort is {}; it must be from 0 to {}", value.number.str(), kMaxEffort));
  return [effort = value.number](Model& model) { model.flow_effort = effort; };
}

ModelSetting hardware_rate(std::string_view key, std::optional<Rational> Hardware::*field,
                           std::string_view help) {
  const auto read = [=](const SettingValue& value, const Registry& /*registry*/) -> ModelChange {
    if (value.number <= 0 || value.number > 1'000'000 || !(value.number * kMegabits).is_integer())
      throw InputError(
          fmt::format("{} is {}; it must be from 0.001 to 1,000,000 Gb/s, with at most three decimals", key,
                      value.number.str()));
    return [field, gbps = value.number](Model& model) { model.hardware.*field = gbps; };
  };
  // The parts' rates count only once the endpoints have one.
  const auto key_text = [field](const Model& model) {
    std::string text = (model.hardware.*field).value_or(0).fraction();
    if (field != &Hardware::endpoint_gbps || !model.hardware.endpoint_gbps) return text;
    for (const Part* part : model.catalogue->parts()) text += fmt::format(" {}/{}", part->mbps, part->split);
    return text;
  };
  ModelSetting setting{&kHardwareGroup, key, Kind::number, help, "40", read, key_text};
  setting.written = [field](const Model& model) { return (model.hardware.*field).value_or(0).str(); };
  return setting;
}

template <typename Field>
ModelSetting hardware_count(std::string_view key, Field Hardware::*field, const Interval& allowed,
                            std::string_view example, std::string_view help) {
  const auto read = [=](const SettingValue& value, const Registry& /*registry*/) -> ModelChange {
    if (!value.number.is_integer() || !allowed.holds(value.number.floor()))
      throw InputError(fmt::format("{} is {}; it must be a whole number from {} to {}", key,
                                   value.number.str(), allowed.min, with_commas(allowed.max)));
    return [field, count = value.number.floor()](Model& model) { model.hardware.*field = count; };
  };
  const auto key_text = [field](const Model& model) {
    return std::to_string(std::optional<Count>(model.hardware.*field).value_or(0));
  };
  return {&kHardwareGroup, key, Kind::number, help, example, read, key_text};
}

std::vector<ModelSetting> hardware_settings() {
  constexpr Interval kFew{1, 1'000'000};
  constexpr Interval kMany{1, 1'000'000'000};
  const auto read_dealing = [](const SettingValue& value, const Registry& /*registry*/) -> ModelChange {
    return [is_on = read_truth(value)](Model& model) { model.hardware.rail_optimized = is_on; };
  };
  return {hardware_rate("endpoint_gbps", &Hardware::endpoint_gbps, "the rate of one endpoint, in Gb/s"),
          hardware_count("server_endpoints", &Hardware::server_endpoints, kFew, "2", "endpoints in a server"),
          hardware_count("domain_endpoints", &Hardware::domain_endpoints, kFew, "2",
                         "endpoints that a scale-up fabric joins (default: a server's)"),
          hardware_rate("domain_gbps", &Hardware::domain_gbps, "each one's rate in it"),
          {&kHardwareGroup, "rail_optimized", Kind::truth,
           "true deals a server's endpoints out over as many switches", "true", read_dealing,
           [](const Model& model) { return fmt::format("{}", model.hardware.rail_optimized); }},
          hardware_count("spare_ports", &Hardware::spare_ports, {0, kFew.max}, "2",
                         "ports kept free on each switch"),
          hardware_count("populate", &Hardware::populate, kMany, "40", "install only so many endpoints"),
          hardware_count("first_populate", &Hardware::first_populate, kMany, "40",
                         "a search holds its floors with so many too")};
}

/// The solver's version and effort count only under the routing that uses it.
std::string routing_key(const Model& model) {
  std::string key = std::to_string(static_cast<int>(model.workload.routing));
  if (model.workload.routing != Routing::optimal) return key;
  return fmt::format("{} solver={} {}", key, BestRouting::kMethod.version, model.flow_effort.fraction());
}

/// The search for low congestion has a version of its own here, so that a change to it keeps all other keys.
std::string objective_key(const Model& model) {
  return model.workload.objective == MapObjective::congestion ? "1 version=2" : "0";
}

/// For a setting that needs no part of its own, as the key holds the traffic or the prices that it shapes.
std::string keyed_by_content(const Model& /*model*/) { return ""; }

const ModelSetting& find_setting(const SettingGroup& group, std::string_view key, std::string_view noun,
                                 bool only_flagged) {
  const std::string name = identifier(key);
  std::vector<std::string> known;
  for (const ModelSetting& setting : model_settings()) {
    if (setting.group != &group || (only_flagged && !setting.shares_flag())) continue;
    if (setting.key.empty() || setting.key == name || (!name.empty() && setting.alias == name))
      return setting;
    known.emplace_back(setting.key);
  }
  throw InputError(unknown_name(noun, key, known));
}

/// New entries go last, as cache keys go by the order.
std::vector<ModelSetting> all_settings() {
  std::vector<ModelSetting> table = {
      {&kCapacityGroup, "", Kind::number, "in endpoint link rates", "2", read_capacity, capacity_key},
      floor_count("rack_endpoints", &FloorSettings::rack_endpoints, "endpoints in a rack"),
      floor_count("rack_switches", &FloorSettings::rack_switches, "switches in a rack"),
      floor_length("rack_pitch_m", &FloorSettings::rack_pitch, 1, "from a rack to the next"),
      floor_length("row_pitch_m", &FloorSettings::row_pitch, 1, "from a row to the next"),
      floor_length("slack_m", &FloorSettings::slack, 0, "added to a cable between racks"),
      floor_length("within_rack_m", &FloorSettings::within_rack, 1, "a cable that stays in its rack"),
      {&kCostGroup, "catalogue", Kind::path, "A table of switches and cables, for cost and power",
       "parts.csv", read_parts, catalogue_key, "FILE", "catalog"},
      {&kWorkloadGroup, "traffic", Kind::word, "The workload, for dilation and congestion",
       "butterfly:ranks=16",
       workload_reader(&WorkloadSettings::source, [](const SettingValue& value) { return value.text; }),
       keyed_by_content, "FILE"},
      {&kWorkloadGroup, "pattern", Kind::truth, "Give every pair that communicates weight 1", "true",
       workload_reader(&WorkloadSettings::ignores_weights, read_truth), keyed_by_content},
      {&kWorkloadGroup, "routing", Kind::word,
       "Even over all shortest paths (default), even at each hop, through a random host, or the best",
       "valiant",
       workload_reader(&WorkloadSettings::routing,
                       [](const SettingValue& value) { return routing_named(value.text); }),
       routing_key, "paths|ecmp|valiant|optimal"},
      {&kWorkloadGroup, "objective", Kind::word, "What the placement minimizes (default: dilation)",
       "congestion",
       workload_reader(&WorkloadSettings::objective,
                       [](const SettingValue& value) { return map_objective_named(value.text); }),
       objective_key, "dilation|congestion"},
      {&kWorkloadGroup, "effort", Kind::word, "How long to refine; time grows in proportion (default: 1)",
       "0",
       workload_reader(
           &WorkloadSettings::effort,
           [](const SettingValue& value) { return parse_count(value.text, value.name, 0, kMaxEffort); }),
       [](const Model& model) { return std::to_string(model.workload.effort); }, "N"},
      {&kFlowGroup, "effort", Kind::number, "scales the limit on work", "2", read_flow_effort,
       [](const Model& model) { return model.flow_effort.fraction(); }},
  };
  std::ranges::move(hardware_settings(), std::back_inserter(table));
  table.push_back({&kPriceGroup, "", Kind::number, "a factor on the catalogue's price", "1.2",
                   read_price_scale, keyed_by_content});
  return table;
}

}  // namespace

std::span<const ModelSetting> model_settings() {
  static const std::vector<ModelSetting> table = all_settings();
  return table;
}

const SettingGroup* group_named(std::string_view section) {
  const auto* found = std::ranges::find(kSettingGroups, section, &SettingGroup::section);
  return found == kSettingGroups.end() ? nullptr : *found;
}

std::string ModelSetting::column(std::string_view link_class) const {
  const std::string_view name = key.empty() ? link_class : key;
  return group->prefixes_columns ? fmt::format("{}.{}", group->section, name) : std::string(name);
}

const ModelSetting& setting_in(const SettingGroup& group, std::string_view key) {
  return find_setting(group, key, "key", false);
}

const ModelSetting& flagged_setting_in(const SettingGroup& group, std::string_view key) {
  return find_setting(group, key, fmt::format("{} setting", group.flag.substr(2)), true);
}

std::vector<SettingColumn> setting_columns(const Registry& registry) {
  std::vector<SettingColumn> columns;
  for (const ModelSetting& setting : model_settings()) {
    std::vector<std::string> names = {std::string(setting.key)};
    if (setting.group == &kCapacityGroup) names = link_classes(registry);
    if (setting.group == &kPriceGroup) names.assign(kKindNames.begin(), kKindNames.end());
    for (const std::string& name : names)
      columns.push_back({setting.column(lowercase(name)), &setting, name});
    if (setting.group == &kHardwareGroup)
      columns.push_back({fmt::format("hardware.{}", setting.key), &setting, std::string(setting.key)});
  }
  return columns;
}

std::optional<SettingColumn> find_setting_column(const std::vector<SettingColumn>& columns,
                                                 std::string_view name) {
  const std::string plain = identifier(name);
  const auto found =
      std::ranges::find(columns, plain, [](const SettingColumn& one) { return identifier(one.column); });
  if (found != columns.end()) return *found;
  const ModelSetting& price = setting_in(kPriceGroup, "");
  const std::string prefix = price.column();
  if (!plain.starts_with(prefix) || plain == prefix) return {};
  return SettingColumn{plain, &price, plain.substr(prefix.size())};
}

void check_model(const Model& model) {
  for (const auto& scale : model.catalogue->price_scales) check_price_scale(*model.catalogue, scale.first);
  check_hardware(model.hardware, model.floor.rack_endpoints);
  if (model.hardware.endpoint_gbps && !model.catalogue->rate_problem.empty())
    throw InputError(model.catalogue->rate_problem);
}

}  // namespace topofront
