#include "api/distribution.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "engine/base/text.hpp"
#include "reports/pictures/pictures.hpp"
#include "search/metrics/metric_table.hpp"

namespace topofront::api {
namespace {

const Metric& spread_metric(const std::string& name) {
  if (const Metric* metric = find_metric(name); metric != nullptr && metric->spread != nullptr)
    return *metric;
  std::vector<std::string_view> names;
  for (const Metric& other : all_metrics()) {
    if (other.spread != nullptr) names.push_back(other.name);
  }
  throw InputError(
      fmt::format("{} is no count of paths between two hosts; beside distance, there are histograms of {}",
                  quote(name), fmt::join(names, " and ")));
}

void add_rows(std::vector<std::vector<Cell>>& rows, const std::string& design, const Metric& metric,
              const PathSpread& spread) {
  const Wide all = spread.listed_pairs();
  for (const auto& [paths, pairs] : spread.pairs) {
    rows.push_back({{design},
                    Cell::of(paths),
                    Cell::of(pairs),
                    Cell::of(Rational(pairs, all)),
                    {std::string(spread.is_estimate ? metric.name : "")}});
  }
}

}  // namespace

Distributions distributions(const Context& context, const std::vector<Design>& designs,
                            const std::string& metric, bool use_structure) {
  const Metric& counted = spread_metric(metric);
  detail::Call call(context.state());
  Settings settings = call.watched_settings();
  settings.use_structure = use_structure;
  std::vector<std::string> names;
  std::vector<PathSpread> spreads;
  std::vector<Distributions::OfDesign> typed;
  std::vector<std::vector<Cell>> rows;
  for (const Design& design : designs) {
    call.carry(design.notes());
    const PathSpread& spread = spreads.emplace_back(call.run([&] {
      Analysis analysis(detail::design_in(context, design.state()).shape, settings);
      return analysis.topology().hosts() < 2 ? PathSpread{} : counted.spread(analysis);
    }));
    add_rows(rows, names.emplace_back(design.name()), counted, spread);
    typed.push_back({{spread.pairs.begin(), spread.pairs.end()}, spread.is_estimate});
  }
  const Table table = Table::of(
      {{"design"}, {std::string(counted.name)}, {"pairs"}, {"share"}, {"estimated"}}, std::move(rows));
  const auto picture = [names, spreads, &counted, home = context.state()](std::ostream& out) {
    write_spread_picture(counted, names, spreads, home->registry, out);
  };
  return {std::move(typed), call.take_notes(),
          Report(detail::ReportState{table, {}, {{Format::svg, picture}}})};
}

}  // namespace topofront::api
