#include "search/diagnosis/nearest_miss.hpp"

#include <algorithm>

#include "search/diagnosis/hunt.hpp"

namespace topofront {
namespace {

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

}  // namespace topofront
