#include "engine/flow/solver/length_ascent.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace topofront {
namespace {

constexpr double kFirstLength = 4;
/// At this length a hop more makes a walk 800 times lighter, so nearly all traffic takes shortest paths.
constexpr double kEvenSplitLength = 6;
/// Pairs with one shortest path then hardly yield, so the loads answer less than the first guess at the
/// curvature says.
constexpr double kEvenSplitStride = 4;
constexpr double kMostLength = 40'000;
constexpr double kIdle = 4;
constexpr size_t kSecants = 10;
/// The budget grows once the loads' spread is this share of what the budget is to blame for.
constexpr double kSettled = 0.35;
/// A length changes by at most so much in a step, plus this share of itself.
constexpr double kFreeStep = 4;
constexpr double kStepShare = 0.25;

/// Of `term(i)` for each i, in eight running sums, which need not wait for each other.
template <typename Term>
double sum_over(size_t count, const Term& term) {
  std::array<double, 8> sums{};
  size_t i = 0;
  for (; i + sums.size() <= count; i += sums.size()) {
    for (size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += term(i + lane);
  }
  for (; i < count; ++i) sums[0] += term(i);
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

double dot(const OrbitValues& a, const OrbitValues& b) {
  return sum_over(a.size(), [&](size_t i) { return a[i] * b[i]; });
}

OrbitValues difference(const OrbitValues& a, const OrbitValues& b) {
  OrbitValues result(a.size());
  std::ranges::transform(a, b, result.begin(), std::minus<>());
  return result;
}

/// The inverse of the curvature, as L-BFGS guesses it, among the lengths that are free to move.
class InverseCurvature {
 public:
  /// `alone` is that of each length by itself, or 0 if it is held.
  explicit InverseCurvature(OrbitValues alone) : alone_(std::move(alone)) {
    for (const double inverse : alone_) {
      is_free_.push_back(inverse > 0 ? 1 : 0);
      stiffness_.push_back(inverse > 0 ? 1 / inverse : 0);
    }
  }

  /// The oldest first. Both must outlive it.
  void add(const OrbitValues& step, const OrbitValues& fall) {
    const double both = sum_over(step.size(), [&](size_t i) { return step[i] * fall[i] * is_free_[i]; });
    const double steps = sum_over(step.size(), [&](size_t i) { return step[i] * step[i] * stiffness_[i]; });
    const double falls = sum_over(step.size(), [&](size_t i) { return fall[i] * fall[i] * alone_[i]; });
    if (both <= 1e-3 * std::sqrt(steps * falls)) return;
    pairs_.push_back({step, fall, both});
    scale_ = std::clamp(both / falls, 0.3, 2.0);
  }

  [[nodiscard]] OrbitValues times(OrbitValues x) const {
    const auto add_free = [&](double factor, const OrbitValues& y) {
      for (size_t i = 0; i < x.size(); ++i) x[i] = (x[i] + factor * y[i]) * is_free_[i];
    };
    add_free(0, x);
    std::vector<double> parts;
    for (auto pair = pairs_.rbegin(); pair != pairs_.rend(); ++pair) {
      parts.push_back(dot(pair->step, x) / pair->both);
      add_free(-parts.back(), pair->fall);
    }
    for (size_t i = 0; i < x.size(); ++i) x[i] *= scale_ * alone_[i];
    for (const Pair& pair : pairs_) {
      add_free(parts.back() - dot(pair.fall, x) / pair.both, pair.step);
      parts.pop_back();
    }
    return x;
  }

 private:
  struct Pair {
    const OrbitValues& step;
    const OrbitValues& fall;
    double both;
  };

  OrbitValues alone_;
  OrbitValues is_free_;
  OrbitValues stiffness_;
  std::vector<Pair> pairs_;
  double scale_ = 0.5;
};

}  // namespace

LengthAscent::LengthAscent(const FlowNetwork& network) : capacity_(network.capacity), size_(network.size) {
  restart();
}

void LengthAscent::restart() {
  OrbitValues of_bundle(capacity_.size());
  std::ranges::transform(capacity_, size_, of_bundle.begin(), std::divides<>());
  const double widest = *std::ranges::max_element(of_bundle);
  // Starts differ, so that one does not stall as the last did: in scale, and in whether narrow links are
  // long.
  const double first = kFirstLength * std::array{1.0, 1.5, 0.6}[starts_ % 3];
  lengths_.clear();
  for (const double own : of_bundle)
    lengths_.push_back(first + (starts_ % 2 == 1 ? 0.7 * std::ilogb(widest / own) : 0));
  ++starts_;
  settled_.clear();
  last_.reset();
  secants_.clear();
}

OrbitValues LengthAscent::gains() const {
  return settled_.empty() ? settled_ : difference(lengths_, settled_);
}

double LengthAscent::mean_congestion(const OrbitValues& loads) const {
  return dot(lengths_, loads) / dot(lengths_, capacity_);
}

/// A link is priced by its capacity, unless it is mostly idle. Shortening a wide and idle link would
/// otherwise pay for huge lengths elsewhere.
OrbitValues LengthAscent::prices(const Point& here) const {
  OrbitValues price(lengths_.size());
  for (size_t i = 0; i < price.size(); ++i)
    price[i] = std::min(kIdle * here.loads[i], here.level * capacity_[i]);
  return price;
}

void LengthAscent::start_from(const OrbitValues& even_split) {
  std::ranges::fill(lengths_, kEvenSplitLength);
  Point here{lengths_, even_split, mean_congestion(even_split)};
  const OrbitValues price = prices(here);
  OrbitValues step = direction(here, price);
  for (double& change : step) {
    change *= kEvenSplitStride;
    // Only the peak counts, so the busiest links are better lengthened too much than too little.
    change *= 1 + std::clamp(change, 0.0, 1.0);
  }
  move(step, price);
  last_ = std::move(here);
}

bool LengthAscent::advance(OrbitValues loads, double proved) {
  const double level = mean_congestion(loads);
  Point here{lengths_, std::move(loads), level};
  if (last_ && backs_off(here)) return true;
  const OrbitValues price = prices(here);
  const double blame = level / proved - 1;
  if (blame > kFlowGap / 4 && unevenness(here) < kSettled * blame) {
    first_level_ = first_level_.value_or(level);
    grow(price);
    last_.reset();
  } else {
    move(direction(here, price), price);
    last_ = std::move(here);
  }
  return *std::ranges::max_element(lengths_) <= kMostLength;
}

bool LengthAscent::backs_off(const Point& here) {
  if (secants_.size() == kSecants) secants_.pop_front();
  const auto& [step, fall] = secants_.emplace_back(
      Secant{difference(here.lengths, last_->lengths), difference(last_->loads, here.loads)});
  const double slope = dot(last_->loads, step) - last_->level * dot(capacity_, step);
  const double bend = dot(step, fall);
  if (slope <= 0 || bend <= 2 * slope) return false;
  const double share = std::max(0.1, slope / bend);
  for (size_t i = 0; i < lengths_.size(); ++i) lengths_[i] = last_->lengths[i] + share * step[i];
  return true;
}

/// The relative standard deviation of the congestion, weighted as its mean is.
double LengthAscent::unevenness(const Point& here) const {
  double sum = 0;
  for (size_t i = 0; i < lengths_.size(); ++i) {
    const double excess = here.loads[i] / (capacity_[i] * here.level) - 1;
    sum += capacity_[i] * lengths_[i] * excess * excess;
  }
  return std::sqrt(sum / dot(capacity_, lengths_));
}

/// The best lengths are nearly linear in the budget.
void LengthAscent::grow(const OrbitValues& price) {
  OrbitValues trend = gains();
  if (trend.empty() || dot(price, trend) < dot(price, lengths_) / 4) trend = lengths_;
  const double factor = dot(price, lengths_) / dot(price, trend);
  settled_ = lengths_;
  for (size_t i = 0; i < lengths_.size(); ++i) lengths_[i] = std::max(0.0, lengths_[i] + factor * trend[i]);
}

OrbitValues LengthAscent::direction(const Point& here, const OrbitValues& price) const {
  OrbitValues excess(lengths_.size());
  OrbitValues alone(lengths_.size());
  for (size_t i = 0; i < lengths_.size(); ++i) {
    const double fair = here.level * capacity_[i];
    excess[i] = here.loads[i] - fair;
    // Times the excess, this is about the logarithm of the load over what is fair.
    alone[i] = lengths_[i] > 0 || excess[i] > 0 ? 2 / (here.loads[i] + fair) : 0;
  }
  InverseCurvature inverse(std::move(alone));
  for (const Secant& secant : secants_) inverse.add(secant.step, secant.fall);
  OrbitValues step = inverse.times(std::move(excess));
  const OrbitValues costly = inverse.times(price);
  const double refund = dot(price, step) / dot(price, costly);
  for (size_t i = 0; i < step.size(); ++i) step[i] -= refund * costly[i];
  return step;
}

void LengthAscent::move(const OrbitValues& direction, const OrbitValues& price) {
  const double budget = dot(price, lengths_);
  for (size_t i = 0; i < lengths_.size(); ++i) {
    const double most = kFreeStep + kStepShare * lengths_[i];
    lengths_[i] += std::clamp(direction[i], -most, most);
  }
  // Lengths stop at 0. What that adds to the budget comes evenly off the others.
  double cut = 0;
  for (int pass = 0; pass < 8; ++pass) {
    double spent = 0;
    double payers = 0;
    for (size_t i = 0; i < lengths_.size(); ++i) {
      if (lengths_[i] <= cut) continue;
      spent += price[i] * (lengths_[i] - cut);
      payers += price[i];
    }
    if (spent <= budget * (1 + 1e-6)) break;
    cut += (spent - budget) / payers;
  }
  for (double& length : lengths_) length = std::max(0.0, length - cut);
}

}  // namespace topofront
