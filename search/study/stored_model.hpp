// What a bill depends on, as JSON, so that a merge can price designs without the question's files.
#pragma once

#include <nlohmann/json.hpp>

#include "engine/analysis/model.hpp"

namespace topofront {

/// Without the workload and the flow's effort.
nlohmann::json model_json(const Model& model);
/// Throws InputError, or nlohmann's exception, if no model could have given it.
Model model_from(const nlohmann::json& json, const Registry& registry);

}  // namespace topofront
