#include "engine/hardware/bill_bounds.hpp"

#include <algorithm>

namespace topofront {
namespace {

constexpr Count kMostShellRacks = 20'000;
constexpr size_t kMostShells = 100;

Wide within_limit(Wide count) { return std::min<Wide>(count, kMaxNodes); }

}  // namespace

void BillBounds::Amounts::add(Wide count, const Amounts& each) {
  price += count * each.price;
  watts += count * each.watts;
  length += count * each.length;
}

BillBounds::BillBounds(const Catalogue& catalogue, const FloorSettings& floor) : floor_(floor) {
  std::vector<Part> parts = catalogue.switches;
  std::sort(parts.begin(), parts.end(), [](const Part& a, const Part& b) { return a.size > b.size; });
  for (const Part& part : parts) {
    Switches best = switches_.empty() ? Switches{0, {part.price, part.watts}, part, part} : switches_.back();
    best.ports = part.size;
    best.each = {std::min<Wide>(best.each.price, part.price), std::min<Wide>(best.each.watts, part.watts)};
    if (Wide{part.price} * best.cheapest_port.size < Wide{best.cheapest_port.price} * part.size)
      best.cheapest_port = part;
    if (Wide{part.watts} * best.coolest_port.size < Wide{best.coolest_port.watts} * part.size)
      best.coolest_port = part;
    switches_.push_back(std::move(best));
  }
  std::reverse(switches_.begin(), switches_.end());
  add_shells(catalogue);
}

void BillBounds::add_shells(const Catalogue& catalogue) {
  Count length = floor_.shortest_cable();
  for (Count radius = 0; shells_.empty() || shells_.back().racks < kUnbounded;) {
    Shell shell{0, 0, {0, kUnbounded, length}, catalogue.cable_for(length) != nullptr};
    // The cap keeps sums within a Wide.
    shell.cable.price =
        shell.is_reachable ? within_limit(catalogue.cable_for(length)->price_at(length) / kMillimetres) : 0;
    for (const Part& part : catalogue.cables) {
      if (part.size < length) continue;
      shell.cable.watts = std::min<Wide>(shell.cable.watts, part.watts);
      if (!shells_.empty())
        radius = std::min(radius, part.size - floor_.slack);  // a shell ends where a cable does
    }
    if (!shell.is_reachable) shell.cable.watts = 0;
    Count beyond = (radius / floor_.row_pitch + 1) * floor_.row_pitch;
    for (Count row = -(radius / floor_.row_pitch); row <= radius / floor_.row_pitch; ++row, ++shell.rows) {
      const Count across = std::abs(row) * floor_.row_pitch;
      const Count columns = (radius - across) / floor_.rack_pitch;
      shell.racks += 2 * columns + 1;
      beyond = std::min(beyond, across + (columns + 1) * floor_.rack_pitch);
    }
    if (shell.racks > kMostShellRacks || shells_.size() == kMostShells) shell.racks = kUnbounded;
    shells_.push_back(shell);
    length = beyond + floor_.slack;
    radius = beyond + beyond / 6;
  }
}

bool BillBounds::add_tier(Amounts& sum, const Makeup::Tier& tier) const {
  if (tier.nodes == 0) return true;
  const auto best = std::partition_point(switches_.begin(), switches_.end(),
                                         [&](const Switches& some) { return some.ports < tier.degree; });
  if (best == switches_.end()) return false;
  const Wide ports = within_limit(tier.ends);
  sum.price +=
      std::max(best->each.price * tier.nodes, ports * best->cheapest_port.price / best->cheapest_port.size);
  sum.watts +=
      std::max(best->each.watts * tier.nodes, ports * best->coolest_port.watts / best->coolest_port.size);
  return true;
}

bool BillBounds::add_fan(Amounts& sum, const Makeup::Fan& fan, Count hosts_in_rack) const {
  if (fan.links == 0) return true;
  const Count reach = std::clamp<Count>(fan.reach, 1, kMaxFloorNodes);
  const Count in_rack = std::max<Count>(1, hosts_in_rack / std::max<Count>(1, fan.group_hosts));
  const Count span = ceil_div(fan.group_hosts, hosts_in_rack);
  Amounts nearest;
  bool is_reachable = true;
  Count placed = 0;
  for (auto shell = shells_.begin(); placed < reach; ++shell) {
    Count targets = mul_capped(shell->racks, in_rack);
    // A group that is too large for a rack starts a new one, so few such groups touch a stretch of a row.
    if (span > 1) targets = std::min(targets, (shell->racks - shell->rows) / span + 2 * shell->rows);
    targets = shell->racks == kUnbounded ? reach : std::clamp(targets + (span > 0 ? 1 : 0), placed, reach);
    nearest.add(targets - placed, shell->cable);
    is_reachable = is_reachable && (targets == placed || shell->is_reachable);
    placed = targets;
  }
  sum.add(within_limit(fan.links), {nearest.price / reach, nearest.watts / reach, nearest.length / reach});
  return is_reachable;
}

LeastBill BillBounds::least(const LeastParts& parts) const {
  const Wide endpoints = within_limit(parts.endpoints);
  const Makeup::Tier& hosts = parts.makeup.hosts;
  Amounts sum;
  bool is_buildable = shells_[0].is_reachable && parts.radix <= switches_.back().ports;
  is_buildable &= add_tier(sum, {hosts.nodes, add_capped(hosts.degree, parts.p),
                                 std::max(hosts.ends, Wide{hosts.nodes} * hosts.degree) + endpoints});
  for (const Makeup::Tier& tier : parts.makeup.others) is_buildable &= add_tier(sum, tier);
  const Count hosts_in_rack = std::clamp<Count>(floor_.rack_endpoints / parts.p, 1, floor_.rack_switches);
  Wide other_links = within_limit(parts.links);
  for (const Makeup::Fan& fan : parts.makeup.fans) {
    is_buildable &= add_fan(sum, fan, hosts_in_rack);
    other_links -= std::min(other_links, fan.links);
  }
  sum.add(other_links + endpoints, shells_[0].cable);
  // Whole units keep a large fraction small.
  const auto amount = [](Wide total, Count unit) {
    return total < kMaxNodes ? Rational(total, unit) : Rational(total / unit);
  };
  return {is_buildable, amount(sum.price, kMillionths), amount(sum.watts, kMillionths),
          amount(sum.length, kMillimetres),
          std::max(ceil_div(parts.nodes, floor_.rack_switches),
                   ceil_div(static_cast<Count>(endpoints), floor_.rack_endpoints))};
}

}  // namespace topofront
