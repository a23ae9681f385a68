// One bill's cost is a line in the factor on a part's price. A design takes the cheapest parts, so its cost
// is the least of such lines: it lies below each of them, and above each chord. The search bills both designs
// at the ends of an interval, and splits it where two lines cross until those bounds clear it, or both costs
// are straight on it.
#include "search/decision/price_flips.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "engine/analysis/bills.hpp"
#include "engine/hardware/price_scales.hpp"
#include "search/decision/decide.hpp"

namespace topofront {
namespace {

/// The links, those of endpoints included, past which a design is billed only once.
constexpr Count kMostRebilledLinks = 5'000'000;
/// Those of both designs times the parts, past which only the parts that they buy today are tried.
constexpr Count kMostLinksForAllParts = 200'000'000;
/// For one part, in one direction.
constexpr int kMostProbes = 100;
/// An interval within one such part of its end is a point.
constexpr Count kFinest = 1'000'000;

struct CostLine {
  Rational rest;
  Rational spent;  ///< on the part, at a factor of 1

  [[nodiscard]] Rational at(const Rational& factor) const { return rest + spent * factor; }
};

/// A design, billed at any price of one part.
class Bidder {
 public:
  /// Two are in use at once, so each has a budget of its own, and keeps its graph only if that is small.
  Bidder(const Design& design, bool per_endpoint, Settings settings)
      : today_(settings.model.catalogue),
        settings_(with_own_budget(std::move(settings))),
        analysis_(design.shape, settings_),
        cluster_(analysis_, design.p, design.copies),
        divisor_(per_endpoint ? cluster_.endpoints() : 1),
        spent_today_(spending()) {
    if (!is_small()) analysis_.shed();
  }

  [[nodiscard]] Rational links() {
    return cluster_.endpoints() * cluster_.copies().planes +
           Rational(analysis_.degrees().links) * cluster_.copies().count();
  }
  [[nodiscard]] bool is_small() { return links() <= kMostRebilledLinks; }

  CostLine line(size_t part, const Rational& factor) {
    if (factor == 1 || !is_small()) return line_of(spent_today_, part);
    const auto [known, is_new] = lines_.try_emplace({part, factor});
    if (!is_new) return known->second;
    auto moved = std::make_shared<Catalogue>(*today_);
    for (std::vector<Part>* kind : moved->kinds()) {
      for (Part& one : *kind) {
        if (moved->place_of(one) == part) one = at_price_scale(one, factor);
      }
    }
    settings_.model.catalogue = moved;
    return known->second = line_of(spending(), part);
  }

 private:
  static Settings with_own_budget(Settings settings) {
    settings.memory = std::make_shared<MemoryBudget>(settings.memory->total());
    return settings;
  }

  /// What the parts that the settings' catalogue picks cost at today's prices, by their places.
  std::map<size_t, Rational> spending() {
    pulse(settings_.tick);
    const std::vector<const Part*> parts = today_->parts();
    std::map<size_t, Rational> spent;
    for (Bill::Line line : bill_of(cluster_).lines) {
      const size_t place = settings_.model.catalogue->place_of(*line.part);
      line.part = parts[place];
      spent[place] = line.cost() / divisor_;
    }
    return spent;
  }

  static CostLine line_of(const std::map<size_t, Rational>& spending, size_t part) {
    CostLine line;
    for (const auto& [place, spent] : spending) {
      Rational& sum = place == part ? line.spent : line.rest;
      sum = sum + spent;
    }
    return line;
  }

  std::shared_ptr<const Catalogue> today_;
  Settings settings_;
  Analysis analysis_;
  Cluster cluster_;
  Rational divisor_;
  std::map<size_t, Rational> spent_today_;
  std::map<std::pair<size_t, Rational>, CostLine> lines_;
};

/// For one part, from today's price toward another.
class FlipHunt {
 public:
  FlipHunt(Bidder& cheaper, Bidder& dearer, size_t part) : cheaper_(cheaper), dearer_(dearer), part_(part) {}

  std::optional<Rational> toward(const Rational& factor) {
    probes_ = 0;
    return first_flip(probe(1), probe(factor));
  }
  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  struct Probe {
    Rational factor;
    CostLine cheaper;
    CostLine dearer;

    [[nodiscard]] Rational lead() const { return dearer.at(factor) - cheaper.at(factor); }
  };

  Probe probe(const Rational& factor) {
    ++probes_;
    return {factor, cheaper_.line(part_, factor), dearer_.line(part_, factor)};
  }

  /// Where a design's lines at the two ends cross, if that is between them.
  static std::optional<Rational> kink(const Probe& near, const Probe& far, CostLine Probe::*design) {
    const CostLine& a = near.*design;
    const CostLine& b = far.*design;
    if (a.spent == b.spent) return {};
    const Rational at = (b.rest - a.rest) / (a.spent - b.spent);
    return (at - near.factor) * (at - far.factor) < 0 ? std::optional(at) : std::nullopt;
  }

  static bool is_straight(const Probe& near, const Probe& far, CostLine Probe::*design) {
    return (near.*design).at(far.factor) == (far.*design).at(far.factor) ||
           (near.*design).at(near.factor) == (far.*design).at(near.factor);
  }

