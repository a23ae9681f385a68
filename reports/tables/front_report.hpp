// A table of designs with what the workbook, the page and the picture need beside it. It comes from a
// search or from a saved report.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reports/palette.hpp"
#include "reports/tables/table.hpp"
#include "search/scenario/scenario.hpp"

namespace topofront {

struct FrontReport {
  std::string title;
  Table front;
  std::optional<Table> feasible = {};                           ///< with a column on_front
  std::vector<std::pair<std::string, std::string>> about = {};  ///< the question that was asked
  std::vector<std::string> objectives = {};                     ///< the first choices for the axes
  std::vector<const Shape*> shapes = {};  ///< of each row of all(); a saved report has only their names

  /// The title, which says if the front is incomplete.
  [[nodiscard]] std::string heading() const { return front.is_incomplete() ? "Incomplete: " + title : title; }
  /// Every design that it has.
  [[nodiscard]] const Table& all() const { return feasible ? *feasible : front; }
};

/// What a column means, and its unit.
std::pair<std::string, std::string> column_help(const std::string& name);
/// "mean_path (hops)".
std::string axis_label(const std::string& name);

/// The designs as points, by scenario and family.
struct FrontPoints {
  struct Dot {
    std::string design;
    size_t family;
    Xy at;
    bool on_front;
  };

  std::string x;  ///< the two objectives that vary most, or else the usual metrics
  std::string y;
  std::vector<std::string> families;  ///< those with most designs on the front first
  std::vector<std::pair<std::string, std::vector<Dot>>> scenarios;

  explicit FrontPoints(const FrontReport& report);
};

}  // namespace topofront
