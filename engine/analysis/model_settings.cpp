#include "engine/analysis/model_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/best_routing.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

using Kind = ModelSetting::Kind;

constexpr Count kMaxEffort = 1000;
/// Caches hold so many entries, the first of the table, by their places and without their names.
constexpr size_t kUnnamedInKeys = 13;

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
  return {&kCostGroup, key, Kind::number, help, "1", read, [field](const Model& model) {
            return std::to_string(model.floor.*field);
          }};
}

ModelSetting floor_count(std::string_view key, Count FloorSettings::*field, std::string_view help) {
  return floor_setting(key, field, 1, 1, "a whole number from 1 to 1,000,000", help);
}

ModelSetting floor_length(std::string_view key, Count FloorSettings::*field, Count least,
                          std::string_view help) {
  return floor_setting(key, field, kMillimetres, least, "a length in metres, from 0.001 to 1000", help);
}

ModelChange read_parts(const SettingValue& value, const Registry& /*registry*/) {
  return [catalogue = read_catalogue(value.text)](Model& model) { model.catalogue = catalogue; };
}

std::string catalogue_key(const Model& model) {
  const bool has_watts = model.catalogue->has_any_watts();
  std::string text = fmt::format("watts={}", has_watts);
  for (const std::vector<Part>* parts : {&model.catalogue->switches, &model.catalogue->cables}) {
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

bool read_truth(const SettingValue& value) {
  const bool is_true = same_name(value.text, "true") || value.text == "1";
  if (!is_true && !same_name(value.text, "false") && value.text != "0")
    throw InputError(fmt::format("{} must be true or false, not {}", value.name, quote(value.text)));
  return is_true;
}

ModelChange read_flow_effort(const SettingValue& value, const Registry& /*registry*/) {
  if (value.number < 0 || value.number > kMaxEffort)
    throw InputError(
        fmt::format("the flow's effort is {}; it must be from 0 to {}", value.number.str(), kMaxEffort));
  return [effort = value.number](Model& model) { model.flow_effort = effort; };
}

/// The solver's version and effort count only under the routing that uses it.
std::string routing_key(const Model& model) {
  std::string key = std::to_string(static_cast<int>(model.workload.routing));
  if (model.workload.routing != Routing::optimal) return key;
  return fmt::format("{} solver={} {}", key, BestRouting::kMethod.version, model.flow_effort.fraction());
}

/// Such a setting needs no part of its own, as the workload's key is a digest of the traffic.
std::string shapes_the_traffic(const Model& /*model*/) { return ""; }

const ModelSetting& find_setting(const SettingGroup& group, std::string_view key, std::string_view noun,
                                 bool only_numbers) {
  const std::string name = identifier(key);
  std::vector<std::string> known;
  for (const ModelSetting& setting : model_settings()) {
    if (setting.group != &group || (only_numbers && setting.kind != Kind::number)) continue;
    if (setting.key.empty() || setting.key == name || (!name.empty() && setting.alias == name))
      return setting;
    known.emplace_back(setting.key);
  }
  throw InputError(unknown_name(noun, key, known));
}

}  // namespace

std::span<const ModelSetting> model_settings() {
  // New entries go last, as cache keys go by the order.
  static const std::vector<ModelSetting> table = {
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
       shapes_the_traffic, "FILE"},
      {&kWorkloadGroup, "pattern", Kind::truth, "Give every pair that communicates weight 1", "true",
       workload_reader(&WorkloadSettings::ignores_weights, read_truth), shapes_the_traffic},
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
       [](const Model& model) {
         return std::to_string(static_cast<int>(model.workload.objective.value_or(MapObjective::dilation)));
       },
       "dilation|congestion"},
      {&kWorkloadGroup, "effort", Kind::word, "How long to refine; time grows in proportion (default: 1)",
       "0",
       workload_reader(
           &WorkloadSettings::effort,
           [](const SettingValue& value) { return parse_count(value.text, value.name, 0, kMaxEffort); }),
       [](const Model& model) { return std::to_string(model.workload.effort); }, "N"},
      {&kFlowGroup, "effort", Kind::number, "scales the limit on work", "2", read_flow_effort,
       [](const Model& model) { return model.flow_effort.fraction(); }},
  };
  return table;
}

std::string ModelSetting::column(std::string_view link_class) const {
  const std::string_view name = key.empty() ? link_class : key;
  return group->prefixes_columns ? fmt::format("{}.{}", group->section, name) : std::string(name);
}

const ModelSetting& setting_in(const SettingGroup& group, std::string_view key) {
  return find_setting(group, key, "key", false);
}

const ModelSetting& number_setting_in(const SettingGroup& group, std::string_view key) {
  return find_setting(group, key, fmt::format("{} setting", group.flag.substr(2)), true);
}

std::vector<SettingColumn> setting_columns(const Registry& registry) {
  std::vector<SettingColumn> columns;
  for (const ModelSetting& setting : model_settings()) {
    for (const std::string& name :
         setting.key.empty() ? link_classes(registry) : std::vector{std::string(setting.key)})
      columns.push_back({setting.column(lowercase(name)), &setting, name});
  }
  return columns;
}

std::string cache_key(const SettingGroup& group, const Model& model, std::span<const ModelSetting> table) {
  std::vector<std::string> parts;
  for (const ModelSetting& setting : table.first(kUnnamedInKeys)) {
    if (setting.group != &group) continue;
    if (std::string part = setting.key_text(model); !part.empty()) parts.push_back(std::move(part));
  }
  std::string key = join(parts, " ");
  for (const ModelSetting& setting : table.subspan(kUnnamedInKeys)) {
    if (setting.group != &group) continue;
    if (const std::string text = setting.key_text(model); text != setting.key_text(Model{}))
      key += fmt::format("; {}.{}={}", group.section, setting.key, text);
  }
  if (&group == &kWorkloadGroup) return model.workload.loaded ? model.workload.loaded->digest_with(key) : "";
  return &group == &kCostGroup ? "floor " + key : key;
}

}  // namespace topofront
