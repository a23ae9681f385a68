// Lists of sides, which meshes, tori and HyperX networks share. A search lists each shape once, with
// its sides falling and none of them 1.
#pragma once

#include <string>
#include <vector>

#include "engine/plugin/ranges.hpp"
#include "families/products/product.hpp"

namespace topofront {

struct Box {
  std::vector<Count> sides;
  std::vector<Count> trunks;  ///< parallel links along each side

  /// `trunks` may be unset, for 1 on every side, or one number for every side.
  static Box of(const Argument& dims, const Argument& trunks = {});
  /// The form that a search lists.
  [[nodiscard]] Box sorted() const;
  /// Unset if all are 1.
  [[nodiscard]] Argument trunks_argument() const;
  /// The sides above 1.
  [[nodiscard]] Count dimension() const;
};

Parameter dims_parameter(Parameter::Role role);

/// Why these cannot be the sides, dimension and trunks of one box; empty if they can.
std::string box_objection(const Argument& dims, const Argument& n, const Argument& trunks = {});

struct BoxSearch {
  Line line;
  int dims;  ///< the places of the family's parameters
  int n;
  int trunks = -1;
  Count least_side = 2;
  Count most_aspect = kUnbounded;  ///< the longest side over the shortest
};

using BoxOffer = void (*)(Space&, const Box&);

/// Over each box that the ranges allow and that may fit.
void each_box(RangeWalk& walk, const BoxSearch& search, BoxOffer offer);

}  // namespace topofront
