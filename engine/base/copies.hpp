// How many copies of one network a design has.
#pragma once

#include <compare>

#include "engine/plugin/integer.hpp"

namespace topofront {

struct Copies {
  Count planes = 1;  ///< every endpoint joins all of them, at that part of its rate
  Count rails = 1;   ///< each has endpoints of its own

  [[nodiscard]] Count count() const { return planes * rails; }
  auto operator<=>(const Copies&) const =
      default;  // NOLINT(modernize-use-nullptr): it finds a 0 in what this expands to
};

}  // namespace topofront
