// The multi-layer full mesh (Kathareios et al., 2015): h layers of h + 1 leaves. The leaves i of all layers
// are column i, and each two columns have a spine that joins all their leaves. So a layer is a full mesh,
// with a spine in each link. Leaf i of layer j is node i h + j. Spine (d - 1)(h + 1) + i follows, for columns
// i and i + d mod h + 1.
#include "engine/design/family_traits.hpp"
#include "families/trees/two_levels.hpp"

namespace topofront {
namespace {

Extent mlfm_extent(Count h) {
  const Count leaves = mul_capped(h, h + 1);
  return two_level_extent(leaves, leaves / 2, h);
}

class MultiLayerFullMesh : public TwoLevels {
 public:
  explicit MultiLayerFullMesh(Count h) : TwoLevels(mlfm_extent(h)), h_(h) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    if (node < hosts()) {
      for (Count other = 0; other <= h_; ++other) {
        if (other != node / h_) out.push_back({spine(node / h_, other)});
      }
      return;
    }
    for (const Count column : columns(node)) {
      for (Count layer = 0; layer < h_; ++layer) out.push_back({column * h_ + layer});
    }
  }

  /// The columns may take any order, and so may the leaves of each.
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    const auto rotating = [this](Count first_few) {
      return [this, first_few](Count node) {
        const auto next = [&](Count column) {
          return column < first_few ? (column + 1) % first_few : column;
        };
        if (node < hosts()) return next(node / h_) * h_ + node % h_;
        return spine(next(columns(node)[0]), next(columns(node)[1]));
      };
    };
    return {rotating(2), rotating(h_ + 1), [this](Count node) { return node < h_ ? (node + 1) % h_ : node; }};
  }

  /// Half of the leaves, and the spines that have more than half of their own among them.
  [[nodiscard]] std::vector<Cut> natural_cuts() const override {
    return {[this](Count node) {
      if (node < hosts()) return node < hosts() / 2;
      Count inside = 0;
      for (const Count column : columns(node)) inside += std::clamp<Count>(hosts() / 2 - column * h_, 0, h_);
      return inside > h_;
    }};
  }

  /// A cut is concave in the leaves that it takes of each column, so the best one splits at most one column.
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    const Rational best = capacities[0] * (Wide{h_} * ((h_ + 1) / 2) * (h_ / 2 + 1));
    return {best, best};
  }

  /// A column, with half of its spines.
  [[nodiscard]] Count group(Count node) const override {
    return node < hosts() ? node / h_ : columns(node)[0];
  }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    const bool is_leaf = node < hosts();
    return {{"level", Count{is_leaf ? 0 : 1}},
            {"column", group(node)},
            {"index", is_leaf ? node % h_ : (node - hosts()) / (h_ + 1)}};
  }

 private:
  [[nodiscard]] std::array<Count, 2> columns(Count spine) const {
    const Count first = (spine - hosts()) % (h_ + 1);
    return {first, (first + 1 + (spine - hosts()) / (h_ + 1)) % (h_ + 1)};
  }

  /// Of its two spellings, the one with the lower number is in use.
  [[nodiscard]] Count spine(Count one, Count other) const {
    const auto from = [this](Count i, Count j) { return (modulo(j - i, h_ + 1) - 1) * (h_ + 1) + i; };
    return hosts() + std::min(from(one, other), from(other, one));
  }

  Count h_;
};

class MlfmFamily : public RangedFamily, public HasTraits {
 public:
  MlfmFamily()
      : RangedFamily(
            {.name = "mlfm",
             .summary = "the multi-layer full mesh: two levels, with a spine for each two columns of leaves",
             .parameters = {{.name = "h", .help = "layers, and uplinks at a leaf", .searched_from = 2}},
             .example = "mlfm:h=4",
             .default_p = "h"}) {}

  [[nodiscard]] FamilyTraits traits() const override { return {.is_late = true, .is_capped = true}; }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<MultiLayerFullMesh>(arguments[0].integer());
  }

  void enumerate_ranges(RangeWalk& walk) const override {
    each_growing(walk, 0, {mlfm_extent, [](Space& space, Count h) { space.offer({h}); }});
  }
};

}  // namespace

std::shared_ptr<const Family> mlfm_family() { return std::make_shared<MlfmFamily>(); }

}  // namespace topofront
