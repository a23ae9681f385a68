#include "engine/hardware/bill_bounds.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/hardware/racking.hpp"

namespace topofront {
namespace {

constexpr Count kMostShellRacks = 20'000;
constexpr size_t kMostShells = 100;

Wide within_limit(Wide count) { return std::min<Wide>(count, kMaxNodes); }

/// The least of each amount among the parts that reach, each shared by as many links as it takes.
std::optional<Part> least_share(const std::vector<Part>& parts, Count reach, const LinkRate& rate,
                                Count most_lanes) {
  std::optional<Part> least;
  for (const Part& part : parts) {
    const Count lanes = std::min(rate.lanes(part), most_lanes);
    if (lanes == 0 || part.size < reach) continue;
    if (!least) least = Part{"", reach, kUnbounded, kUnbounded, kUnbounded};
    least->price = std::min(least->price, part.price / lanes);
    least->price_per_metre = std::min(least->price_per_metre, part.price_per_metre / lanes);
    least->watts = std::min(least->watts, part.watts / lanes);
  }
  return least;
}

/// What one link of the rate pays at least, for each cable and for each reach of the optics. `far_lanes` is
/// the most links that share a module at its far end, or 0 if that is a switch.
void add_media(std::vector<Part>& media, const Catalogue& catalogue, const LinkRate& rate, Count far_lanes) {
  Count port_lanes = 0;
  for (const Part& part : catalogue.switches) port_lanes = std::max(port_lanes, rate.lanes(part));
  for (const Part& part : catalogue.cables) {
    const Count lanes = std::min(rate.lanes(part), port_lanes);
    if (lanes == 0) continue;
    media.push_back({"", part.size, part.price / lanes, part.price_per_metre / lanes, part.watts / lanes});
    media.back().split = lanes;
  }
  std::set<Count> reaches;
  for (const std::vector<Part>* parts : {&catalogue.modules, &catalogue.fibres}) {
    for (const Part& part : *parts) reaches.insert(part.size);
  }
  for (const Count reach : reaches) {
    std::optional<Part> sum = least_share(catalogue.fibres, reach, rate, 1);
    const std::optional<Part> near = least_share(catalogue.modules, reach, rate, port_lanes);
    const std::optional<Part> far =
        least_share(catalogue.modules, reach, rate, far_lanes == 0 ? port_lanes : far_lanes);
    if (!sum || !near) continue;
    sum->price += near->price + far->price;
    sum->watts += near->watts + far->watts;
    media.push_back(*sum);
  }
}

}  // namespace

void BillBounds::Amounts::add(Wide count, const Amounts& each) {
  price += count * each.price;
  watts += count * each.watts;
  length += count * each.length;
}

LeastParts LeastParts::thinned(Count hosts, Count installed, const Rational& of_others,
                               const Rational& of_links) const {
  const auto share = [](Wide count, const Rational& part) { return (part * within_limit(count)).floor(); };
  LeastParts left = *this;
  left.nodes = std::max(hosts, share(nodes, of_others));
  left.links = share(links, of_links);
  left.endpoints = installed;
  // A switch is chosen for all the links that it will have, so its degree stays.
  left.makeup.hosts = {hosts, makeup.hosts.degree, share(makeup.hosts.ends, of_links)};
  for (Makeup::Tier& tier : left.makeup.others)
    tier = {share(tier.nodes, of_others), tier.degree, share(tier.ends, of_links)};
  // The links that stay are shortest if each bunch keeps its nearest targets.
  for (Makeup::Fan& fan : left.makeup.fans)
    fan = {share(fan.links, of_links), share(fan.reach, of_links), fan.group_hosts};
  return left;
}

BillBounds::BillBounds(const Catalogue& catalogue, const FloorSettings& floor, const Hardware& hardware,
                       const Copies& copies, std::span<const Rational> capacities)
    : floor_(floor),
      copies_(copies),
      racks_servers_(hardware.racks_servers(copies)),
      is_populated_(hardware.populate.has_value()),
      in_rack_(endpoints_in_rack(hardware, floor)),
      block_(hardware.block(copies.rails)) {
  std::vector<LinkRate> rates = {LinkRate(hardware, copies.planes)};
  for (const Rational& capacity : capacities) {
    if (const LinkRate rate(hardware, copies.planes, capacity); std::ranges::count(rates, rate) == 0)
      rates.push_back(rate);
  }
  std::vector<Part> media;
  add_media(media, catalogue, rates[0], copies.planes);
  endpoint_shells_ = shells_of(std::exchange(media, {}));
  for (const LinkRate& rate : rates) add_media(media, catalogue, rate, 0);
  link_shells_ = shells_of(media);

  std::vector<Part> parts = catalogue.switches;
  for (Part& part : parts) part.size = most_links_at(part, rates, hardware.spare_ports);
  std::erase_if(parts, [](const Part& part) { return part.size == 0; });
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
}

BillBounds::Shells BillBounds::shells_of(const std::vector<Part>& media) const {
  Shells shells;
  Count length = floor_.shortest_cable();
  for (Count radius = 0; shells.empty() || shells.back().racks < kUnbounded;) {
    // The cap keeps sums within a Wide.
    Shell shell{0, 0, {kMaxNodes, kUnbounded, length}, false};
    for (const Part& part : media) {
      if (part.size < length) continue;
      shell.is_reachable = true;
      shell.cable = {std::min(shell.cable.price, part.price_at(length) / kMillimetres),
                     std::min<Wide>(shell.cable.watts, part.watts),
                     std::min<Wide>(shell.cable.length, length / part.split)};
      if (!shells.empty())
        radius = std::min(radius, part.size - floor_.slack);  // a shell ends where a cable does
    }
    if (!shell.is_reachable) shell.cable = {0, 0, length};
    Count beyond = (radius / floor_.row_pitch + 1) * floor_.row_pitch;
    for (Count row = -(radius / floor_.row_pitch); row <= radius / floor_.row_pitch; ++row, ++shell.rows) {
      const Count across = std::abs(row) * floor_.row_pitch;
      const Count columns = (radius - across) / floor_.rack_pitch;
      shell.racks += 2 * columns + 1;
      beyond = std::min(beyond, across + (columns + 1) * floor_.rack_pitch);
    }
    if (shell.racks > kMostShellRacks || shells.size() == kMostShells) shell.racks = kUnbounded;
    shells.push_back(shell);
    length = beyond + floor_.slack;
    radius = beyond + beyond / 6;
  }
  return shells;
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

Count BillBounds::targets_in(const Shell& shell, const Makeup::Fan& fan, const LeastParts& parts) const {
  if (racks_servers_) {
    // A switch stands with its servers or just after them, and a block's hosts stand together.
    const Count served = ceil_div((shell.racks + shell.rows) * in_rack_, mul_capped(parts.p, copies_.rails));
    const Count hosts = served + (shell.rows + 1) * block_;
    const bool counts_groups = fan.group_hosts > 0 && parts.has_runs_as_groups;
    return std::min({shell.racks * floor_.rack_switches, hosts,
                     counts_groups ? hosts / fan.group_hosts + 2 * shell.rows + 1 : kUnbounded});
  }
  const Count hosts_in_rack = std::clamp<Count>(floor_.rack_endpoints / parts.p, 1, floor_.rack_switches);
  const Count span = ceil_div(fan.group_hosts, hosts_in_rack);
  Count targets = shell.racks * std::max<Count>(1, hosts_in_rack / std::max<Count>(1, fan.group_hosts));
  // A group that is too large for a rack starts a new one, so few such groups touch a stretch of a row.
  if (span > 1) targets = std::min(targets, (shell.racks - shell.rows) / span + 2 * shell.rows);
  return targets + (span > 0 ? 1 : 0);
}

template <typename Targets>
bool BillBounds::add_fan(Amounts& sum, const Shells& shells, const Makeup::Fan& fan,
                         const Targets& targets_within) {
  if (fan.links == 0) return true;
  const Count reach = std::clamp<Count>(fan.reach, 1, kMaxFloorNodes);
  Amounts nearest;
  bool is_reachable = true;
  Count placed = 0;
  for (auto shell = shells.begin(); placed < reach; ++shell) {
    const Count targets =
        shell->racks == kUnbounded ? reach : std::clamp(targets_within(*shell), placed, reach);
    nearest.add(targets - placed, shell->cable);
    is_reachable = is_reachable && (targets == placed || shell->is_reachable);
    placed = targets;
  }
  sum.add(within_limit(fan.links), {nearest.price / reach, nearest.watts / reach, nearest.length / reach});
  return is_reachable;
}

/// A rack holds only some of a host's endpoints, but the last block may have fewer hosts, or be partly empty.
bool BillBounds::add_endpoints(Amounts& sum, const LeastParts& parts) const {
  const Wide endpoints = within_limit(parts.endpoints);
  const Wide last_block = Wide{block_ - (is_populated_ ? 0 : 1)} * std::min(parts.most_p, most_radix());
  const Wide spread = racks_servers_ ? std::max<Wide>(0, endpoints - last_block) : 0;
  sum.add(endpoints - spread, endpoint_shells_[0].cable);
  const Count in_rack = ceil_div(in_rack_, copies_.rails * (parts.may_lack_blocks ? 1 : block_));
  return add_fan(sum, endpoint_shells_, {spread, parts.p},
                 [&](const Shell& shell) { return shell.racks * in_rack; }) &&
         endpoint_shells_[0].is_reachable;
}

LeastBill BillBounds::least(const LeastParts& parts) const {
  const Wide endpoints = within_limit(parts.endpoints);
  const Makeup::Tier& hosts = parts.makeup.hosts;
  Amounts sum;
  bool is_buildable = add_endpoints(sum, parts) && parts.radix <= most_radix();
  is_buildable &= add_tier(sum, {hosts.nodes, add_capped(hosts.degree, parts.p),
                                 std::max(hosts.ends, Wide{hosts.nodes} * hosts.degree) + endpoints});
  for (const Makeup::Tier& tier : parts.makeup.others) is_buildable &= add_tier(sum, tier);
  Wide other_links = within_limit(parts.links);
  for (const Makeup::Fan& fan : parts.makeup.fans) {
    is_buildable &=
        add_fan(sum, link_shells_, fan, [&](const Shell& shell) { return targets_in(shell, fan, parts); });
    other_links -= std::min(other_links, fan.links);
  }
  sum.add(other_links, link_shells_[0].cable);
  // Whole units keep a large fraction small.
  const auto amount = [&](Wide total, Count unit) {
    return total < kMaxNodes / copies_.count() ? Rational(total * copies_.count(), unit)
                                               : Rational(total / unit) * copies_.count();
  };
  return {is_buildable, amount(sum.price, kMillionths), amount(sum.watts, kMillionths),
          amount(sum.length, kMillimetres),
          std::max(ceil_div(mul_capped(parts.nodes, copies_.count()), floor_.rack_switches),
                   ceil_div(mul_capped(static_cast<Count>(endpoints), copies_.rails), in_rack_))};
}

}  // namespace topofront
