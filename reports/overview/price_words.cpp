#include "reports/overview/price_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/text.hpp"
#include "engine/hardware/price_scales.hpp"

namespace topofront {
namespace {

constexpr size_t kMostFlipsTold = 2;

/// The factor by which the price must move, up or down.
double remoteness(const PriceFlip& flip) {
  return std::min(flip.fall ? 1 / flip.fall->to_double() : HUGE_VAL,
                  flip.rise ? flip.rise->to_double() : HUGE_VAL);
}

/// A dominated design of another family may well be cheaper than the front's next row.
std::string rival_text(const PriceContest& contest) {
  if (contest.role != "runner-up") return "cheapest of another family";
  if (!contest.is_rival_on_front) return contest.role;
  return fmt::format("runner-up on the front{}",
                     contest.is_rival_hidden ? " (which the tolerance hides)" : "");
}

}  // namespace

std::string contest_text(const PriceContest& contest, const std::string& known, const Vocabulary& words) {
  const double gap = (contest.rival_cost - contest.cost).to_double();
  return fmt::format(
      "The {}cheapest design{} costs {} {}{} than the {}", gap > 0 ? "" : "front's ",
      contest.chosen == known ? "" : fmt::format(", {},", contest.chosen),
      words.figure(buildable_test(), std::abs(gap)), gap > 0 ? "less" : "more",
      contest.is_per_endpoint
          ? " per " + std::string(words.has_one_endpoint_per_server ? "server" : "server port")
          : "",
      contest.role == "baseline" ? contest.role : fmt::format("{}, {}", rival_text(contest), contest.rival));
}

std::string price_text(const Part& part, const Rational& factor, const Vocabulary& words) {
  const auto money = [&](Count price) {
    return words.figure(buildable_test(), (factor * Rational(price, kMillionths)).to_double());
  };
  if (part.price_per_metre == 0) return money(part.price);
  return fmt::format("{}{}/m", part.price == 0 ? "" : money(part.price) + " + ", money(part.price_per_metre));
}

std::string flip_text(const PriceFlip& flip, const Vocabulary& words) {
  std::vector<std::string> moves;
  for (const std::optional<Rational>& factor : {flip.fall, flip.rise}) {
    if (!factor) continue;
    const double times = factor->to_double();
    moves.push_back(fmt::format("{} {}, to {}", times < 1 ? "falls" : "rises",
                                times < 3 ? percent(times - 1) : fmt::format("{:.3g}-fold", times),
                                price_text(flip.part, *factor, words)));
  }
  return join(moves, ", or ");
}

std::string flip_summary(const PriceAdvice& prices, const std::string& known, const Vocabulary& words) {
  std::vector<std::string> sentences;
  for (const PriceContest& contest : prices.contests) {
    std::vector<PriceFlip> flips = contest.parts;
    std::erase_if(flips, [](const PriceFlip& flip) { return !flip.fall && !flip.rise; });
    std::ranges::stable_sort(flips, {}, remoteness);
    std::vector<std::string> moves;
    for (size_t i = 0; i < std::min(flips.size(), kMostFlipsTold); ++i)
      moves.push_back(fmt::format("{} {}", flips[i].part.name, flip_text(flips[i], words)));
    sentences.push_back(fmt::format(
        "{}. {}{}.", contest_text(contest, sentences.empty() ? known : contest.chosen, words),
        moves.empty() ? fmt::format("No one part's price changes that, from free to {} times as much",
                                    with_commas(kMaxPriceScale))
                      : "That flips soonest if " + join(moves, "; or if "),
        contest.is_exact ? "" : " (an estimate, as not every change of parts was tried)"));
  }
  if (!sentences.empty())
    sentences.emplace_back("A third design may win sooner; a search with --price-scale tells.");
  if (prices.lack == PriceAdvice::Lack::time)
    sentences.emplace_back("The time limit stopped the search for the runner-up.");
  if (prices.lack == PriceAdvice::Lack::long_search)
    sentences.emplace_back("The runner-up takes a longer search, which search --price-flips FILE runs.");
  return join(sentences, " ");
}

}  // namespace topofront
