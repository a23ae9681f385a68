// The orthogonal fat tree (Valerio et al., 1994; Kathareios et al., 2015). The projective plane over GF(q)
// has R = q^2 + q + 1 points and as many lines. Each point is two leaves, each line a spine, and a leaf joins
// the q + 1 lines through its point. Two points share one line, so all leaves are two hops apart. The leaves
// of point i are nodes i and R + i, and line i is node 2R + i.
#include <cmath>

#include "engine/design/family_traits.hpp"
#include "engine/plugin/lazy.hpp"
#include "families/algebra/projective_plane.hpp"
#include "families/bounds/growth.hpp"
#include "families/trees/two_levels.hpp"

namespace topofront {
namespace {

Extent oft_extent(Count q) {
  const Count points = ProjectivePlane::points_for(q);
  return two_level_extent(mul_capped(2, points), points, q + 1);
}

class OrthogonalFatTree : public TwoLevels {
  using Triple = ProjectivePlane::Triple;

 public:
  explicit OrthogonalFatTree(Count q)
      : TwoLevels(oft_extent(q)), q_(q), points_(ProjectivePlane::points_for(q)) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    plane().each_incident(node % points_, [&](Count other) {
      if (node < hosts()) return out.push_back({hosts() + other});
      out.insert(out.end(), {{other}, {points_ + other}});
    });
  }

  /// Shears and a rotation of the coordinates give all of SL(3, q), under which lines move by the inverse
  /// transpose. And the two sets of leaves may change places.
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    const auto of_triples = [this](auto move) {
      return [this, move](Count node) {
        return node - node % points_ + plane().number(move(plane().point(node % points_), node >= hosts()));
      };
    };
    std::vector<Symmetry> symmetries = {
        [this](Count node) { return node < hosts() ? (node + points_) % hosts() : node; },
        of_triples([](const Triple& v, bool /*is_line*/) {
          return Triple{v[1], v[2], v[0]};
        })};
    for (const Count c : plane().field().basis()) {
      symmetries.emplace_back(of_triples([this, c](const Triple& v, bool is_line) {
        return is_line ? plane().add(v, c, {0, plane().field().subtract(0, v[0]), 0})
                       : plane().add(v, c, {v[1], 0, 0});
      }));
    }
    return symmetries;
  }

  /// One set of leaves; or half of the points, with the spines that have most of their leaves there.
  [[nodiscard]] std::vector<Cut> natural_cuts() const override {
    const auto by_points = [this](Count node) {
      const auto is_inside = [this](Count leaf) { return 2 * (leaf % points_) + leaf / points_ < points_; };
      if (node < hosts()) return is_inside(node);
      Count inside = 0;
      plane().each_incident(node % points_, [&](Count point) { inside += is_inside(point) ? 1 : 0; });
      return 2 * inside > q_ + 1;
    };
    return {Topology::natural_cuts()[0], by_points};
  }

  /// Under any halving, the variance of a spine's leaves on one side is at most q, as two points share one
  /// line. So at least q + 1 - sqrt(q) of its links are cut, in the mean.
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    const auto spared = static_cast<Count>(std::ceil(std::sqrt(static_cast<double>(q_)) * 1024));
    const Rational per_spine = capacities[0] * points_;
    return {per_spine * (Rational(q_ + 1) - Rational(spared, 1024)), per_spine * (q_ + 1)};
  }

  /// A point's two leaves, and the line of the same number.
  [[nodiscard]] Count group(Count node) const override { return node % points_; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    const Triple v = ProjectivePlane::point(q_, node % points_);
    return {{"level", node / hosts()}, {"set", node / points_ % 2}, {"x0", v[0]}, {"x1", v[1]}, {"x2", v[2]}};
  }

 private:
  [[nodiscard]] const ProjectivePlane& plane() const {
    return plane_.get([&] { return ProjectivePlane(q_); });
  }

  Count q_;
  Count points_;
  Lazy<ProjectivePlane> plane_;
};

class OftFamily : public RangedFamily, public HasTraits {
 public:
  OftFamily()
      : RangedFamily(
            {.name = "oft",
             .summary = "the orthogonal fat tree: two levels, in which every two leaves share a spine",
             .parameters = {{.name = "q", .help = "a prime power", .min = 2}},
             .example = "oft:q=3",
             .default_p = "q + 1"}) {}

  [[nodiscard]] FamilyTraits traits() const override { return {.is_late = true, .shares_parameters = true}; }

  [[nodiscard]] std::string objection(const Arguments& arguments) const override {
    return arguments[0].is_set() ? field_objection("q", arguments[0].integer(), 2) : "";
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<OrthogonalFatTree>(arguments[0].integer());
  }

  void enumerate_ranges(RangeWalk& walk) const override {
    each_growing(walk, 0, {oft_extent, [](Space& space, Count q) { space.offer({q}); }});
  }
};

}  // namespace

std::shared_ptr<const Family> oft_family() { return std::make_shared<OftFamily>(); }

}  // namespace topofront