  /// The cheaper design leads at `near`.
  std::optional<Rational> first_flip(const Probe& near, const Probe& far) {
    const Rational width = far.factor - near.factor;
    const std::optional<Rational> peak = kink(near, far, &Probe::cheaper);
    const auto chord = [&](const Rational& factor) {
      const Rational start = near.dearer.at(near.factor);
      return start + (far.dearer.at(far.factor) - start) * (factor - near.factor) / width;
    };
    if (far.lead() > 0 && (!peak || chord(*peak) > near.cheaper.at(*peak))) return {};
    const bool is_plain = is_straight(near, far, &Probe::cheaper) && is_straight(near, far, &Probe::dearer);
    const bool is_point = std::max(width, -width) * kFinest < std::max(near.factor, far.factor);
    if (is_plain || is_point || probes_ >= kMostProbes) {
      gave_up_ = gave_up_ || (!is_plain && !is_point);
      if (far.lead() > 0) return {};
      return near.factor + width * near.lead() / (near.lead() - far.lead());
    }
    const Probe middle =
        probe(peak.value_or(kink(near, far, &Probe::dearer).value_or(near.factor + width / 2)));
    const std::optional<Rational> sooner = first_flip(near, middle);
    return sooner ? sooner : first_flip(middle, far);
  }

  Bidder& cheaper_;
  Bidder& dearer_;
  size_t part_;
  int probes_ = 0;
  bool gave_up_ = false;
};

}  // namespace

PriceContest price_contest(const Design& chosen, const Design& rival, bool per_endpoint,
                           const Settings& settings) {
  Bidder ours(chosen, per_endpoint, settings);
  Bidder theirs(rival, per_endpoint, settings);
  PriceContest contest{.chosen = chosen.name(),
                       .rival = rival.name(),
                       .is_per_endpoint = per_endpoint,
                       .cost = ours.line(0, 1).at(1),
                       .rival_cost = theirs.line(0, 1).at(1),
                       .is_exact = ours.is_small() && theirs.is_small()};
  const bool leads = contest.cost < contest.rival_cost;
  const std::vector<const Part*> parts = settings.model.catalogue->parts();
  const bool tries_all = (ours.links() + theirs.links()) * std::ssize(parts) <= kMostLinksForAllParts;
  contest.is_exact = contest.is_exact && tries_all;
  for (size_t i = 0; i < parts.size() && contest.cost != contest.rival_cost; ++i) {
    PriceFlip flip{*parts[i], ours.line(i, 1).spent, theirs.line(i, 1).spent};
    const bool is_bought = flip.spent != 0 || flip.rival_spent != 0;
    if (!is_bought && !tries_all) continue;
    FlipHunt hunt(leads ? ours : theirs, leads ? theirs : ours, i);
    flip.fall = hunt.toward(0);
    if (flip.fall == 0) flip.fall.reset();  // a tie, with no price beyond it
    if (is_bought) flip.rise = hunt.toward(kMaxPriceScale);
    contest.is_exact = contest.is_exact && !hunt.gave_up();
    if (is_bought || flip.fall) contest.parts.push_back(std::move(flip));
  }
  return contest;
}

std::vector<PriceContest> price_contests(const std::vector<const Metric*>& columns, const Study::Part& part,
                                         Settings settings, const Row* behind, bool needs_all) {
  const size_t lead = lead_objective(part.objectives);
  const Metric* judged = part.objectives[lead].metric;
  if (judged->wording.form != Wording::Form::money) judged = &buildable_test();
  const size_t column = std::ranges::find(columns, judged) - columns.begin();
  if (!part.model || column == columns.size()) return {};
  settings.model = *part.model;
  const auto price = [&](const Row& row) { return row.values[column].value_or(Value{}).number; };

  const auto next_on_front = [&](const Rational& floor) {
    const Row* best = nullptr;
    for (const Row& row : part.result.rows) {
      if (!row.on_front || price(row) <= floor) continue;
      if (best == nullptr || price(row) < price(*best) ||
          (price(row) == price(*best) && reads_before(row, *best, lead)))
        best = &row;
    }
    return best;
  };
  const Row* chosen = next_on_front(-1);
  if (chosen == nullptr) return {};
  const Row* runner_up = next_on_front(*price(*chosen));
  if (runner_up == nullptr) runner_up = behind;
  const Row* other = nullptr;
  for (const auto& [row, broken] : part.by_family) {
    if (broken.empty() && row.design.shape.family != chosen->design.shape.family && price(row) &&
        (other == nullptr || price(row) < price(*other)))
      other = &row;
  }
  const std::array<std::pair<const Row*, const char*>, 3> rivals = {
      {{runner_up, "runner-up"},
       {other, "other family"},
       {part.baseline ? &part.baseline->row : nullptr, "baseline"}}};
  std::vector<PriceContest> contests;
  for (const auto& [rival, role] : rivals) {
    if (rival == nullptr || !price(*rival) || price(*rival) == price(*chosen)) continue;
    if (const auto known = std::ranges::find(contests, rival->design.name(), &PriceContest::rival);
        known != contests.end()) {
      if (rival != other) known->role = role;
      continue;
    }
    try {
      contests.push_back(price_contest(chosen->design, rival->design, judged != &buildable_test(), settings));
      contests.back().role = role;
      contests.back().is_rival_on_front = rival->on_front && rival != behind;
      contests.back().is_rival_hidden = rival->is_thinned;
    } catch (const InputError&) {
      continue;  // both were billed before, so this is a merge, and lacks a graph's file
    } catch (const RunError&) {
      if (needs_all) throw;
    }
  }
  return contests;
}

}  // namespace topofront
