// Reads settings that are given by name, as text.
#pragma once

#include <string>
#include <vector>

#include "api/model.hpp"
#include "engine/analysis/model_settings.hpp"

namespace topofront::api::detail {

struct GivenSetting {
  const ModelSetting* setting;
  SettingValue value;
};

/// Throws InputError for an unknown name, or a number that is none.
std::vector<GivenSetting> parse_settings(const SettingList& settings, const Registry& registry);

/// The flag that gives the setting.
std::string flag_of(const ModelSetting& setting);

}  // namespace topofront::api::detail
