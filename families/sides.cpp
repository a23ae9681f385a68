#include "families/sides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/error.hpp"

namespace topofront {
namespace {

/// Chooses sides from the shortest up, so that each choice bounds all that follow.
class BoxWalk {
 public:
  BoxWalk(Space& space, const BoxSearch& search, const std::function<void(const Box&)>& visit)
      : space_(space),
        search_(search),
        visit_(visit),
        free_trunks_(search.trunks >= 0 && space.range(search.trunks).is_any()) {}

  void run() {
    const std::vector<Argument>& named = space_.range(search_.dims).items();
    if (named.empty()) {
      const auto fits = [&](Count n) { return space_.admits(grown({.nodes = 1}, search_.least_side, n)); };
      for (const Count n : space_.values(search_.n, fits)) choose_sides({.nodes = 1}, n);
      return;
    }
    for (const Argument& dims : named) {
      const Box box = Box::of(dims);
      if (box.dimension() > 0 &&
          (!space_.range(search_.n).is_set() || space_.allows(search_.n, box.dimension())))
        with_trunks(box);
    }
  }

 private:
  [[nodiscard]] AtLeast grown(const AtLeast& so_far, Count side, Count times) const {
    const Count diameter = add_capped(so_far.diameter, mul_capped(line_diameter(search_.line, side), times));
    return {.nodes = mul_capped(so_far.nodes, pow_capped(side, times)),
            .degree = add_capped(so_far.degree, mul_capped(line_degree(search_.line, side), times)),
            .diameter = diameter,
            .mean_path = diameter / 3};
  }

  void choose_sides(const AtLeast& so_far, Count left) {
    if (left == 0) {
      if (!space_.can_serve(so_far.nodes, so_far.degree)) return;
      seen_.clear();
      return with_trunks({{rising_.rbegin(), rising_.rend()}, std::vector<Count>(rising_.size(), 1)});
    }
    if (std::ssize(rising_) + left > 60)
      throw InputError("the space reaches past the limit of 10^18 nodes; add a max on nodes, or on n");
    const Count shortest = rising_.empty() ? search_.least_side : rising_.back();
    const Count longest = rising_.empty() ? kUnbounded : mul_capped(rising_[0], search_.most_aspect);
    const Count last = space_.largest(
        "dims", [&](Count side) { return side <= longest && space_.admits(grown(so_far, side, left)); },
        shortest);
    const Count first =
        left > 1 ? shortest : std::max(shortest, ceil_div(space_.envelope().nodes.min, so_far.nodes));
    for (Count side = first; side <= last; ++side) {
      space_.step();
      rising_.push_back(side);
      choose_sides(grown(so_far, side, 1), left - 1);
      rising_.pop_back();
    }
  }

  void with_trunks(const Box& box) {
    if (free_trunks_) {
      Box sorted = box.sorted();
      if (!seen_.emplace(sorted.sides, sorted.trunks).second) return;
      AtLeast plain{.nodes = 1};
      for (const Count side : sorted.sides) plain = grown(plain, side, 1);
      return choose_trunks(sorted, 0, plain);
    }
    const bool has_trunks = search_.trunks >= 0 && space_.range(search_.trunks).is_set();
    if (!has_trunks && space_.range(search_.dims).items().empty()) return visit_(box);
    for (const Argument& trunks : has_trunks ? space_.range(search_.trunks).items() : Arguments(1)) {
      if (!box_objection(box.sides, {}, trunks).empty()) continue;
      const Box sorted = Box::of(box.sides, trunks).sorted();
      if (seen_.emplace(sorted.sides, sorted.trunks).second) visit_(sorted);
    }
  }

  /// Along equal sides the trunks fall too.
  void choose_trunks(Box& box, size_t axis, const AtLeast& so_far) {
    if (axis == box.sides.size()) return visit_(box);
    const auto with = [&](Count trunk) {
      return AtLeast{.nodes = so_far.nodes,
                     .degree = add_capped(so_far.degree, mul_capped(trunk - 1, box.sides[axis] - 1))};
    };
    const Count most = axis > 0 && box.sides[axis] == box.sides[axis - 1] ? box.trunks[axis - 1] : kUnbounded;
    const Count last =
        space_.largest("trunks", [&](Count trunk) { return trunk <= most && space_.admits(with(trunk)); });
    for (Count trunk = 1; trunk <= last && space_.can_serve(so_far.nodes, with(trunk).degree); ++trunk) {
      space_.step();
      box.trunks[axis] = trunk;
      choose_trunks(box, axis + 1, with(trunk));
    }
  }

  Space& space_;
  const BoxSearch& search_;
  const std::function<void(const Box&)>& visit_;
  bool free_trunks_;
  std::vector<Count> rising_;
  std::set<std::pair<std::vector<Count>, std::vector<Count>>>
      seen_;  // named values can spell one shape twice
};

}  // namespace

Box Box::of(const Argument& dims, const Argument& trunks) {
  const std::vector<Count>& sides = dims.list();
  if (trunks.is_set() && trunks.list().size() == sides.size()) return {sides, trunks.list()};
  return {sides, std::vector<Count>(sides.size(), trunks.is_set() ? trunks.list()[0] : 1)};
}

Box Box::sorted() const {
  std::vector<std::pair<Count, Count>> axes;
  for (size_t i = 0; i < sides.size(); ++i) {
    if (sides[i] > 1) axes.emplace_back(sides[i], trunks[i]);
  }
  std::sort(axes.rbegin(), axes.rend());
  Box box;
  for (const auto& [side, trunk] : axes) {
    box.sides.push_back(side);
    box.trunks.push_back(trunk);
  }
  return box;
}

Argument Box::trunks_argument() const {
  return std::all_of(trunks.begin(), trunks.end(), [](Count trunk) { return trunk == 1; }) ? Argument()
                                                                                           : Argument(trunks);
}

Count Box::dimension() const {
  return std::count_if(sides.begin(), sides.end(), [](Count side) { return side > 1; });
}

Parameter dims_parameter(Parameter::Role role) {
  return {.name = "dims",
          .help = "the sides; the first varies fastest in a node's number",
          .role = role,
          .kind = Parameter::Kind::list};
}

std::string box_objection(const Argument& dims, const Argument& n, const Argument& trunks) {
  if (!dims.is_set()) return "";
  const std::vector<Count>& sides = dims.list();
  const Count dimension = std::count_if(sides.begin(), sides.end(), [](Count side) { return side > 1; });
  if (dimension == 0)
    return "sides that are all 1 make a single node, not a network; make one of them at least 2";
  if (n.integer_or(dimension) != dimension)
    return fmt::format("dims={} has {} dimensions, not n = {}; leave n out", dims.str(), dimension, n.str());
  if (!trunks.is_set()) return "";
  if (trunks.list().size() != 1 && trunks.list().size() != sides.size()) {
    return fmt::format("trunks={} does not match dims={}; give one number per side, or one for all",
                       trunks.str(), dims.str());
  }
  const Count widest = mul_capped(*std::max_element(trunks.list().begin(), trunks.list().end()),
                                  *std::max_element(sides.begin(), sides.end()));
  return widest > kMaxNodes / 64 ? "a node would have more links than can be counted; lower trunks" : "";
}

void each_box(Space& space, const BoxSearch& search, const std::function<void(const Box&)>& visit) {
  BoxWalk(space, search, visit).run();
}

}  // namespace topofront
