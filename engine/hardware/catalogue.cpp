#include "engine/hardware/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace topofront {
namespace {

const Part* cheapest(const std::vector<Part>& parts, Count size) {
  const Part* best = nullptr;
  for (const Part& part : parts) {
    if (part.size >= size && (best == nullptr || part.price_at(size) < best->price_at(size))) best = &part;
  }
  return best;
}

}  // namespace

const Part* Catalogue::switch_for(Count ports) const { return cheapest(switches, ports); }

const Part* Catalogue::cable_for(Count length) const { return cheapest(cables, length); }

std::string_view Part::kind_name() const { return kKindNames[static_cast<size_t>(kind)]; }

std::vector<const Part*> Catalogue::parts() const {
  std::vector<const Part*> all;
  for (const std::vector<Part>* kind : {&switches, &cables, &modules, &fibres}) {
    for (const Part& part : *kind) all.push_back(&part);
  }
  return all;
}

bool Catalogue::has_any_watts() const {
  return std::ranges::any_of(switches, &Part::has_watts) || std::ranges::any_of(cables, &Part::has_watts) ||
         std::ranges::any_of(modules, &Part::has_watts);
}

std::vector<std::string> Catalogue::without_watts() const {
  std::vector<std::string> names;
  for (const Part* part : parts()) {
    if (!part->has_watts) names.push_back(part->name);
  }
  return names;
}

std::shared_ptr<const Catalogue> built_in_catalogue() {
  Catalogue catalogue{.is_built_in = true, .name = "the built-in catalogue", .currency = "$"};
  constexpr Count kGigabits = 40;
  // $350.4 k - 892.3, and 2.8 W a port.
  for (const Count ports : {16, 24, 32, 36, 40, 48, 64, 128, 256}) {
    catalogue.switches.push_back({fmt::format("switch-{}", ports), ports, 350'400'000 * ports - 892'300'000,
                                  0, 2'800'000 * ports, true, Part::Kind::box, kGigabits * kMegabits});
  }
  // The fits are in dollars per Gb/s.
  catalogue.cables = {{"copper", 7 * kMillimetres, kGigabits * 577'100, kGigabits * 407'900},
                      {"fibre", kUnbounded, kGigabits * 7'274'500, kGigabits * 91'900}};
  for (Part& cable : catalogue.cables) cable.mbps = kGigabits * kMegabits;
  catalogue.cables.back().is_optical = true;
  return std::make_shared<const Catalogue>(std::move(catalogue));
}

}  // namespace topofront
