#include "search/study/stored_model.hpp"

#include "engine/analysis/model_settings.hpp"

namespace topofront {

nlohmann::json model_json(const Model& model) {
  const Catalogue& catalogue = model.catalogue->quoted ? *model.catalogue->quoted : *model.catalogue;
  nlohmann::json parts = nlohmann::json::array();
  for (const Part* part : catalogue.parts())
    parts.push_back(
        {part->name, part->kind, part->size, part->price, part->price_per_metre, part->mbps, part->split});
  nlohmann::json settings = nlohmann::json::array();
  for (const auto& [group, key, value] : bill_settings(model))
    settings.push_back({std::string(group->section), key, value});
  return {{"parts", parts},
          {"settings", settings},
          {"name", catalogue.name},
          {"currency", catalogue.currency},
          {"warning", catalogue.price_warning},
          {"built_in", catalogue.is_built_in}};
}

Model model_from(const nlohmann::json& json, const Registry& registry) {
  Catalogue catalogue{.is_built_in = json.at("built_in"),
                      .price_warning = json.at("warning"),
                      .name = json.at("name"),
                      .currency = json.at("currency")};
  for (const nlohmann::json& stored : json.at("parts")) {
    const auto number = [&](size_t place, const Interval& allowed) {
      const Count value = stored.at(place);
      if (!allowed.holds(value)) throw InputError("a part in this shard makes no sense; run it again");
      return value;
    };
    const Count kind = number(1, {0, std::ssize(kKindNames) - 1});
    catalogue.kinds()[kind]->push_back({.name = stored.at(0),
                                        .size = number(2, {1}),
                                        .price = number(3, {0, kMaxAmount * kMillionths}),
                                        .price_per_metre = number(4, {0, kMaxAmount * kMillionths}),
                                        .kind = static_cast<Part::Kind>(kind),
                                        .mbps = number(5, {0, kMaxAmount}),
                                        .split = number(6, {1, kMaxSplit})});
  }
  Model model{.catalogue = std::make_shared<const Catalogue>(std::move(catalogue))};
  for (const nlohmann::json& stored : json.at("settings")) {
    const SettingGroup* group = group_named(stored.at(0).get<std::string>());
    const SettingValue value{stored.at(1), stored.at(2),
                             Rational::parse(stored.at(2).get<std::string>()).value_or(0)};
    if (group == nullptr || !setting_in(*group, value.name).shares_flag())
      throw InputError("a setting in this shard makes no sense; run it again");
    setting_in(*group, value.name).read(value, registry)(model);
  }
  check_model(model);
  return model;
}

}  // namespace topofront
