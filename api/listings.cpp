#include "api/listings.hpp"

#include <algorithm>

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "engine/conformance/conformance.hpp"
#include "reports/tables/vocabulary.hpp"

namespace topofront::api {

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

std::optional<FamilyCheck> check_family(const Context& context, std::string_view name) {
  const Family& family = context.family(name);
  if (takes_path(family)) return {};
  const std::shared_ptr<const Family> kept(context.state(), &family);
  Conformance found = detail::Call(context.state()).run([&] { return topofront::check_family(kept); });
  return FamilyCheck{found.designs, found.listings, std::move(found.failures)};
}

}  // namespace topofront::api
