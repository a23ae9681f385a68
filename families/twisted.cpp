// The twisted torus (Camara et al., 2010), as in TPU pods. Its sides are K or 2K, and the wrap link of a
// short side also moves K along every long side. Nodes are numbered as in a torus.
//
// Every node sees the same network. Let another lie m_i <= K/2 away along the short sides, at most t along
// any, and L in all along the b long ones. Going the other way round the short side with t costs K - 2t more,
// and turns L into bK - L. So it is sum m_i + min(L, (b + 1) K - 2t - L) hops away.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "engine/design/family_traits.hpp"
#include "families/algebra/counting.hpp"
#include "families/algebra/pair_polynomial.hpp"
#include "families/bounds/growth.hpp"
#include "families/products/sides.hpp"

namespace topofront {
namespace {

/// The histogram takes about the square of K times the dimensions in steps.
constexpr Count kMostHistogramSpan = 60'000;

struct Twist {
  Count k;
  Count longs;
  Count shorts;

  static Twist of(const std::vector<Count>& sides) {
    const Count k = std::ranges::min(sides);
    const Count shorts = std::ranges::count(sides, k);
    return {k, std::ssize(sides) - shorts, shorts};
  }

  /// Falling, as a search lists them.
  [[nodiscard]] std::vector<Count> sides() const {
    std::vector<Count> sides(longs + shorts, k);
    std::fill_n(sides.begin(), longs, 2 * k);
    return sides;
  }

  [[nodiscard]] Extent extent() const {
    const Count n = longs + shorts;
    const Count nodes = mul_capped(pow_capped(k, n), pow_capped(2, longs));
    const Count diameter = add_capped(mul_capped(shorts - 1, k / 2), mul_capped(longs + 1, k) / 2);
    return {
        {.nodes = nodes, .dimension = n}, Degrees::regular(nodes, 2 * n), {diameter, Rational(diameter, 2)}};
  }

  /// The nodes at each distance from one.
  [[nodiscard]] Histogram shells() const {
    Histogram along_longs = {1};
    for (Count axis = 0; axis < longs; ++axis) along_longs = times_arc(along_longs, 2 * k, k);
    Histogram shells(extent().least.diameter + 1);
    for (Count t = 0; t <= k / 2; ++t) {
      const Count round_trip = (longs + 1) * k - 2 * t;
      Histogram within(round_trip / 2 + 1);
      for (Count l = 0; l <= longs * k; ++l) within[std::min(l, round_trip - l)] += along_longs[l];
      // The nodes whose largest m_i is t are those within t, less those within t - 1.
      Histogram nearer = t == 0 ? Histogram() : within;
      for (Count axis = 0; axis < shorts; ++axis) {
        within = times_arc(within, k, t);
        if (t > 0) nearer = times_arc(nearer, k, t - 1);
      }
      for (size_t d = 0; d < within.size(); ++d) shells[d] += within[d] - (d < nearer.size() ? nearer[d] : 0);
    }
    return shells;
  }

  /// From one node to all. It sums a linear function over the whole points of polytopes whose corners are
  /// multiples of K/2. So for even K, and for odd K, it is a polynomial of degree n + 1 (Ehrhart), which
  /// Newton's formula extends from the smallest tori.
  [[nodiscard]] Rational hops() const {
    const Count samples = longs + shorts + 2;
    const Count first = 4 - k % 2;
    const Count place = (k - first) / 2;
    if (place < samples) return counted_hops();
    std::vector<Rational> differences;
    for (Count i = 0; i < samples; ++i)
      differences.push_back(Twist{first + 2 * i, longs, shorts}.counted_hops());
    Rational sum = 0;
    for (Count order = 0; order < samples; ++order) {
      sum = sum + differences[0] * binomial(place, order);
      for (Count i = 0; i + order + 1 < samples; ++i) differences[i] = differences[i + 1] - differences[i];
    }
    return sum;
  }

  [[nodiscard]] Wide counted_hops() const {
    Wide sum = 0;
    Count distance = 0;
    for (const Wide shell : shells()) sum += shell * distance++;
    return sum;
  }
};

class TwistedTorus : public Topology {
 public:
  explicit TwistedTorus(const std::vector<Count>& sides)
      : Topology(Twist::of(sides).extent().outline), twist_(Twist::of(sides)), sides_(sides) {
    Count stride = 1;
    for (const Count side : sides) {
      (side == twist_.k ? short_strides_ : long_strides_).push_back(stride);
      stride = mul_capped(stride, side);
    }
  }

