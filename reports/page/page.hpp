// The HTML report: one file that needs no network. Its sources are in reports/page.
#pragma once

#include <ostream>

#include "reports/tables/front_report.hpp"

namespace topofront {

/// The page carries each design's path lengths as far as a fixed amount of work finds them, the
/// front's first. A design that cannot be rebuilt goes without.
void write_page(const FrontReport& report, const Registry& registry, const Settings& settings,
                std::ostream& out);

}  // namespace topofront
