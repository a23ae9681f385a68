// The HTML report: one file that needs no network. Its sources are in reports/page.
#pragma once

#include <ostream>

#include "reports/tables/front_report.hpp"

namespace topofront {

/// The wiring of a design in a report. Throws InputError if its file or plugin is not here.
using ShapeFinder = std::function<Shape(const std::string& design)>;

/// The page carries each design's path lengths as far as a fixed amount of work finds them, the
/// front's first. A design that cannot be rebuilt goes without.
void write_page(const FrontReport& report, const ShapeFinder& shape_named, const Settings& settings,
                std::ostream& out);

}  // namespace topofront
