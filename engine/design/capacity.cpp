#include "engine/design/capacity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace topofront {

std::vector<std::string> link_classes(const Registry& registry) {
  std::vector<std::string> known;
  for (const auto& family : registry.families()) {
    for (const std::string& name : family->info().link_classes) {
      if (std::find(known.begin(), known.end(), name) == known.end()) known.push_back(name);
    }
  }
  return known;
}

void set_capacity(CapacityTable& table, const Registry& registry, std::string_view link_class,
                  const Rational& capacity) {
  const std::vector<std::string> known = link_classes(registry);
  const auto found = std::find_if(known.begin(), known.end(),
                                  [&](const std::string& name) { return same_name(name, link_class); });
  if (found == known.end()) throw InputError(unknown_name("link class", link_class, known));
  if (capacity <= 0 || capacity > 1000 || !(capacity * 1000).is_integer()) {
    throw InputError(
        fmt::format("the capacity of {} links is {}; give it in endpoint link rates, from 0.001 to 1000, "
                    "with at most three decimals",
                    *found, capacity.str()));
  }
  table[*found] = capacity;
}

std::string Capacities::key() const {
  return fmt::format("capacity={}*{}", fmt::join(weights, ","), unit.fraction());
}

Capacities::Capacities(const CapacityTable& table, const Family& family, std::span<const LinkSpeed> speeds)
    : names(family.info().link_classes) {
  for (const std::string& name : names) of_class.push_back(table.contains(name) ? table.at(name) : 1);
  if (!speeds.empty()) {
    const Rational scale = std::exchange(of_class, {})[0];
    if (speeds.size() > 1) names.clear();
    for (const LinkSpeed& speed : speeds) {
      of_class.push_back(scale * speed.capacity);
      if (speeds.size() > 1) names.push_back(speed.name);
    }
  }
  for (Rational rest : of_class) {
    largest = std::max(largest, rest);
    while (rest != 0) unit = std::exchange(rest, unit - rest * (unit / rest).floor());  // Euclid's algorithm
  }
  unit = Rational::from_fraction(unit.fraction());  // in lowest terms
  for (const Rational& capacity : of_class) {
    weights.push_back((capacity / unit).floor());
    is_uniform = is_uniform && weights.back() == 1;
  }
}

}  // namespace topofront