  void neighbours(Count node, std::vector<Link>& out) const override {
    for (const Count sign : {-1, 1}) {
      for (const Count stride : long_strides_) out.push_back({along_long(node, stride, sign)});
      for (const Count stride : short_strides_) out.push_back({along_short(node, stride, sign)});
    }
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override { return twist_.extent().degrees; }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    return PathBounds{{twist_.extent().least.diameter, twist_.hops() / (nodes() - 1)}};
  }
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& /*reserve*/) const override {
    if (twist_.k * std::ssize(sides_) > kMostHistogramSpan) return {};
    Histogram pairs = twist_.shells();
    for (Wide& count : pairs) count *= nodes();
    return pairs;
  }

  /// A step along any axis, and those of the box: reversing a short side keeps the twist, as K = -K mod 2K.
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    std::vector<Symmetry> symmetries = box_symmetries(sides_);
    symmetries.emplace_back([this](Count node) { return along_long(node, long_strides_[0], 1); });
    symmetries.emplace_back([this](Count node) { return along_short(node, short_strides_[0], 1); });
    return symmetries;
  }

  /// Across a long side the twisted links are cut too. They keep the difference of two long coordinates,
  /// though. Across an odd short side, the middle slab is halved along a long one.
  [[nodiscard]] std::vector<Cut> natural_cuts() const override {
    const auto across_long = [this](Count node) {
      const Count other = twist_.longs > 1 ? node / long_strides_[1] : 0;
      return modulo(node / long_strides_[0] - other, 2 * twist_.k) < twist_.k;
    };
    const auto across_short = [this](Count node) {
      const Count x = node / short_strides_[0] % twist_.k;
      return 2 * x + node / long_strides_[0] / twist_.k % 2 < twist_.k;
    };
    return {across_long, across_short};
  }

  /// The torus with all sides 2K covers this one. Its routing puts K/4 times the nodes on each link, which
  /// gives the lower bound.
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    const auto [k, longs, shorts] = twist_;
    const Wide lines = nodes() / k;
    const Wide across_long = lines * (longs > 1 ? 2 : 1 + shorts);
    const Wide across_short = lines * 2 + k % 2 * (lines / k) * shorts;
    return {capacities[0] * lines, capacities[0] * std::min(across_long, across_short)};
  }

  /// Cubes of side K, which are the racks of a TPU pod.
  [[nodiscard]] Count group(Count node) const override {
    Count corner = 0;
    for (const Count stride : long_strides_) corner += node / stride / twist_.k % 2 * twist_.k * stride;
    return corner;
  }

  [[nodiscard]] Drawing drawing() const override { return Drawing::grid; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    return box_coordinates(sides_, node);
  }

 private:
  [[nodiscard]] Count along_long(Count node, Count stride, Count steps) const {
    const Count x = node / stride % (2 * twist_.k);
    return node + (modulo(x + steps, 2 * twist_.k) - x) * stride;
  }

  [[nodiscard]] Count along_short(Count node, Count stride, Count sign) const {
    const Count x = node / stride % twist_.k + sign;
    if (x >= 0 && x < twist_.k) return node + sign * stride;
    node -= sign * (twist_.k - 1) * stride;
    for (const Count other : long_strides_) node = along_long(node, other, twist_.k);
    return node;
  }

  Twist twist_;
  std::vector<Count> sides_;
  std::vector<Count> long_strides_;
  std::vector<Count> short_strides_;
};

