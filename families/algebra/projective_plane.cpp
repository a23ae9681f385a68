#include "families/algebra/projective_plane.hpp"

namespace topofront {

ProjectivePlane::Triple ProjectivePlane::point(Count q, Count number) {
  if (number < q * q) return {1, number / q, number % q};
  return number < q * q + q ? Triple{0, 1, number - q * q} : Triple{0, 0, 1};
}

Count ProjectivePlane::number(const Triple& v) const {
  if (v[0] != 0) return field_.divide(v[1], v[0]) * q_ + field_.divide(v[2], v[0]);
  return q_ * q_ + (v[1] != 0 ? field_.divide(v[2], v[1]) : q_);
}

Count ProjectivePlane::dot(const Triple& v, const Triple& w) const {
  Count sum = 0;
  for (size_t i = 0; i < v.size(); ++i) sum = field_.add(sum, field_.multiply(v[i], w[i]));
  return sum;
}

ProjectivePlane::Triple ProjectivePlane::add(const Triple& v, Count times, const Triple& w) const {
  Triple sum{};
  for (size_t i = 0; i < v.size(); ++i) sum[i] = field_.add(v[i], field_.multiply(times, w[i]));
  return sum;
}

std::array<ProjectivePlane::Triple, 2> ProjectivePlane::spanning(const Triple& line) const {
  const size_t lead = line[0] != 0 ? 0 : (line[1] != 0 ? 1 : 2);
  std::array<Triple, 2> span{};
  for (size_t i = 0; i < span.size(); ++i) {
    const size_t axis = (lead + 1 + i) % 3;
    span[i][axis] = 1;
    span[i][lead] = field_.subtract(0, line[axis]);
  }
  return span;
}

}  // namespace topofront
