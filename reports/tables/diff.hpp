// What changed between two fronts.
#pragma once

#include <optional>

#include "reports/tables/table.hpp"

namespace topofront {

/// One row for each design that entered or left a scenario's front, with its metrics, and for each metric of
/// a design on both that moved by more than `tolerance` of its old value. Without a tolerance, a fraction
/// that is the other one rounded, to six digits or more, has not moved: spreadsheets do that. Only shared
/// metrics are compared.
Table diff_fronts(const Table& before, const Table& after, const std::optional<Rational>& tolerance);

}  // namespace topofront
