// How far the price of one part must move before the cheaper of two designs is the dearer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/study/study.hpp"

namespace topofront {

struct PriceFlip {
  Part part;       ///< at today's price
  Rational spent;  ///< on it by the chosen design
  Rational rival_spent;
  /// The nearest factors on its price, below and above 1, at which both cost the same. None if no factor from
  /// 0 to kMaxPriceScale does.
  std::optional<Rational> fall = {};
  std::optional<Rational> rise = {};
};

struct PriceContest {
  std::string chosen;  ///< the names of the designs
  std::string rival;
  std::string role = {};         ///< the rival's: "runner-up", "other family" or "baseline"
  bool is_per_endpoint = false;  ///< and so are its sums of money
  Rational cost = {};
  Rational rival_cost = {};
  std::vector<PriceFlip> parts = {};  ///< those that either buys, or that can flip it
  /// Each design buys the cheapest parts at every price. If false, that took too much work.
  bool is_exact = true;
  bool is_rival_on_front = false;
  bool is_rival_hidden = false;  ///< by the tolerance
};

struct PriceAdvice {
  enum class Lack { none, long_search, time };

  std::vector<PriceContest> contests = {};
  Lack lack = Lack::none;  ///< what it would take to know the runner-up
};

/// By total cost, or by cost per endpoint. Both must be buildable under the settings' model, and differ in
/// cost.
PriceContest price_contest(const Design& chosen, const Design& rival, bool per_endpoint,
                           const Settings& settings);

/// The cheapest design of the front against the runner-up, the cheapest of another family's own front, and
/// the baseline, as far as the part has those and their prices. The runner-up is the next cheapest row of the
/// exact front, or else `behind`, which may be null. A contest that memory cannot hold is left out, unless
/// all are needed.
std::vector<PriceContest> price_contests(const std::vector<const Metric*>& columns, const Study::Part& part,
                                         Settings settings, const Row* behind, bool needs_all);

}  // namespace topofront
