// The prices at which a choice flips, in words.
#pragma once

#include <string>
#include <vector>

#include "reports/tables/vocabulary.hpp"
#include "search/decision/price_flips.hpp"

namespace topofront {

/// "The cheapest design costs $80,000 less than the runner-up, NAME". It names the cheapest too, unless that
/// is `known`.
std::string contest_text(const PriceContest& contest, const std::string& known, const Vocabulary& words);
/// "$23.08 + $16.32/m".
std::string price_text(const Part& part, const Rational& factor, const Vocabulary& words);
/// "falls 40%, to $120, or rises 3.5-fold, to $700"; empty if no price flips the choice.
std::string flip_text(const PriceFlip& flip, const Vocabulary& words);
/// For each contest, the few moves in one price that flip it soonest.
std::string flip_summary(const PriceAdvice& prices, const std::string& known, const Vocabulary& words);

}  // namespace topofront
