// The plain lines that a report opens with: the question, what to buy, against what, and what is not sure.
#pragma once

#include "reports/overview/overview.hpp"

namespace topofront {

/// Gives each view its brief. Call it before rows are shared, so that every form has the same words.
void write_briefs(Overview& overview);

}  // namespace topofront
