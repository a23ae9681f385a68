// The text that tells one question from another, in a cache and among shards.
#pragma once

#include <string>

#include "search/scenario/scenario.hpp"

namespace topofront {

/// Everything that decides a scenario's rows.
std::string question_key(const Scenario& scenario, const Settings& settings, bool keep_all);

/// What decides its baseline, and which rows are shown; empty if it sets neither.
std::string decision_key(const Scenario& scenario, const Settings& settings);

}  // namespace topofront
