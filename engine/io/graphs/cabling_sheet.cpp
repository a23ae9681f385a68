#include "engine/io/graphs/cabling_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "engine/base/text.hpp"
#include "engine/io/graphs/edge_rows.hpp"
#include "engine/io/graphs/fabric_listings.hpp"
#include "engine/io/graphs/sheet_ports.hpp"
#include "engine/io/graphs/speed_column.hpp"

namespace topofront {
namespace {

constexpr Count kMaxQuantity = 1000;

/// LLDP may give the far port as an index or a description. Then no cable would match its other listing.
void check_spellings(const Fabric& fabric) {
  std::array<std::unordered_set<Node>, 2> spelt;
  KeySet pairs;
  const Fabric::Cable* reversed = nullptr;
  for (const Fabric::Cable& cable : fabric.cables) {
    if (cable.near.port == 0 || cable.far.port == 0) return;
    spelt[0].insert(cable.near.port);
    spelt[1].insert(cable.far.port);
    pairs.insert(Fabric::End{cable.near.device, cable.far.device}.key());
    if (reversed == nullptr && pairs.contains(Fabric::End{cable.far.device, cable.near.device}.key()))
      reversed = &cable;
  }
  std::array<std::unordered_set<std::string>, 2> ports;
  for (const size_t end : {0, 1}) {
    for (const Node port : spelt[end]) ports[end].insert(port_key(fabric.ports[port]));
  }
  const auto is_number = [](const std::string& port) { return parse_integer(port).has_value(); };
  if (reversed == nullptr ||
      (std::ranges::all_of(ports[0], is_number) && std::ranges::all_of(ports[1], is_number)) ||
      std::ranges::any_of(ports[0], [&](const std::string& port) { return ports[1].contains(port); }))
    return;
  throw InputError(
      {fabric.file, reversed->line},
      "these two devices list each other, but the two columns of ports share no name, so it is not clear "
      "whether these "
      "are the same cables; spell the ports alike, or take them for the same with --columns port_b=");
}

/// Some sites call a switch in each rack by the same name.
void note_shared_names(Fabric& fabric, const TextFile& file, const EdgeColumns& columns,
                       std::span<const Edge> pairs) {
  if (!columns.racks[0] || !columns.racks[1]) return;
  std::vector<std::string> racks(fabric.devices.size());
  size_t done = 0;
  for (EdgeRows row(file, columns); row.next() && done < pairs.size(); ++done) {
    for (const size_t end : {0, 1}) {
      const std::string_view rack = row->cell(*columns.racks[end]);
      std::string& known = racks[end == 0 ? pairs[done].first : pairs[done].second];
      if (known.empty()) known = rack;
      if (rack.empty() || same_name(rack, known)) continue;
      fabric.notes.push_back(fmt::format(
          "took {} in rack {} and in rack {} for one device; if they are two, give each a name of its own",
          quote(row.ends()[end]), quote(known), quote(rack)));
      return;
    }
  }
}

Count quantity_in(const EdgeRows& row, const EdgeColumns& columns, Count room) {
  if (!columns.quantity || row->cell(*columns.quantity).empty()) return 1;
  const auto quantity = node_number(row->cell(*columns.quantity));
  if (quantity && *quantity >= 0 && *quantity <= std::min(room, kMaxQuantity)) return *quantity;
  throw InputError(row->where(), fmt::format("the quantity {} is not a count of cables, up to {} in a row "
                                             "and {} in all; correct it, or read the "
                                             "table without it, with --columns quantity=",
                                             quote(row->cell(*columns.quantity)), with_commas(kMaxQuantity),
                                             with_commas(kMaxImpliedLinks)));
}

}  // namespace

void add_cables(Fabric& fabric, const TextFile& file, const EdgeColumns& columns,
                std::span<const Edge> pairs) {
  std::vector<SpeedColumn> speeds;
  for (const size_t column : std::span(columns.speeds).first(std::min<size_t>(columns.speeds.size(), 4)))
    speeds.emplace_back(fabric, file, columns, column);
  SheetPorts ports(fabric, file, columns);
  std::unordered_set<std::string> ids;
  std::map<std::string, Count> statuses;
  size_t done = 0;
  Count repeats = 0;
  for (EdgeRows row(file, columns); row.next() && done < pairs.size(); ++done) {
    const Count copies =
        quantity_in(row, columns, std::ssize(pairs) + kMaxImpliedLinks - std::ssize(fabric.cables));
    const auto [near, far] = pairs[done];
    Node speed = 0;
    for (const SpeedColumn& column : speeds) speed = fabric.slower(speed, column.speed_in(row));
    const std::string_view id = columns.cable_id && !columns.has_ports() ? row->cell(*columns.cable_id) : "";
    const bool has_id = !is_no_value(id);
    if (has_id && !ids.insert(fmt::format("{} {} {}", std::min(near, far), std::max(near, far), id)).second) {
      ++repeats;
    } else {
      for (const auto& [one, other] : ports.ends_of(row, pairs[done], copies))
        fabric.cables.push_back({one, other, speed, row->line(), has_id});
    }
    if (columns.status && statuses.size() < 10) ++statuses[lowercase(row->cell(*columns.status))];
  }
  check_spellings(fabric);
  note_shared_names(fabric, file, columns, pairs);
  if (repeats > 0)
    fabric.notes.push_back(
        fmt::format("left out {} of a cable whose ID is listed again", counted(repeats, "listing")));
  if (statuses.size() < 2) return;
  std::vector<std::string> kinds;
  kinds.reserve(statuses.size());
  for (const auto& [status, rows] : statuses)
    kinds.push_back(fmt::format("{} {}", with_commas(rows), quote(status)));
  fabric.notes.push_back(fmt::format(
      "counted the cables whatever their status: {}; remove any that carry no traffic", join(kinds, ", ")));
}

std::optional<Fabric> split_ports(const Fabric& fabric) {
  Fabric split(fabric.file);
  std::vector<Fabric::End> ends;
  for (Node named = 0; named < fabric.ids.size(); ++named) {
    const std::string_view name = fabric.ids[named];
    const size_t colon = has_port(name) ? name.find(':') : name.size();
    ends.push_back(split.end(split.device(trim(name.substr(0, colon))),
                             trim(name.substr(std::min(colon + 1, name.size())))));
  }
  std::vector<std::optional<Node>> peers(ends.size());
  std::unordered_set<Node> shared;
  for (const auto& [near, far, speed, line, has_id] : fabric.cables) {
    for (const auto& [one, other] :
         {std::pair(near.device, far.device), std::pair(far.device, near.device)}) {
      if (std::exchange(peers[one], other).value_or(other) != other && ends[one].port != 0)
        shared.insert(one);
    }
    const Node same_speed = speed == 0 ? 0 : split.speed(fabric.speed_names[speed], fabric.rates[speed]);
    split.cables.push_back({ends[near.device], ends[far.device], same_speed, line, has_id});
  }
  // A few ports with two peers are slips, which are refused later. Many are nodes, such as 3:1 in a grid.
  if (4 * shared.size() > ends.size() || split.ids.size() == fabric.ids.size() || split.ids.size() < 2)
    return {};
  split.notes = fabric.notes;
  split.notes.emplace_back("read the names as DEVICE:PORT");
  return split;
}

bool has_port(std::string_view name) {
  const size_t colon = name.find(':');
  // A MAC or an IPv6 address has more colons, and no other marks between them.
  const bool is_address =
      colon != name.rfind(':') && name.find_first_not_of("0123456789abcdefABCDEF:") == std::string_view::npos;
  return colon != std::string_view::npos && colon > 0 && colon + 1 < name.size() && !is_address;
}

}  // namespace topofront
