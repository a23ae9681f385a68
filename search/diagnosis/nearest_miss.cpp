#include "search/diagnosis/nearest_miss.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

namespace topofront {
namespace {

/// A hair: how far past a bound, and how far behind a front design, in hundredths.
constexpr Count kBoundHair = 5;
constexpr Count kScoreHair = 1;
constexpr size_t kMostRivals = 2000;

/// For one bound or one family. A larger network takes more to check, and its buyer waits longer.
Work hunt_budget(const Scenario& scenario) {
  const Envelope envelope = scenario.envelope();
  const auto size = static_cast<double>(std::max(envelope.endpoints.min, envelope.nodes.min));
  return std::min(0.15 + size / 50'000, 4.0) * kSecondOfWork;
}

/// Runs the hunts side by side, and keeps what they find in their order.
template <typename Miss>
std::vector<Miss> hunt_all(size_t count, const SearchOptions& options,
                           const std::function<std::optional<Miss>(size_t)>& hunt) {
  std::vector<std::optional<Miss>> found(count);
  std::atomic<Count> done = 0;
  tbb::parallel_for(size_t{0}, count, [&](size_t i) {
    if (options.progress)
      options.progress("looking for near misses", "", static_cast<double>(done) / static_cast<double>(count));
    try {
      tbb::this_task_arena::isolate([&] { found[i] = hunt(i); });
    } catch (const std::exception&) {
      found[i].reset();  // a space that the user did not ask for may be past a limit
    }
    ++done;
  });
  std::vector<Miss> misses;
  for (std::optional<Miss>& miss : found) {
    if (miss) misses.push_back(*std::move(miss));
  }
  return misses;
}

Constraint one_end(const Constraint& both, bool is_max) {
  return {both.metric, is_max ? std::nullopt : both.min, is_max ? both.max : std::nullopt};
}

std::optional<NearestMiss> relax(const Scenario& scenario, size_t index, bool is_max,
                                 const Settings& settings, const SearchOptions& options) {
  const Constraint& original = scenario.constraints[index];
  const bool is_given = scenario.model.hardware.populate && &original == scenario.constraint_on("endpoints");
  if (is_given || !(is_max ? original.max : original.min)) return {};
  const Rational bound = *(is_max ? original.max : original.min);
  Scenario relaxed = scenario;
  relaxed.objectives = {{original.metric, !is_max}};
  Work left = hunt_budget(scenario);
  for (const Rational& factor :
       {Rational(5, 4), Rational(2), Rational(8), Rational(64), Rational(4096), Rational(kMaxNodes)}) {
    Constraint& moved = relaxed.constraints[index];
    if (is_max) {
      moved.max = (bound + 1) * factor;
    } else {
      moved.min = factor == kMaxNodes ? 0 : bound / factor;
    }
    const SearchResult result =
        search(relaxed, {original.metric}, settings,
               {.max_work = left, .deadline = options.deadline, .is_cancelled = options.is_cancelled});
    if (!result.rows.empty())
      return NearestMiss{one_end(original, is_max), result.rows[0].design, *result.rows[0].values[0],
                         result.is_incomplete};
    if (result.is_incomplete) return NearestMiss{.relaxed = one_end(original, is_max), .capped = true};
    left -= result.statistics.work;
  }
  return {};
}

/// With every bound looser by the factor.
std::optional<Design> relax_all(const Scenario& scenario, const Rational& factor, const Settings& settings,
                                const SearchOptions& options) {
  const Work budget = hunt_budget(scenario);
  Scenario relaxed = scenario;
  for (auto& [metric, min, max] : relaxed.constraints) {
    if (relaxed.model.hardware.populate && metric->measures == Measures::size) continue;
    if (min) min = *min / factor;
    if (max) max = metric->is_count ? (*max * factor).ceil() : *max * factor;
  }
  const SearchResult result =
      search(relaxed, relaxed.columns(), settings,
             {.max_work = budget, .deadline = options.deadline, .is_cancelled = options.is_cancelled});
  return result.rows.empty() ? std::nullopt : std::optional(result.rows[0].design);
}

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

  [[nodiscard]] std::optional<HairMiss> miss_of(const Row& row,
                                                const std::vector<const Metric*>& columns) const {
    std::optional<HairMiss> miss;
    for (const Constraint& constraint : scenario_.constraints) {
      const Value& value =
          *row.values[std::find(columns.begin(), columns.end(), constraint.metric) - columns.begin()];
      if (constraint.holds(value)) continue;
      if (miss || index_.dominated(row.point)) return {};
      const bool is_max = constraint.max && *value.number > *constraint.max;
      const Rational gap = is_max ? *value.number / *constraint.max - 1 : 1 - *value.number / *constraint.min;
      miss = {row.design, gap, one_end(constraint, is_max), value};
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

std::vector<NearestMiss> nearest_misses(const Scenario& scenario, const Settings& settings,
                                        const SearchOptions& options) {
  return hunt_all<NearestMiss>(2 * scenario.constraints.size(), options, [&](size_t i) {
    return relax(scenario, i / 2, i % 2 == 1, settings, options);
  });
}

std::vector<Design> nearest_designs(const Scenario& scenario, const Settings& settings,
                                    const SearchOptions& options) {
  std::vector<NearestMiss> misses = nearest_misses(scenario, settings, options);
  std::erase_if(misses, [](const NearestMiss& miss) { return !miss.design; });
  const auto nearness = [](const NearestMiss& miss) {
    const auto [less, more] =
        std::minmax(miss.relaxed.min ? *miss.relaxed.min : *miss.relaxed.max, *miss.value.number);
    return more == 0 ? 1 : less / more;
  };
  std::ranges::stable_sort(misses, std::greater<>(), nearness);
  std::vector<Rational> factors = {Rational(5, 4), 2, 4, 16, 64};
  if (!misses.empty()) {
    const Rational best = nearness(misses[0]);
    std::erase_if(factors, [&](const Rational& factor) { return 2 * factor * best >= 1; });
  }
  std::vector<Design> designs = hunt_all<Design>(
      factors.size(), options, [&](size_t i) { return relax_all(scenario, factors[i], settings, options); });
  if (!designs.empty()) designs.erase(designs.begin() + 1, designs.end());
  for (const NearestMiss& miss : misses) designs.push_back(*miss.design);
  return designs;
}

std::vector<HairMiss> hair_misses(const Scenario& scenario, const std::vector<Row>& rows,
                                  const std::vector<const Metric*>& columns, const Settings& settings,
                                  const SearchOptions& options) {
  const FrontGauge gauge(scenario, rows, columns);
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
        if (auto miss = gauge.miss_of(row, bounded); miss && (!nearest || miss->gap < nearest->gap))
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
