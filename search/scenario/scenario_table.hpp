// A search written as a table: one scenario per row.
#pragma once

#include <vector>

#include "engine/io/text_file.hpp"
#include "search/scenario/scenario_builder.hpp"

namespace topofront {

inline constexpr Count kMaxScenarios = 10'000;

/// Every scenario gets a name.
std::vector<Scenario> parse_scenario_table(const TextFile& file, const Registry& registry,
                                           Count memory = default_memory(), const Overrides& overrides = {});

bool has_scenario_header(const TextFile& file, const Registry& registry);

}  // namespace topofront
