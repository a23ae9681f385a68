// The largest and the mean distance.
#include "search/metrics/from_distances.hpp"
#include "search/metrics/range_view.hpp"

namespace topofront {
namespace {

template <auto kField>
Value path_value(Analysis& analysis, Count /*p*/) {
  return analysis.paths() ? Value{*analysis.paths().*kField} : Value{};
}

template <auto kField>
Bounds path_bounds(Analysis& analysis, Count /*p*/) {
  return {analysis.path_bounds().least.*kField, analysis.path_bounds().most.*kField};
}

template <auto kField>
Bounds path_range(const RangeView& range) {
  return {range.of.paths.*kField};
}

bool sketch_paths(Analysis& analysis, Count /*p*/) { return analysis.sketch_paths(); }

Work path_sketch_work(Analysis& analysis) {
  return analysis.can_sketch_paths() ? distance_work(analysis) / 4 : 0;
}

}  // namespace

std::vector<Metric> path_metrics() {
  return {from_distances({.name = "diameter",
                          .unit = "hops",
                          .help = "largest distance between hosting nodes",
                          .evaluate = path_value<&Paths::diameter>,
                          .bound = path_bounds<&Paths::diameter>,
                          .range_bound = path_range<&Paths::diameter>,
                          .sketch = sketch_paths,
                          .sketch_work = path_sketch_work,
                          .is_count = true,
                          .always_reported = true}),
          from_distances({.name = "mean_path",
                          .unit = "hops",
                          .help = "mean distance between distinct hosting nodes",
                          .evaluate = path_value<&Paths::mean>,
                          .bound = path_bounds<&Paths::mean>,
                          .range_bound = path_range<&Paths::mean>,
                          .sketch = sketch_paths,
                          .sketch_work = path_sketch_work,
                          .always_reported = true,
                          .prominence = Prominence::essential})};
}

}  // namespace topofront
