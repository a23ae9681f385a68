// How a scenario's designs lie on a chart, for the picture, the workbook and the page alike.
#pragma once

#include <string>
#include <vector>

#include "reports/overview/overview.hpp"
#include "reports/palette.hpp"

namespace topofront {

/// The family's colour and marker, by its place in the registry, so that they are the same in every report.
size_t family_style(const Registry& registry, std::string_view family);

struct FrontChart {
  struct Dot {
    const Entry* entry;
    Xy at;
    /// It is on the front, but another row is better on both axes; so it is there for a third objective.
    bool wins_elsewhere = false;
  };

  const Metric* x = nullptr;  ///< the lead objective; without one, the first of the usual metrics that varies
  const Metric* y = nullptr;  ///< the next, with a quality before a count
  std::vector<Dot> dots;      ///< in the order of the entries, without those that lack a value
  /// The edge of what the exact front achieves on these axes, as steps. Empty unless both are objectives.
  std::vector<Xy> steps;

  FrontChart(const Table& table, const ScenarioView& view);
};

}  // namespace topofront
