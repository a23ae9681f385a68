#include "engine/design/capacity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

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

Capacities::Capacities(const CapacityTable& table, const Family& family) {
  Count divisor = 0;
  for (const std::string& name : family.info().link_classes) {
    const auto given = table.find(name);
    of_class.push_back(given == table.end() ? 1 : given->second);
    weights.push_back((of_class.back() * 1000).floor());
    divisor = std::gcd(divisor, weights.back());
    largest = std::max(largest, of_class.back());
  }
  for (Count& weight : weights) {
    weight /= divisor;
    is_uniform = is_uniform && weight == 1;
  }
  unit = divisor % 1000 == 0 ? Rational(divisor / 1000) : Rational(divisor, 1000);
}

}  // namespace topofront
