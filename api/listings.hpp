// What exists: the metrics, the families' parameters, and whether a family keeps its promises.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/context.hpp"
#include "api/report.hpp"

namespace topofront::api {

struct MetricInfo {
  std::string name;
  std::string unit;
  std::string help;
  std::string stage;  ///< at which a search computes it
  bool always_reported = false;
  std::string label = {};  ///< in reports for people
};

/// In the order of a report's columns.
std::vector<MetricInfo> metrics();
Report metric_report();

struct ParameterInfo {
  std::string name;
  std::string values;  ///< in words
  std::string meaning;
};

/// With p.
std::vector<ParameterInfo> parameters_of(const Family& family);
/// A row for each parameter of the named families, or of all.
Report family_report(const Context& context, const std::vector<std::string>& names = {});

struct FamilyCheck {
  Count designs = 0;                  ///< whose wiring and formulas were checked
  Count listings = 0;                 ///< designs that an enumeration had to list
  std::vector<std::string> failures;  ///< the first few; empty if the family conforms
};

/// Holds its formulas, symmetries and enumeration against plain search. Nothing for a family that reads
/// files.
std::optional<FamilyCheck> check_family(const Context& context, std::string_view name);

}  // namespace topofront::api
