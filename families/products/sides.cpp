#include "families/products/sides.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace topofront {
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

}  // namespace topofront
