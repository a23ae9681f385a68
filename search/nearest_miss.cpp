#include "search/nearest_miss.hpp"

namespace topofront {
namespace {

constexpr Count kMissCandidates = 2'000'000;
constexpr Count kMissDearLinks = 4'000'000;

std::optional<NearestMiss> relax(const Scenario& scenario, size_t index, bool is_max,
                                 const Settings& settings) {
  const Constraint& original = scenario.constraints[index];
  const Rational bound = *(is_max ? original.max : original.min);
  Scenario relaxed = scenario;
  relaxed.objectives = {{original.metric, !is_max}};
  for (const Rational& factor :
       {Rational(5, 4), Rational(2), Rational(8), Rational(64), Rational(4096), Rational(kMaxNodes)}) {
    Constraint& moved = relaxed.constraints[index];
    if (is_max) {
      moved.max = (bound + 1) * factor;
    } else {
      moved.min = factor == kMaxNodes ? 0 : bound / factor;
    }
    try {
      const SearchResult result =
          search(relaxed, {original.metric}, settings,
                 {.max_candidates = kMissCandidates, .max_dear_links = kMissDearLinks});
      const Constraint one{original.metric, is_max ? std::nullopt : original.min,
                           is_max ? original.max : std::nullopt};
      if (!result.rows.empty())
        return NearestMiss{one, result.rows[0].design, *result.rows[0].values[0],
                           result.statistics.left_out > 0};
      if (result.statistics.left_out > 0) return {};
    } catch (const InputError&) {
      return {};  // the relaxed space is past the caps
    }
  }
  return {};
}

}  // namespace

std::vector<NearestMiss> nearest_misses(const Scenario& scenario, const Settings& settings) {
  std::vector<NearestMiss> misses;
  for (size_t i = 0; i < scenario.constraints.size(); ++i) {
    for (const bool is_max : {false, true}) {
      if (!(is_max ? scenario.constraints[i].max : scenario.constraints[i].min)) continue;
      if (auto miss = relax(scenario, i, is_max, settings)) misses.push_back(*std::move(miss));
    }
  }
  return misses;
}

}  // namespace topofront
