// The arrangement graph (Day and Tripathi, 1992): the tuples of k different symbols out of n, joined if they
// differ in one place. They are numbered in dictionary order.
//
// Seen from one tuple, another's misplaced symbols form chains and cycles. Each takes a hop, and each cycle
// one more, as it must first be opened with a spare symbol.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/design/family_traits.hpp"
#include "engine/flow/flow_formulas.hpp"
#include "families/algebra/counting.hpp"
#include "families/bounds/growth.hpp"

namespace topofront {
namespace {

Extent arrnetwork_extent(Count n, Count k) {
  const Count nodes = falling_capped(n, k);
  // Each place is a clique of n - k + 1 nodes, as a side of a HyperX is.
  return {{.nodes = nodes, .default_p = (n - k + 1) / 2},
          Degrees::regular(nodes, mul_capped(k, n - k)),
          {3 * k / 2, Rational(Wide{k} * (n - 1), n)}};
}

class ArrangementGraph : public Topology, public KnowsFlows {
  using Tuple = std::vector<Count>;

 public:
  ArrangementGraph(Count n, Count k) : Topology(arrnetwork_extent(n, k).outline), n_(n), k_(k) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    Tuple x = tuple(node);
    for (Count spare = 0; spare < n_; ++spare) {
      if (std::ranges::count(x, spare) > 0) continue;
      for (Count& place : x) {
        const Count own = std::exchange(place, spare);
        out.push_back({number(x)});
        place = own;
      }
    }
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override { return arrnetwork_extent(n_, k_).degrees; }

  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    // All but one tuple in n have a given place wrong. j places make a cycle in (j - 1)! ways.
    Wide hops = Wide{k_} * (nodes() - nodes() / n_);
    for (Count j = 2; j <= k_; ++j) hops += falling_capped(k_, j) / j * falling_capped(n_ - j, k_ - j);
    return PathBounds{{3 * k_ / 2, Rational(hops, nodes() - 1)}};
  }

  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& /*reserve*/) const override {
    // deranged[j][c] counts the ways in which j places make c cycles, none of them of one place. And i places
    // make chains that end in spare symbols in (n - k + i - 1)! / (n - k - 1)! ways.
    std::vector<Histogram> deranged(k_ + 1, Histogram(k_ / 2 + 1));
    deranged[0][0] = 1;
    Histogram pairs(3 * k_ / 2 + 1);
    for (Count j = 0; j <= k_; ++j) {
      for (Count c = 0; c <= j / 2; ++c) {
        if (c > 0) deranged[j][c] = (deranged[j - 1][c] + deranged[j - 2][c - 1]) * (j - 1);
        for (Count i = 0; i + j <= k_; ++i) {
          pairs[i + j + c] += deranged[j][c] * binomial_capped(k_, j) * binomial_capped(k_ - j, i) *
                              falling_capped(n_ - k_ + i - 1, i) * nodes();
        }
      }
    }
    return pairs;
  }

  /// The symbols may take any order, and so may the places.
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    const auto rotating = [this](Count symbols, Count places) {
      return [=, this](Count node) {
        Tuple x = tuple(node);
        for (Count& symbol : x) symbol = symbol < symbols ? (symbol + 1) % symbols : symbol;
        std::rotate(x.begin(), x.begin() + 1, x.begin() + places);
        return number(x);
      };
    };
    return {rotating(2, 1), rotating(n_, 1), rotating(1, k_)};
  }

  /// The first half of the nodes. The tuples with one first symbol have (n - 2)! / (n - k - 1)! links to
  /// those with another. For odd n, those with the middle symbol are halved by their second.
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    const Wide half = n_ / 2;
    const Wide cut = n_ % 2 == 0 || k_ == 1 ? half * (n_ - half) * falling_capped(n_ - 2, k_ - 1)
                                            : half * half * (n_ + 1) * falling_capped(n_ - 3, k_ - 2);
    return {Rational(Wide{nodes() / 2} * (nodes() - nodes() / 2)) / *flow_formulas(capacities).uniform,
            capacities[0] * cut};
  }

  /// A symmetry takes any link to any other, so shortest paths load them alike.
  [[nodiscard]] FlowFormulas flow_formulas(std::span<const Rational> capacities) const override {
    return {.uniform = path_bounds()->least.mean * (nodes() - 1) / (capacities[0] * degrees()->highest)};
  }

  /// The clique of the last place.
  [[nodiscard]] Count group(Count node) const override { return node / (n_ - k_ + 1); }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    std::vector<Coordinate> symbols;
    for (const Count symbol : tuple(node))
      symbols.push_back({fmt::format("x{}", symbols.size() + 1), symbol});
    return symbols;
  }

 private:
  /// A digit of the number is a symbol's rank among those that the places before it have left.
  [[nodiscard]] Tuple tuple(Count node) const {
    Tuple x(k_);
    for (Count i = k_ - 1; i >= 0; node /= n_ - i--) {
      x[i] = node % (n_ - i);
      for (Count later = i + 1; later < k_; ++later) x[later] += x[later] >= x[i] ? 1 : 0;
    }
    return x;
  }

  [[nodiscard]] Count number(const Tuple& x) const {
    Count node = 0;
    for (Count i = 0; i < k_; ++i)
      node =
          node * (n_ - i) + x[i] - std::count_if(x.begin(), x.begin() + i, [&](Count y) { return y < x[i]; });
    return node;
  }

  Count n_;
  Count k_;
};

class ArrnetworkFamily : public RangedFamily, public HasTraits {
  enum { kN, kK };

 public:
  ArrnetworkFamily()
      : RangedFamily({.name = "arrnetwork",
                      .summary = "tuples of k different symbols out of n, joined if they differ in one place",
                      .parameters = {{.name = "n", .help = "symbols", .min = 2},
                                     {.name = "k", .help = "places; fewer than n", .searched_from = 2}},
                      .example = "arrnetwork:n=5,k=2",
                      .default_p = "half of n - k + 1, rounded down"}) {}

  [[nodiscard]] FamilyTraits traits() const override { return {.is_late = true, .is_capped = true}; }

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    if (!given[kN].is_set() || given[kK].integer_or(0) < given[kN].integer()) return "";
    return fmt::format("k = {} leaves none of n = {} symbols to change to; use k = {}, or n = {}",
                       given[kK].str(), given[kN].str(), given[kN].integer() - 1, given[kK].integer() + 1);
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<ArrangementGraph>(arguments[kN].integer(), arguments[kK].integer());
  }

  void enumerate_ranges(RangeWalk& walk) const override {
    Space& space = walk.space();
    const Space::Fits fits = fits_of(space, [](Count k) { return arrnetwork_extent(k + 1, k); });
    for (const Count k : space.values(kK, fits)) {
      each_growing(walk, kN,
                   {.extent = [k](Count n) { return arrnetwork_extent(n, k); },
                    .offer =
                        [k](Space& into, Count n) {
                          into.offer({n, k});
                        },
                    .from = k + 1});
    }
  }
};

}  // namespace

std::shared_ptr<const Family> arrnetwork_family() { return std::make_shared<ArrnetworkFamily>(); }

}  // namespace topofront
