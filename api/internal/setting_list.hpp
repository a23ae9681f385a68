// Reads settings that are given by name, as text.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/analysis/model_settings.hpp"

namespace topofront::api::detail {

struct GivenSetting {
  const ModelSetting* setting;
  SettingValue value;
};

/// Throws InputError for an unknown name, or a number that is none.
std::vector<GivenSetting> parse_settings(const std::vector<std::pair<std::string, std::string>>& settings,
                                         const Registry& registry);

/// The flag that gives the setting.
std::string flag_of(const ModelSetting& setting);

}  // namespace topofront::api::detail
