#include "search/diagnosis/hair_miss.hpp"

#include <algorithm>
#include "search/diagnosis/hunt.hpp"

namespace topofront {
namespace {

/// A hair: how far past a bound, and how far behind a front design, in hundredths.
constexpr Count kBoundHair = 5;
constexpr Count kScoreHair = 1;
constexpr size_t kMostRivals = 2000;

/// Measures designs against a scenario's front.
class FrontGauge {
 public:
  FrontGauge(const Scenario& scenario, const std::vector<Row>& rows,
             const std::vector<const Metric*>& columns)
      : scenario_(scenario) {
    for (const Row& row : rows) {
      if (row.on_front) front_.push_back({&row.design, scores(row, columns, scenario.objectives), {}});
    }
    std::vector<const Point*> points;
    for (Rival& rival : front_) {
      points.push_back(&rival.point);
      for (const Score& score : rival.point) rival.reach.push_back(score.worse_by(Rational(kScoreHair, 100)));
    }
    index_ = DominanceIndex(std::move(points));
  }

  [[nodiscard]] bool is_far(const Point& point) const {
    return index_.dominated(point) && rival_of(point) == nullptr;
  }

  [[nodiscard]] std::optional<HairMiss> miss_of(const Row& row, const std::vector<const Metric*>& columns,
                                                const Settings& settings) const {
    std::optional<HairMiss> miss;
    Analysis analysis(row.design.shape, settings);
    const Cluster cluster(analysis, row.design.p, row.design.copies);
    for (const auto& [constraint, index, size] : scenario_.checks()) {
      const Metric& metric = *constraint.metric;
      const Cluster tested = sized(cluster, size);
      std::optional<Value> value =
          size == Size::installed ? row.values[column_of(columns, &metric)] : std::nullopt;
      // The looser search was spared this value by a guarantee. It is too costly to find for a mere note.
      if (!value && metric.assured != nullptr && tested.is_partial()) {
        if (constraint.holds({metric.assured(tested)})) continue;
        return {};
      }
      if (!value) value = metric.evaluate(tested);
      if (constraint.holds(*value)) continue;
      if ((miss && miss->broken->metric != &metric) || index_.dominated(row.point)) return {};
      const Rational number = value->number.value();
      const bool is_max = constraint.max && number > *constraint.max;
      const Rational gap = is_max ? number / *constraint.max - 1 : 1 - number / *constraint.min;
      if (!miss || gap > miss->gap) miss = {row.design, gap, one_end(constraint, is_max), *value};
    }
    const Rival* rival = rival_of(row.point);
    if (miss || rival == nullptr || !index_.dominated(row.point)) return miss;
    miss = {.design = row.design, .gap = 0, .rival = *rival->design};
    for (size_t i = 0; i < row.point.size(); ++i)
      miss->gap = std::max(miss->gap, row.point[i].share_behind(rival->point[i]));
    return miss;
  }

 private:
  struct Rival {
    const Design* design;
    Point point;
    Point reach;  // a hair behind it
  };

  [[nodiscard]] const Rival* rival_of(const Point& point) const {
    if (front_.size() > kMostRivals) return nullptr;
    const auto found = std::find_if(front_.begin(), front_.end(), [&](const Rival& rival) {
      return std::equal(point.begin(), point.end(), rival.reach.begin(), std::less_equal<>());
    });
    return found == front_.end() ? nullptr : &*found;
  }

  const Scenario& scenario_;
  std::vector<Rival> front_;
  DominanceIndex index_;
};

/// One family, with every bound `hair` looser. A family that samples its sizes would only try the very edge
/// of looser limits on size, so it keeps those.
Scenario loosened(const Scenario& scenario, size_t selection, const Rational& hair) {
  Scenario loose = scenario.only(scenario.selections[selection]);
  const Candidates candidates(loose);
  bool samples = false;
  for (size_t i = 0; i < candidates.sections(); ++i) samples = samples || !candidates.notes(i).empty();
  for (Constraint& constraint : loose.constraints) {
    if ((samples || scenario.model.hardware.populate) && constraint.metric->measures == Measures::size)
      continue;
    if (constraint.min) constraint.min = *constraint.min * (1 - hair);
    if (constraint.max) constraint.max = *constraint.max * (1 + hair);
    if (constraint.max && constraint.metric->is_count) constraint.max = constraint.max->floor();
  }
  return loose;
}

}  // namespace

std::vector<HairMiss> hair_misses(const Scenario& scenario, const std::vector<Row>& rows,
                                  const std::vector<const Metric*>& columns, const Settings& settings,
                                  const SearchOptions& options) {
  const FrontGauge gauge(scenario, rows, columns);
  const Settings modelled = scenario.settings(settings);
  std::vector<const Metric*> bounded;
  for (const Constraint& constraint : scenario.constraints) bounded.push_back(constraint.metric);
  const auto hunt = [&](size_t selection) {
    std::optional<HairMiss> nearest;
    const Family* family = scenario.selections[selection].family;
    if (std::any_of(rows.begin(), rows.end(),
                    [&](const Row& row) { return row.on_front && row.design.shape.family == family; }))
      return nearest;
    for (const Count hair : {Count{1}, kBoundHair}) {
      const SearchResult result =
          search(loosened(scenario, selection, Rational(hair, 100)), bounded, settings,
                 {.keep_all = true,
                  .unwanted = [&](const Point& point) { return gauge.is_far(point); },
                  .max_work = hunt_budget(scenario) / 4,
                  .deadline = options.deadline,
                  .is_cancelled = options.is_cancelled});
      for (const Row& row : result.rows) {
        if (auto miss = gauge.miss_of(row, bounded, modelled); miss && (!nearest || miss->gap < nearest->gap))
          nearest = std::move(miss);
      }
      if (nearest) break;
    }
    return nearest;
  };
  std::vector<HairMiss> misses = hunt_all<HairMiss>(scenario.selections.size(), options, hunt);
  std::stable_sort(misses.begin(), misses.end(),
                   [](const HairMiss& a, const HairMiss& b) { return a.gap < b.gap; });
  return misses;
}

}  // namespace topofront
