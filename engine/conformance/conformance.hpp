// The checks that every family must pass. They scan small arguments blindly, and hold whatever the
// family claims about the designs found against plain search.
#pragma once

#include <string>
#include <vector>

#include "engine/design/design.hpp"

namespace topofront {

struct Conformance {
  Count designs = 0;                  ///< whose wiring and formulas were checked
  Count listings = 0;                 ///< designs that an enumeration had to list
  std::vector<std::string> failures;  ///< the first few; empty if the family conforms
};

/// Links are mutual, and formulas, bounds and symmetries agree with BFS. Returns what does not hold.
std::vector<std::string> check_shape(const Shape& shape);

/// For a RangedFamily, the first design that fits the envelope and breaks the bounds of a range; else empty.
std::string check_ranges(const Selection& selection, const Envelope& envelope);

/// check_shape() on many small designs; their names read back; and enumeration lists each shape
/// once and misses none that fits; and check_ranges().
Conformance check_family(const std::shared_ptr<const Family>& family);

}  // namespace topofront
