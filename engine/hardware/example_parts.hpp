// The example catalogue of 400G and 800G parts, which the program carries so that a new constraint file
// works.
#pragma once

#include <string_view>

namespace topofront {

/// In place of a catalogue's path.
inline constexpr std::string_view kExamplePartsName = "builtin:ai";

/// The text of examples/ai_parts.csv.
std::string_view example_parts();

}  // namespace topofront
