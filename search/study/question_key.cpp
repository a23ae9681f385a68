#include "search/study/question_key.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "engine/analysis/bills.hpp"
#include "engine/analysis/model_settings.hpp"
#include "engine/design/family_traits.hpp"
#include "engine/hardware/standing.hpp"

namespace topofront {
namespace {

/// Raise it if a change to the families' formulas or enumeration, or to a metric that has no Method, could
/// alter a front.
constexpr int kSearchVersion = 2;

/// Every key has the versions of these methods, in this order. Any other counts only where a column uses it,
/// so adding a metric leaves the keys of other questions as they are.
constexpr std::array<std::string_view, 6> kCommonMethods = {"distances", "cut",        "loads",
                                                            "bill",      "resilience", "mapping"};

std::string method_versions(const Scenario& scenario) {
  std::map<std::string_view, int> versions;
  for (const Metric& metric : all_metrics()) {
    for (const Method& method : metric.methods) versions[method.name] = method.version;
  }
  std::string text;
  for (const std::string_view name : kCommonMethods) text += fmt::format(" {}", versions.at(name));
  for (const Metric* metric : scenario.columns()) {
    for (const Method& method : metric->methods) {
      if (std::ranges::count(kCommonMethods, method.name) == 0)
        text += fmt::format(" {}={}", method.name, method.version);
    }
  }
  return text;
}

}  // namespace

std::string decision_key(const Scenario& scenario, const Settings& settings) {
  std::string text = scenario.tolerance == 0 ? "" : "; tolerance " + scenario.tolerance.fraction();
  if (!scenario.baseline) return text;
  if (const Design* design = std::get_if<Design>(&*scenario.baseline))
    return fmt::format("{}; baseline {} {}", text, design->name(), wiring_key(design->shape, settings));
  return fmt::format("{}; baseline {}", text,
                     question_key(scenario.only(std::get<Searched>(*scenario.baseline)), settings, false));
}

std::string question_key(const Scenario& scenario, const Settings& settings, bool keep_all) {
  std::string text =
      fmt::format("methods {} {}{}; seed {}; all {}; {}; {}", kWiringVersion, kSearchVersion,
                  method_versions(scenario), settings.seed, keep_all, cache_key(kCostGroup, scenario.model),
                  cache_key(kWorkloadGroup, scenario.model));
  if (scenario.must_be_buildable) text += "; cost ..";  // frozen, so that stored keys stay valid
  const auto end = [](const std::optional<Rational>& bound) { return bound ? bound->fraction() : ""; };
  for (const Constraint& constraint : scenario.constraints)
    text += fmt::format("; {} {}..{}", constraint.metric->name, end(constraint.min), end(constraint.max));
  for (const Objective& objective : scenario.objectives)
    text += fmt::format("; {} {}", objective.maximize ? "max" : "min", objective.metric->name);
  for (const Metric* metric : scenario.columns()) text += fmt::format("; {}", metric->name);
  for (const SettingGroup* group : kSettingGroups) {
    if (group != &kCostGroup && group != &kWorkloadGroup) text += cache_key(*group, scenario.model);
  }
  const auto counts_optics = [](const Metric* metric) {
    return std::ranges::count(metric->methods, Bills::kLinksMethod.name, &Method::name) > 0;
  };
  if (std::ranges::any_of(scenario.columns(), counts_optics)) text += optics_key(*scenario.model.catalogue);
  if (scenario.model.hardware.populate) text += fmt::format("; standing {}", kStandingVersion);
  for (const Searched& selection : scenario.selections) {
    text += fmt::format("; {} {} p={}", selection.family->name(), settings.code_digest(*selection.family),
                        selection.p.str());
    for (size_t i = 0; i < selection.ranges.size(); ++i) {
      const std::string range = selection.ranges[i].str();
      if (i < first_parameters(*selection.family)) {
        text += fmt::format(" [{}]", range);
      } else if (!range.empty()) {
        text += fmt::format(" {}=[{}]", selection.family->info().parameters[i].name, range);
      }
    }
    if (std::ranges::any_of(selection.copy_ranges, &Range::is_set))
      text += fmt::format(" planes=[{}] rails=[{}]", selection.copy_ranges[0].str(),
                          selection.copy_ranges[1].str());
    if (selection.most_nodes < kUnbounded) text += fmt::format(" up to {}", selection.most_nodes);
    if (selection.twin && scenario.selections.size() == 1) {
      text += " twin";
      for (const Range& range : selection.twin->ranges) text += fmt::format(" [{}]", range.str());
    }
    if (!takes_path(*selection.family)) continue;
    for (const Argument& path : selection.ranges[0].items())
      text += wiring_key({selection.family, {path}}, settings);
    for (const auto& [path, p] : selection.own_p)
      text += fmt::format(" {} p={} {}", path, fmt::join(p, ","), selection.named_too.contains(path));
  }
  return text;
}

}  // namespace topofront
