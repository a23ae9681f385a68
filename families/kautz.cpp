// The Kautz graph (1968): the words of n letters out of b + 1, in which no two neighbours are equal. A word
// joins the b that follow it by a shift to the left, and so the b that it follows. Links carry traffic both
// ways, and two words that follow each other have two. A word is numbered by its first letter and then, as
// digits in base b, each x_(i+1) - x_i - 1 mod b + 1.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/design/family_traits.hpp"
#include "engine/hardware/bill_bounds.hpp"
#include "families/bounds/growth.hpp"
#include "families/bounds/short_paths.hpp"

namespace topofront {
namespace {

Extent kautz_extent(Count b, Count n) {
  const Count nodes = mul_capped(b + 1, pow_capped(b, n - 1));
  // Each endpoint's traffic takes up to n of the 2b links.
  return {{.nodes = nodes, .default_p = std::max<Count>(1, 2 * b / n), .has_parallel_links = true},
          Degrees::regular(nodes, 2 * b),
          {n, Rational(n, 3)}};
}

class Kautz : public Topology, public KnowsMakeup {
  using Word = std::vector<Count>;

 public:
  Kautz(Count b, Count n)
      : Topology(kautz_extent(b, n).outline), b_(b), n_(n), tails_(pow_capped(b, n - 1)) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    const Count first = node / tails_;
    const Count tail = node % tails_;
    for (Count digit = 0; digit < b_; ++digit) {
      const Count longer = tail * b_ + digit;
      out.push_back({(first + 1 + longer / tails_) % (b_ + 1) * tails_ + longer % tails_});
      out.push_back({(first + b_ - digit) % (b_ + 1) * tails_ + (digit * tails_ + tail) / b_});
    }
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override { return kautz_extent(b_, n_).degrees; }

  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    if (n_ <= 3) return PathBounds{short_paths().paths()};
    // A walk whose shifts span w places brings in w letters. If it has d hops, it turned at most twice, in
    // one of 2 (d - w + 1) ways.
    Wide hops = 0;
    Count left = nodes() - 1;
    for (Count d = 1, spans = 0, shell = 0; d <= n_; ++d) {
      hops += left;
      spans = add_capped(spans, pow_capped(b_, d));
      shell = add_capped(shell, mul_capped(2, spans));
      left -= std::min({left, shell, mul_capped(2 * b_, pow_capped(2 * b_ - 1, d - 1))});
    }
    return PathBounds{{n_, Rational(hops, nodes() - 1)}, {n_, n_}};
  }

  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& /*reserve*/) const override {
    return n_ <= 3 ? std::optional(short_paths().histogram()) : std::nullopt;
  }

  /// The letters may take any order, and words may be read backwards.
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    const auto rotating = [this](Count first_few) {
      return [this, first_few](Count node) {
        Word x = word(node);
        for (Count& letter : x) letter = letter < first_few ? (letter + 1) % first_few : letter;
        return number(x);
      };
    };
    const auto backwards = [this](Count node) {
      Word x = word(node);
      std::ranges::reverse(x);
      return number(x);
    };
    return {rotating(2), rotating(b_ + 1), backwards};
  }

  /// A shift changes one letter, and so seldom whether the letters are low: in their sum, or by a majority.
  [[nodiscard]] std::vector<Cut> natural_cuts() const override {
    const auto by_sum = [this](Count node) {
      const Word x = word(node);
      return 2 * std::accumulate(x.begin(), x.end(), Count{0}) + node % 2 <= n_ * b_;
    };
    const auto by_majority = [this](Count node) {
      return 2 * std::ranges::count_if(word(node), [&](Count x) { return 2 * x < b_ + 1; }) + node % 2 > n_;
    };
    return {by_sum, by_majority};
  }

  /// Without the second link of each pair of words that alternate two letters, none is parallel.
  [[nodiscard]] Makeup makeup() const override {
    const Wide links = degrees()->links;
    return {.hosts = {nodes(), 2 * b_, 2 * links},
            .fans = {Makeup::Fan{links - Wide{b_} * (b_ + 1) / 2, n_ == 1 ? b_ : 2 * b_ - 1}}};
  }

  /// The words with one first letter. A run of them joins a run in another group, so cables run in bundles.
  [[nodiscard]] Count group(Count node) const override { return node / tails_; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    std::vector<Coordinate> letters;
    for (const Count letter : word(node)) letters.push_back({fmt::format("x{}", letters.size() + 1), letter});
    return letters;
  }

 private:
  /// For n <= 3. Two hops from xyz lie the words z.., ..x, .yz and xy., less those that are counted twice or
  /// lie nearer.
  [[nodiscard]] ShortPaths short_paths() const {
    const Wide b = b_;
    const Wide two_letters = b * (b + 1);
    if (n_ == 1) return {nodes(), two_letters, 0};
    const Wide at_one = 2 * b * nodes() - two_letters;
    if (n_ == 2) return ShortPaths::of_diameter_two(nodes(), at_one / 2);
    return {nodes(), at_one, two_letters * (2 * b * b * b + b * b - 7 * b + 4)};
  }

  [[nodiscard]] Word word(Count node) const {
    Word x = {node / tails_};
    for (Count place = tails_ / b_; std::ssize(x) < n_; place /= b_)
      x.push_back((x.back() + 1 + node / place % b_) % (b_ + 1));
    return x;
  }

  [[nodiscard]] Count number(const Word& x) const {
    Count node = x[0];
    for (Count i = 1; i < n_; ++i) node = node * b_ + modulo(x[i] - x[i - 1] - 1, b_ + 1);
    return node;
  }

  Count b_;
  Count n_;
  Count tails_;  // the words with one first letter
};

class KautzFamily : public RangedFamily, public HasTraits {
  enum { kB, kN };

 public:
  KautzFamily()
      : RangedFamily(
            {.name = "kautz",
             .summary = "words of n letters, joined by shifts: degree 2b and diameter n",
             .parameters = {{.name = "b", .help = "letters that may follow one; half the degree", .min = 2},
                            {.name = "n", .help = "letters in a word", .searched_from = 2}},
             .example = "kautz:b=3,n=3",
             .default_p = "the degree over n, and at least 1"}) {}

  [[nodiscard]] FamilyTraits traits() const override { return {.is_late = true, .is_capped = true}; }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<Kautz>(arguments[kB].integer(), arguments[kN].integer());
  }

  void enumerate_ranges(RangeWalk& walk) const override { each_growing_pair(walk, kautz_extent); }
};

}  // namespace

std::shared_ptr<const Family> kautz_family() { return std::make_shared<KautzFamily>(); }

}  // namespace topofront
