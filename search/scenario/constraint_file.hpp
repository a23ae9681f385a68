// Reads a search from a TOML constraint file, or from a table with one scenario per row.
#pragma once

#include <string>
#include <vector>

#include "engine/io/text_file.hpp"
#include "search/scenario/scenario_builder.hpp"

namespace topofront {

inline constexpr Count kMaxConstraintBytes = Count{1} << 20;

/// `memory` limits the traffic that a workload may load.
Scenario parse_constraint_file(const TextFile& file, const Registry& registry,
                               Count memory = default_memory(), const Overrides& overrides = {});

/// Tells the two apart by the extension, or else by the content. Options after the path, but for the sheet of
/// a workbook, are for the graph files that it names. The `settings` win over its own. A path of "-" is
/// standard input.
std::vector<Scenario> read_scenarios(const std::string& source, const Registry& registry,
                                     Count memory = default_memory(), Overrides overrides = {});

}  // namespace topofront
