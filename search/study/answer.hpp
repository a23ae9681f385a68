// Answers a scenario, from the cache if it can.
#pragma once

#include <functional>
#include <string>

#include "search/study/study.hpp"

namespace topofront {

/// What search() gives for the scenario alone, under the study's columns: those that only other scenarios
/// name stay empty. An unchanged question is answered from the settings' store, and then reaches no stage.
SearchResult answer(const Scenario& scenario, const Study& study, const Registry& registry,
                    const Settings& settings, const SearchOptions& options);

/// What `write` says of the scenario's answer, or said in an earlier run if the settings have a store.
std::string recall_notes(const Scenario& scenario, const Settings& settings, const SearchOptions& options,
                         const std::function<std::string()>& write);

}  // namespace topofront
