#include "api/listings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "engine/base/text.hpp"
#include "engine/conformance/conformance.hpp"
#include "reports/tables/vocabulary.hpp"

namespace topofront::api {
namespace {

std::string values_text(const Parameter& parameter) {
  if (parameter.kind == Parameter::Kind::choice) return join(parameter.choices, " ");
  if (parameter.kind == Parameter::Kind::path) return "file names";
  const std::string range = parameter.max < kMaxNodes ? fmt::format("{} to {}", parameter.min, parameter.max)
                                                      : fmt::format("{} or more", parameter.min);
  std::string text = parameter.kind == Parameter::Kind::list ? fmt::format("AxBxC, each {}", range) : range;
  if (parameter.searched_from > parameter.min || parameter.searched_to < kUnbounded) {
    text += fmt::format("; searched from {}", std::max(parameter.min, parameter.searched_from));
  }
  if (parameter.searched_to < kUnbounded) text += fmt::format(" to {}", parameter.searched_to);
  return text;
}

}  // namespace

std::vector<MetricInfo> metrics() {
  std::vector<MetricInfo> list;
  for (const Metric& metric : all_metrics()) {
    list.push_back({std::string(metric.name), std::string(metric.unit), std::string(metric.help),
                    std::string(stage_name(metric.stage)), metric.always_reported,
                    Vocabulary{.has_one_endpoint_per_server = true}.label(metric)});
  }
  return list;
}

Report metric_report() {
  std::vector<std::vector<Cell>> rows;
  for (const MetricInfo& metric : metrics())
    rows.push_back({{metric.name},
                    {metric.unit},
                    {metric.always_reported ? "always" : "when named"},
                    {metric.stage},
                    {metric.help},
                    {metric.label}});
  return Report(detail::ReportState{Table::of({{"metric"},
                                               {"unit"},
                                               {"reported", Column::Need::useful},
                                               {"stage", Column::Need::minor},
                                               {"meaning"},
                                               {"label"}},
                                              std::move(rows))});
}

std::vector<ParameterInfo> parameters_of(const Family& family) {
  std::vector<ParameterInfo> list;
  for (const Parameter& parameter : family.info().parameters)
    list.push_back({parameter.name, values_text(parameter), parameter.help});
  const Parameter& p = endpoints_parameter();
  list.push_back({p.name, values_text(p), fmt::format("{}; by default {}", p.help, family.info().default_p)});
  return list;
}

Report family_report(const Context& context, const std::vector<std::string>& names) {
  std::vector<std::vector<std::string>> rows;
  const auto add = [&](const Family& family) {
    const FamilyInfo& info = family.info();
    for (const auto& [name, values, meaning] : parameters_of(family))
      rows.push_back(
          {info.name, name, values, meaning, info.summary, join(info.link_classes, " "), info.example});
  };
  for (const std::string& name : names) add(context.family(name));
  if (names.empty()) {
    for (const auto& family : context.families()) add(*family);
  }
  return {{"family", "parameter", "values", "meaning", "summary", "link_classes", "example"}, rows};
}

std::optional<FamilyCheck> check_family(const Context& context, std::string_view name) {
  const Family& family = context.family(name);
  if (takes_path(family)) return {};
  const std::shared_ptr<const Family> kept(context.state(), &family);
  Conformance found = detail::Call(context.state()).run([&] { return topofront::check_family(kept); });
  return FamilyCheck{found.designs, found.listings, std::move(found.failures)};
}

}  // namespace topofront::api