/// Of as many sides, and at least two: the one with the same shortest side, the one with the most nodes up to
/// those of the box, and the one with the fewest beyond.
std::string nearest_twists(const std::vector<Count>& sides) {
  const Count n = std::clamp<Count>(std::ssize(sides), 2, 24);
  const Count nodes =
      std::min(kMaxNodes / 4, std::accumulate(sides.begin(), sides.end(), Count{1}, mul_capped<>));
  const auto size = [](const Twist& twist) { return twist.extent().outline.nodes; };
  std::optional<Twist> below;
  std::optional<Twist> above;
  for (Count longs = 1; longs < n; ++longs) {
    const auto root =
        static_cast<Count>(std::pow(static_cast<double>(nodes >> longs), 1 / static_cast<double>(n)));
    for (Count k = std::max<Count>(3, root - 1); k <= std::max<Count>(3, root + 2); ++k) {
      const Twist twist{k, longs, n - longs};
      if (size(twist) <= nodes && (!below || size(twist) > size(*below))) below = twist;
      if (size(twist) > nodes && (!above || size(twist) < size(*above))) above = twist;
    }
  }
  std::vector<std::string> names;
  const Count least = std::ranges::min(sides);
  const Count longs = std::ranges::count_if(sides, [&](Count side) { return 2 * side >= 3 * least; });
  const Twist alike{least, std::clamp<Count>(longs, 1, n - 1), n - std::clamp<Count>(longs, 1, n - 1)};
  const bool has_alike = least >= 3 && std::ssize(sides) == n && size(alike) <= kMaxNodes;
  for (const std::optional<Twist>& twist : {has_alike ? std::optional(alike) : std::nullopt, below, above}) {
    const std::string name = twist ? Argument(twist->sides()).str() : "";
    if (twist && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return fmt::format("{}", fmt::join(names, " or "));
}

class TwistedFamily : public RangedFamily, public HasTraits {
  enum { kDims, kN };

 public:
  TwistedFamily()
      : RangedFamily(
            {.name = "twisted",
             .summary = "a torus with sides K and 2K, whose short sides wrap with a twist, as in TPU pods",
             .parameters = {dims_parameter(Parameter::Role::required),
                            {.name = "n",
                             .help = "dimensions, for a search",
                             .min = 2,
                             .searched_to = 6,
                             .role = Parameter::Role::optional}},
             .example = "twisted:dims=8x4x4"}) {}

  [[nodiscard]] FamilyTraits traits() const override { return {.is_late = true, .shares_parameters = true}; }

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    if (!given[kDims].is_set()) return "";
    const std::vector<Count>& sides = given[kDims].list();
    const Twist twist = Twist::of(sides);
    if (twist.k >= 3 && twist.longs > 0 && std::ranges::count(sides, 2 * twist.k) == twist.longs)
      return box_objection(given[kDims], given[kN]);
    return fmt::format(
        "dims={} cannot be twisted, which takes sides of K and of 2K, with K at least 3; use {}",
        given[kDims].str(), nearest_twists(sides));
  }
  [[nodiscard]] Arguments canonical(Arguments given) const override { return {given[kDims], {}}; }
  [[nodiscard]] Arguments implied(Arguments given) const override {
    return {given[kDims], std::ssize(given[kDims].list())};
  }
  [[nodiscard]] Arguments listed(Arguments given) const override {
    return {Box::of(given[kDims]).sorted().sides, {}};
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<TwistedTorus>(arguments[kDims].list());
  }

  void enumerate_ranges(RangeWalk& walk) const override {
    Space& space = walk.space();
    if (!space.range(kDims).items().empty()) return offer_named(space);
    const auto fits = [&](Count n) { return Twist{3, 1, n - 1}.extent().may_fit(space); };
    for (const Count n : space.values(kN, fits)) {
      for (Count longs = 1; longs < n; ++longs) {
        const auto twist = [=](Count k) { return Twist{k, longs, n - longs}; };
        each_growing(walk, "dims",
                     {.extent = [=](Count k) { return twist(k).extent(); },
                      .offer =
                          [=](Space& into, Count k) {
                            into.offer({twist(k).sides(), {}});
                          },
                      .from = 3});
      }
    }
  }

 private:
  void offer_named(Space& space) const {
    std::set<Arguments> shapes;
    for (const Argument& dims : space.range(kDims).items()) {
      if (objection({dims, {}}).empty() && Twist::of(dims.list()).extent().may_fit(space) &&
          (!space.range(kN).is_set() || space.allows(kN, std::ssize(dims.list()))))
        shapes.insert(listed({dims, {}}));
    }
    for (const Arguments& shape : shapes) space.offer(shape);
  }
};

}  // namespace

std::shared_ptr<const Family> twisted_family() { return std::make_shared<TwistedFamily>(); }

}  // namespace topofront
