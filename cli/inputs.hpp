// The files that a command line names, and the flags that say how to read them.
#pragma once

#include "cli/command.hpp"

namespace topofront {

/// --from, --sheet, --columns, --servers and --exclude.
std::vector<Option> reading_options();
Option sheet_option();
Option hosts_option();

/// Writes those flags after the path that they are for, where the library expects them. They go to the
/// command's file: designs; or else to its constraint file, traffic, catalogue, placement or reports,
/// whichever comes first. --sheet and --columns pass over inputs that are not named as tables, if one is.
void attach_reading_options(Given& given);

/// Every path among the arguments that is read. A constraint file may name more.
std::vector<std::string> input_paths(const Given& given);

}  // namespace topofront
