// The HTML report: one file that needs no network. Its sources are in reports/page.
#pragma once

#include <ostream>

#include "reports/overview/overview.hpp"

namespace topofront {

/// Throws InputError if a page cannot hold so many designs.
void require_page_size(const Table& designs);

/// The page carries each design's path lengths as far as a fixed amount of work finds them, the
/// front's first. A design that cannot be rebuilt goes without.
void write_page(const Overview& overview, const Registry& registry, const Settings& settings,
                std::ostream& out);

}  // namespace topofront
