#include "families/products/product.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "families/algebra/pair_polynomial.hpp"

namespace topofront {
namespace {

Outline product_outline(Line line, const std::vector<Count>& sides, const std::vector<Count>& trunks,
                        Count default_p) {
  Count nodes = 1;
  for (const Count side : sides) nodes = mul_capped(nodes, side);
  const Count dimension = std::count_if(sides.begin(), sides.end(), [](Count side) { return side > 1; });
  return {
      .nodes = nodes,
      .default_p = default_p,
      .dimension = line == Line::clique ? 0 : dimension,
      .has_parallel_links = std::any_of(trunks.begin(), trunks.end(), [](Count links) { return links > 1; })};
}

template <typename Move>
Symmetry along_axis(Count stride, Count side, Move move) {
  return [=](Count node) {
    const Count x = node / stride % side;
    return node + (move(x) - x) * stride;
  };
}

}  // namespace

std::unique_ptr<Topology> make_cube(Count side, Count n) {
  // Any 64 sides are past the limit on nodes, so a longer list would only waste memory.
  return std::make_unique<Product>(Line::path, std::vector<Count>(std::min<Count>(n, 64), side));
}

Count line_degree(Line line, Count side) {
  return line == Line::clique ? side - 1 : std::min<Count>(2, side - 1);
}

Count line_diameter(Line line, Count side) {
  if (line == Line::clique) return side > 1 ? 1 : 0;
  return line == Line::ring ? side / 2 : side - 1;
}

Wide thrice_hops(Line line, Count side) {
  switch (line) {
    case Line::path: return Wide{side} * side - 1;
    case Line::ring: return Wide{side} * side / 4 * 3;
    case Line::clique: break;
  }
  return Wide{side - 1} * 3;
}

std::vector<Coordinate> box_coordinates(const std::vector<Count>& sides, Count label) {
  std::vector<Coordinate> coordinates;
  for (const Count side : sides) {
    coordinates.push_back({fmt::format("l{}", coordinates.size() + 1), label % side});
    label /= side;
  }
  return coordinates;
}

std::vector<Symmetry> box_symmetries(const std::vector<Count>& sides, const std::vector<Count>& kinds) {
  std::vector<Symmetry> symmetries;
  std::vector<Count> strides = {1};
  for (size_t i = 0; i < sides.size(); ++i) {
    const Count side = sides[i];
    const Count stride = strides[i];
    strides.push_back(stride * side);
    size_t twin = 0;
    while (sides[twin] != side || (!kinds.empty() && kinds[twin] != kinds[i])) ++twin;
    if (twin == i) {
      symmetries.push_back(along_axis(stride, side, [=](Count x) { return side - 1 - x; }));
    } else {
      symmetries.emplace_back([=, other = strides[twin]](Count node) {
        return node + (node / other % side - node / stride % side) * (stride - other);
      });
    }
  }
  return symmetries;
}

Product::Product(Line line, std::vector<Count> sides, std::vector<Count> trunks, Count default_p)
    : Topology(product_outline(line, sides, trunks, default_p)),
      line_(line),
      sides_(std::move(sides)),
      trunks_(std::move(trunks)) {}

void Product::neighbours(Count node, std::vector<Link>& out) const {
  Count stride = 1;
  for (size_t axis = 0; axis < sides_.size(); ++axis) {
    const Count side = sides_[axis];
    const Count x = node / stride % side;
    const auto link_to = [&](Count y) { out.insert(out.end(), trunk(axis), Link{node + (y - x) * stride}); };
    if (line_ == Line::clique) {
      for (Count y = 0; y < side; ++y) {
        if (y != x) link_to(y);
      }
    } else {
      const bool wraps = line_ == Line::ring && side > 2;
      if (x > 0 || wraps) link_to(modulo(x - 1, side));
      if (x + 1 < side || wraps) link_to((x + 1) % side);
    }
    stride *= side;
  }
}

std::optional<Degrees> Product::degrees() const {
  Degrees degrees{0, 0, 0};
  for (size_t axis = 0; axis < sides_.size(); ++axis) {
    const Count side = sides_[axis];
    const Count most = line_degree(line_, side);
    const Wide links = line_ == Line::path ? side - 1 : Wide{side} * most / 2;
    degrees.links += links * (nodes() / side) * trunk(axis);
    degrees.lowest += (line_ == Line::path ? std::min<Count>(1, most) : most) * trunk(axis);
    degrees.highest += most * trunk(axis);
  }
  degrees.highest_at_host = degrees.highest;
  return degrees;
}

Makeup Product::makeup() const {
  const Degrees all = *degrees();
  Makeup makeup{.hosts = {nodes(), all.lowest, 2 * all.links}};
  if (line_ != Line::clique) {
    makeup.fans[0] = {all.links, all.lowest};
    return makeup;
  }
  // The first side is a group, and each link along another side leads to a group of its own.
  const Count in_group = (sides_[0] - 1) * trunk(0);
  const Count thickest = trunks_.size() < 2 ? 1 : *std::max_element(trunks_.begin() + 1, trunks_.end());
  makeup.fans[0] = {Wide{nodes()} * in_group / 2, sides_[0] - 1};
  makeup.fans[1] = {all.links - makeup.fans[0].links, (all.lowest - in_group) / thickest, sides_[0]};
  return makeup;
}

std::optional<PathBounds> Product::path_bounds() const {
  Count diameter = 0;
  Wide hops = 0;
  for (const Count side : sides_) {
    diameter += line_diameter(line_, side);
    hops += thrice_hops(line_, side) * (nodes() / side);
  }
  return PathBounds{{diameter, Rational(hops, Wide{nodes() - 1} * 3)}};
}

std::optional<Histogram> Product::histogram(const Reserve& reserve) const {
  reserve_polynomial(path_bounds()->least.diameter, reserve);
  const auto times = line_ == Line::path ? times_path : (line_ == Line::ring ? times_ring : times_clique);
  Histogram pairs = {1};
  for (const Count side : sides_) pairs = times(pairs, side);
  return pairs;
}

std::vector<Coordinate> Product::coordinates(Count node) const { return box_coordinates(sides_, node); }

std::vector<Symmetry> Product::symmetries() const {
  std::vector<Symmetry> symmetries = box_symmetries(sides_, trunks_);
  Count stride = 1;
  for (const Count side : sides_) {
    if (line_ != Line::path && side > 2)
      symmetries.push_back(along_axis(stride, side, [=](Count x) { return (x + 1) % side; }));
    stride *= side;
  }
  return symmetries;
}

}  // namespace topofront
