// How one design stands against a front, in words.
#pragma once

#include <string>
#include "search/diagnosis/explain.hpp"

namespace topofront {

/// One sentence or a few, without the design's name.
std::string explanation_text(const Scenario& scenario, const Explanation& explanation);

}  // namespace topofront
