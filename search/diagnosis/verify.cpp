#include "search/diagnosis/verify.hpp"

#include <fmt/format.h>

#include "engine/graph/bfs.hpp"

namespace topofront {
namespace {

/// Hosts times links, up to which every pair is checked.
constexpr Count kMaxVerifyWork = 200'000'000'000;

[[noreturn]] void report_mismatch(const Row& row, const Metric& metric, const Value& claimed,
                                  const std::string& found) {
  throw RunError(
      fmt::format("--verify failed: {} has {} = {} in the report, but its graph gives {}; this is a bug in "
                  "topofront or in the family's plugin",
                  row.design.name(), metric.name, claimed.str(), found));
}

Count largest_of_a_few_distances(const Graph& graph) {
  Count largest = 0;
  for (const Node source : {Node{0}, graph.hosts() / 2, graph.hosts() - 1}) {
    const Source one{source, 1};
    largest = std::max<Count>(largest, std::ssize(bfs_histogram(graph, {&one, 1})) - 1);
  }
  return largest;
}

void check_row(const Row& row, const std::vector<const Metric*>& columns, const Cluster& rebuilt,
               bool all_pairs) {
  for (size_t i = 0; i < columns.size(); ++i) {
    const Metric& metric = *columns[i];
    if (!row.values[i]) continue;
    const Value& claimed = *row.values[i];
    if (metric.always_reported && (all_pairs || metric.stage == Stage::counts)) {
      const Value found = metric.evaluate(rebuilt);
      const bool same = found.number && claimed.number ? std::is_eq(compare(found, claimed))
                                                       : found.number == claimed.number;
      if (!same) report_mismatch(row, metric, claimed, found.str());
    } else if (&metric == &metric_named("diameter") && claimed.number) {
      const Count seen = largest_of_a_few_distances(rebuilt.network().graph());
      if (*claimed.number < seen) report_mismatch(row, metric, claimed, fmt::format("at least {}", seen));
    }
  }
}

/// What the row claims must overlap what a checked certificate proves. False if there was nothing to check.
bool certify_row(const Row& row, const std::vector<const Metric*>& columns, const Cluster& rebuilt) {
  for (size_t i = 0; i < columns.size(); ++i) {
    const Metric& metric = *columns[i];
    if (metric.certify == nullptr || !row.values[i] || !row.values[i]->number) continue;
    const std::optional<Bounds> checked = metric.certify(rebuilt);
    if (!checked) continue;
    const Value& claimed = *row.values[i];
    const Bounds open = claimed.estimated ? claimed.bounds() : Bounds{claimed.number, claimed.number};
    const Rational rounding(1'000'000'001, 1'000'000'000);
    if (open.least.value_or(0) > *checked->most * rounding || *open.most * rounding < *checked->least)
      report_mismatch(row, metric, claimed,
                      fmt::format("{} to {}", checked->least->str(), checked->most->str()));
    return true;
  }
  return false;
}

}  // namespace

Verification verify(const std::vector<Row>& rows, const std::vector<const Metric*>& columns,
                    const Settings& settings, const Progress& progress) {
  Settings plain = settings;
  plain.use_structure = false;
  Verification result;
  std::optional<Analysis> rebuilt;
  for (size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    if (progress) progress("verifying", "", static_cast<double>(i) / static_cast<double>(rows.size()));
    if (!row.on_front) continue;
    pulse(settings.tick);
    if (!rebuilt || rebuilt->shape() != row.design.shape) rebuilt.emplace(row.design.shape, plain);
    if (!rebuilt->graph_fits()) {
      ++result.skipped;
      continue;
    }
    const bool all_pairs = rebuilt->degrees().links * rebuilt->topology().hosts() <= kMaxVerifyWork;
    const Cluster cluster(*rebuilt, row.design.p, row.design.copies);
    check_row(row, columns, cluster, all_pairs);
    if (certify_row(row, columns, cluster)) ++result.certified;
    ++(all_pairs ? result.exact : result.partial);
  }
  return result;
}

}  // namespace topofront
