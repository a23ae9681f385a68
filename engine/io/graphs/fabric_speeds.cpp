#include "engine/io/graphs/fabric_speeds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

using Cables = std::span<const Fabric::Cable>;

constexpr Count kMostNamedCables = 10;

/// The cables at one rate, which may go by several names.
struct Tally {
  Node speed = 0;
  Count cables = 0;
};

using Tallies = std::map<Rational, Tally, std::greater<>>;

Tallies tally(const Fabric& fabric, Cables cables) {
  std::vector<Count> counts(fabric.rates.size());
  for (const Fabric::Cable& cable : cables) ++counts[cable.speed];
  Tallies tallies;
  for (Node speed = 1; speed < counts.size(); ++speed) {
    if (counts[speed] > 0)
      tallies.try_emplace(fabric.rates[speed], Tally{speed}).first->second.cables += counts[speed];
  }
  return tallies;
}

/// The faster of equals; 0 if none is known.
Node commonest(const Tallies& tallies) {
  Tally best;
  for (const auto& entry : tallies) best = entry.second.cables > best.cables ? entry.second : best;
  return best.speed;
}

/// Notes the cables whose speed `is_odd`, the slowest first.
template <typename IsOdd>
void name_cables(const Fabric& fabric, Cables cables, IsOdd is_odd, std::string_view noun,
                 const std::string& what, std::vector<std::string>& notes) {
  std::vector<const Fabric::Cable*> odd;
  for (const Fabric::Cable& cable : cables) {
    if (cable.speed != 0 && is_odd(cable.speed)) odd.push_back(&cable);
  }
  if (odd.empty()) return;
  std::ranges::stable_sort(
      odd, {}, [&](const Fabric::Cable* cable) -> const Rational& { return fabric.rates[cable->speed]; });
  std::vector<std::string> names;
  for (const Fabric::Cable* cable : std::span(odd).first(std::min<size_t>(odd.size(), kMostNamedCables))) {
    names.push_back(fmt::format("{} to {} at {}", fabric.name_of(cable->near), fabric.name_of(cable->far),
                                fabric.speed_names[cable->speed]));
  }
  notes.push_back(fmt::format("{} {}: {}{}", counted(std::ssize(odd), noun), what, join(names, "; "),
                              odd.size() > names.size() ? "; the cable list has them all" : ""));
}

}  // namespace

std::vector<std::uint8_t> classify_speeds(const Fabric& fabric, Cables links, Cables endpoints,
                                          StoredGraph& result) {
  const Tallies of_links = tally(fabric, links);
  const Node usual = commonest(of_links);
  const Node of_endpoints = commonest(tally(fabric, endpoints));
  const Node unit = of_endpoints != 0 ? of_endpoints : usual;
  std::vector<std::uint8_t> classes(fabric.rates.size());
  if (unit == 0) return classes;
  result.cabling.unit_speed = fabric.speed_names[unit];
  std::vector<std::string> kinds;
  for (const auto& [rate, entry] : of_links) {
    for (Node speed = 0; speed < classes.size(); ++speed) {
      if (fabric.rates[speed == 0 ? usual : speed] == rate)
        classes[speed] = static_cast<std::uint8_t>(kinds.size());
    }
    const LinkSpeed& added = result.speeds.emplace_back(
        LinkSpeed{std::string(fabric.speed_names[entry.speed]), rate / fabric.rates[unit]});
    kinds.push_back(
        fmt::format("{} for {} at {}", added.capacity.str(4), counted(entry.cables, "link"), added.name));
  }
  if (std::ranges::any_of(result.speeds, [](const LinkSpeed& speed) { return speed.capacity != 1; })) {
    result.notes.push_back(fmt::format("the capacity is {}, where 1 is {}, the speed of most {}",
                                       join(kinds, ", "), fabric.speed_names[unit],
                                       of_endpoints != 0 ? "endpoints" : "links"));
  }
  if (const Count unknown = std::ranges::count(links, 0, &Fabric::Cable::speed); unknown > 0) {
    result.notes.push_back(fmt::format("took {} without a speed to run at {}", counted(unknown, "link"),
                                       fabric.speed_names[usual != 0 ? usual : unit]));
  }
  const auto is_slow = [&](Node speed) {
    return fabric.rates[speed] < fabric.rates[usual] || fabric.speed_names[speed].starts_with("1x");
  };
  name_cables(fabric, links, is_slow, "link", "slower than most, or one lane wide", result.notes);
  const auto is_unusual = [&](Node speed) { return fabric.rates[speed] != fabric.rates[unit]; };
  name_cables(fabric, endpoints, is_unusual, "endpoint",
              fmt::format("at another speed, which the metrics take for {}", fabric.speed_names[unit]),
              result.notes);
  return classes;
}

}  // namespace topofront
