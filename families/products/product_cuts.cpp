// Cuts and flows of products. Cutting off the first half of the nodes in dictionary order gives the upper
// bound. The lower bound routes all-to-all traffic one axis after another: every bisection carries
// its share of that, and no link more than the busiest.
#include <algorithm>
#include <numeric>

#include "families/products/product.hpp"

namespace topofront {

Wide Product::line_cut(size_t axis, Count points) const {
  const Count side = sides_[axis];
  if (points == 0 || points == side) return 0;
  if (line_ == Line::clique) return Wide{points} * (side - points) * trunk(axis);
  return line_ == Line::ring && side > 2 ? 2 : 1;
}

std::pair<std::vector<size_t>, Wide> Product::best_order() const {
  std::vector<size_t> cheapest_first(sides_.size());
  std::iota(cheapest_first.begin(), cheapest_first.end(), 0);
  const auto halving = [&](size_t axis) {
    return line_cut(axis, sides_[axis] / 2) * (nodes() / sides_[axis]);
  };
  std::stable_sort(cheapest_first.begin(), cheapest_first.end(),
                   [&](size_t a, size_t b) { return halving(a) < halving(b); });
  std::pair<std::vector<size_t>, Wide> best;
  for (Count first = 0; first < std::ssize(sides_); ++first) {
    std::vector<size_t> order = cheapest_first;
    std::rotate(order.begin(), order.begin() + first, order.begin() + first + 1);
    // Whole slabs are taken along each axis, and what is left comes from the next slab.
    Wide cut = 0;
    Count slab = nodes();
    Count left = nodes() / 2;
    for (const size_t axis : order) {
      slab /= sides_[axis];
      const Count whole = left / slab;
      left %= slab;
      cut += line_cut(axis, whole) * (slab - left) + line_cut(axis, whole + 1) * left;
    }
    if (best.first.empty() || cut < best.second) best = {std::move(order), cut};
  }
  return best;
}

CutBounds Product::cut_bounds(std::span<const Rational> capacities) const {
  const Rational best = capacities[0] * best_order().second;
  // For cliques with equal trunks, dictionary order is the best there is (Lindsey, 1964).
  if (line_ == Line::clique &&
      std::adjacent_find(trunks_.begin(), trunks_.end(), std::not_equal_to<>()) == trunks_.end())
    return {best, best};
  return {Rational(Wide{nodes() / 2} * (nodes() - nodes() / 2)) / *flow_formulas(capacities).uniform, best};
}

FlowFormulas Product::flow_formulas(std::span<const Rational> capacities) const {
  FlowFormulas formulas{.uniform = 0};
  for (size_t axis = 0; axis < sides_.size(); ++axis) {
    // In each kind of line, the links of the middle cut are the busiest, and equally so.
    const Count half = sides_[axis] / 2;
    if (half == 0) continue;
    const Count lines = nodes() / sides_[axis];
    const Rational capacity = capacities[0] * line_cut(axis, half);
    formulas.cuts.push_back({half * lines, capacity * lines});
    formulas.uniform =
        std::max(*formulas.uniform, Rational(Wide{half} * (sides_[axis] - half) * lines) / capacity);
  }
  return formulas;
}

std::vector<Cut> Product::natural_cuts() const {
  std::vector<Count> strides(sides_.size());
  std::exclusive_scan(sides_.begin(), sides_.end(), strides.begin(), Count{1}, std::multiplies<>());
  return {[this, strides, order = best_order().first](Count node) {
    Count rank = 0;
    for (const size_t axis : order) rank = rank * sides_[axis] + node / strides[axis] % sides_[axis];
    return rank < nodes() / 2;
  }};
}

}  // namespace topofront
