// A value as the library's users get it.
#pragma once

#include "api/value.hpp"
#include "engine/base/value.hpp"

namespace topofront::api::detail {

inline Value typed(const topofront::Value& value) {
  const Bounds bounds = value.estimated ? value.bounds() : Bounds{value.number, value.number};
  return {value.number, value.estimated, bounds.least, bounds.most, value.shift};
}

}  // namespace topofront::api::detail
