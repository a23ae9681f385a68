#include "engine/flow/routing.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

size_t place_among(std::string_view kind, std::string_view word, const std::vector<std::string>& words) {
  const auto found = std::find(words.begin(), words.end(), lowercase(trim(word)));
  if (found == words.end()) throw InputError(unknown_name(kind, word, words));
  return found - words.begin();
}

}  // namespace

Routing routing_named(std::string_view word) {
  return static_cast<Routing>(place_among("routing", word, {"paths", "ecmp", "valiant", "optimal"}));
}

MapObjective map_objective_named(std::string_view word) {
  return static_cast<MapObjective>(place_among("objective", word, {"dilation", "congestion"}));
}

}  // namespace topofront
