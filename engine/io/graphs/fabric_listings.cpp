#include "engine/io/graphs/fabric_listings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

using Cable = Fabric::Cable;
using End = Fabric::End;

bool has_ports(const Cable& cable) { return cable.near.port != 0 && cable.far.port != 0; }

struct Clash {
  const Cable* cable;
  const Cable* earlier;
  End end;
};

/// Calls `repeat(earlier, later)` for each cable that is listed again, and stops at a port with two cables.
template <typename Repeat>
std::optional<Clash> find_repeats(const Fabric& fabric, Repeat repeat) {
  KeyMap<size_t> at_port;
  NodeNames keys;
  std::vector<Node> same_port;
  for (Node port = 0; port < fabric.ports.size(); ++port)
    same_port.push_back(keys.number(port == 0 ? "" : " " + port_key(fabric.ports[port])));
  const auto plain = [&](const End& end) { return End{end.device, same_port[end.port]}; };
  for (size_t i = 0; i < fabric.cables.size(); ++i) {
    const Cable& cable = fabric.cables[i];
    for (const auto& [end, other] : {std::pair(cable.near, cable.far), std::pair(cable.far, cable.near)}) {
      if (end.port == 0) continue;
      const size_t first = at_port.emplace(plain(end).key(), i).first->second;
      if (first == i) continue;
      const Cable& earlier = fabric.cables[first];
      const End leads_to = plain(plain(earlier.near) == plain(end) ? earlier.far : earlier.near);
      if (leads_to.device != other.device ||
          (leads_to.port != plain(other).port && leads_to.port != 0 && other.port != 0))
        return Clash{&cable, &earlier, end};
      repeat(first, i);
      break;
    }
  }
  return {};
}

/// Of the cables that lack a port, a pair of devices keeps those of its commoner direction. Two that both
/// have an ID are two.
Count merge_reversed_pairs(Fabric& fabric) {
  std::array<KeyMap<std::vector<size_t>>, 2> unmatched;  // without an ID, and with one
  std::vector<Cable> kept;
  const auto merges = [&](const Cable& cable, KeyMap<std::vector<size_t>>& earlier) {
    const auto back = earlier.find(End{cable.far.device, cable.near.device}.key());
    if (back == earlier.end() || back->second.empty()) return false;
    Cable& same = kept[back->second.back()];
    back.value().pop_back();
    same.speed = fabric.slower(same.speed, cable.speed);
    return true;
  };
  for (const Cable& cable : fabric.cables) {
    if (!has_ports(cable) && cable.near.device != cable.far.device) {
      if ((!cable.has_id && merges(cable, unmatched[1])) || merges(cable, unmatched[0])) continue;
      unmatched[cable.has_id ? 1 : 0][End{cable.near.device, cable.far.device}.key()].push_back(kept.size());
    }
    kept.push_back(cable);
  }
  const Count merged = std::ssize(fabric.cables) - std::ssize(kept);
  fabric.cables = std::move(kept);
  return merged;
}

}  // namespace

std::string port_key(std::string_view port) {
  constexpr std::array<std::string_view, 11> kKinds = {
      "ethernet",     "gigabitethernet",      "tengigabitethernet", "tengige",
      "fastethernet", "fortygigabitethernet", "fortygige",          "hundredgigabitethernet",
      "hundredgige",  "twentyfivegige",       "management"};
  const std::string name = lowercase(port);
  const size_t digit = std::min(name.find_first_of(kDigits), name.size());
  std::string key(trim(name.substr(0, digit)));
  const auto* kind = std::ranges::find_if(
      kKinds, [&](std::string_view whole) { return key.size() > 1 && whole.starts_with(key); });
  if (kind != kKinds.end()) key = kind->substr(0, 2);
  if (key == "port") key.clear();  // but Po1 is a port channel
  for (size_t at = digit; at < name.size(); ++at) {
    const bool leads = name[at] == '0' && is_digit(name[at + 1]) && (key.empty() || !is_digit(key.back()));
    if (!leads) key += name[at];
  }
  return key;
}

bool reuses_ports(const Fabric& fabric) {
  return find_repeats(fabric, [](size_t /*earlier*/, size_t /*later*/) {}).has_value();
}

void merge_listings(Fabric& fabric) {
  std::vector<Cable>& cables = fabric.cables;
  constexpr Count kRepeated = -1;
  const auto clash = find_repeats(fabric, [&](size_t earlier, size_t later) {
    cables[earlier].speed = fabric.slower(cables[earlier].speed, cables[later].speed);
    cables[later].line = kRepeated;
  });
  if (clash) {
    throw InputError({fabric.file, clash->cable->line},
                     fmt::format("{} already has another cable, on line {}; correct one, give each lane of a "
                                 "split port its own name, or read a table without its ports, with --columns "
                                 "port_a=,port_b=",
                                 quote(fabric.name_of(clash->end)), clash->earlier->line));
  }
  if (const auto repeats = std::erase_if(cables, [](const Cable& cable) { return cable.line == kRepeated; });
      repeats > 0)
    fabric.notes.push_back(fmt::format("left out {} of a cable that is listed again, as its ports show",
                                       counted(static_cast<Count>(repeats), "listing")));
  if (fabric.reversed == Reversed::other_link) return;
  if (const Count both_ways = merge_reversed_pairs(fabric); both_ways > 0)
    fabric.notes.push_back(both_ways_note(both_ways));
}

}  // namespace topofront
