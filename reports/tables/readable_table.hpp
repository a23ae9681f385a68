// A table of designs as a terminal shows it.
#pragma once

#include "reports/tables/front_report.hpp"

namespace topofront {

/// With labels for names, the leading metrics first, figures as people write them, and each difference from
/// the baseline beside its value.
Table readable_table(const Table& designs, const std::vector<Asked>& asked);

}  // namespace topofront
