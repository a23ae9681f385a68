// A model as text: for the cache keys, whose format is frozen, and for a study to store.
#include <fmt/format.h>
#include "engine/analysis/model_settings.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

/// Caches hold so many entries, the first of the table, by their places and without their names.
constexpr size_t kUnnamedInKeys = 13;

const Model& default_model() {
  static const Model usual;
  return usual;
}

}  // namespace

std::string cache_key(const SettingGroup& group, const Model& model, std::span<const ModelSetting> table) {
  std::vector<std::string> parts;
  for (const ModelSetting& setting : table.first(kUnnamedInKeys)) {
    if (setting.group != &group) continue;
    if (std::string part = setting.key_text(model); !part.empty()) parts.push_back(std::move(part));
  }
  std::string key = join(parts, " ");
  for (const ModelSetting& setting : table.subspan(kUnnamedInKeys)) {
    if (setting.group != &group) continue;
    if (const std::string text = setting.key_text(model); text != setting.key_text(default_model()))
      key += fmt::format("; {}.{}={}", group.section, setting.key, text);
  }
  if (&group == &kWorkloadGroup) return model.workload.loaded ? model.workload.loaded->digest_with(key) : "";
  return &group == &kCostGroup ? "floor " + key : key;
}

std::vector<WrittenSetting> bill_settings(const Model& model) {
  std::vector<WrittenSetting> written;
  for (const auto& [name, capacity] : model.capacities)
    written.push_back({&kCapacityGroup, name, capacity.str()});
  for (const SettingGroup* group : {&kHardwareGroup, &kCostGroup}) {
    for (const ModelSetting& setting : model_settings()) {
      if (setting.group != group || setting.kind == ModelSetting::Kind::path) continue;
      const auto& text_of = setting.written ? setting.written : setting.key_text;
      if (text_of(model) != text_of(default_model()))
        written.push_back({group, std::string(setting.key), text_of(model)});
    }
  }
  for (const auto& [name, factor] : model.catalogue->price_scales)
    written.push_back({&kPriceGroup, name, factor.str(18)});
  return written;
}

std::string optics_key(const Catalogue& catalogue) {
  std::string text = " optics=";
  for (const Part& cable : catalogue.cables) text += cable.is_optical ? '1' : '0';
  return text;
}

}  // namespace topofront
