#include "engine/io/graphs/cabling_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "engine/base/text.hpp"
#include "engine/io/column_names.hpp"
#include "engine/io/graphs/edge_rows.hpp"
#include "engine/io/graphs/fabric_listings.hpp"
#include "engine/io/graphs/link_rate.hpp"

namespace topofront {
namespace {

/// No port is faster, so a bare number above this is in a smaller unit.
constexpr Count kMostBareGbps = 3200;
constexpr Count kMaxQuantity = 1000;
constexpr size_t kMaxSpeedTexts = 1000;

bool is_unknown_speed(std::string_view cell) {
  return is_one_of(cell, {"", "-", "\u2014", "?", "0", "auto", "n/a", "na", "nan", "none", "unknown", "tbd"});
}

/// Each text in a column of speeds, with its place among the fabric's.
class SpeedColumn {
 public:
  SpeedColumn(Fabric& fabric, const TextFile& file, const EdgeColumns& columns, size_t column)
      : column_(column), lanes_(columns.lanes) {
    const std::string header = column < columns.table.header.size() ? columns.table.header[column] : "";
    std::map<std::string, Count> first_lines;
    for (EdgeRows row(file, columns); row.next() && first_lines.size() <= kMaxSpeedTexts;) {
      if (!is_unknown_speed(row->cell(column))) first_lines.try_emplace(text_in(row), row->line());
    }
    const auto [unit, unit_name] = bare_unit(header, first_lines);
    const auto is_speed = [](const auto& entry) {
      return parse_link_rate(entry.first, 1) || is_number_like(entry.first);
    };
    const auto is_share = [](const auto& entry) { return parse_real(entry.first).value_or(2) <= 1; };
    if (std::ranges::none_of(first_lines, is_speed) ||
        (same_name(header, "rate") && std::ranges::all_of(first_lines, is_share))) {
      fabric.notes.push_back(fmt::format("found no speed in column {}", column + 1));
      return;
    }
    for (const auto& [text, line] : first_lines) {
      const auto rate = parse_link_rate(text, unit);
      if (!rate)
        throw InputError(
            {file.name, line},
            fmt::format("the speed {} is not understood; write one like 400G, 25 Gb/s or 4xHDR, or "
                        "read the table without speeds, with --columns speed=",
                        quote(text)));
      const std::string name = parse_link_rate(text) ? text : fmt::format("{} {}", text, unit_name);
      speeds_[text] = located({file.name, line}, [&] { return fabric.speed(name, *rate); });
    }
  }

  [[nodiscard]] Node speed_in(const EdgeRows& row) const {
    const auto found = speeds_.find(text_in(row));
    return found == speeds_.end() ? 0 : found->second;
  }

 private:
  [[nodiscard]] std::string text_in(const EdgeRows& row) const {
    const std::string_view speed = row->cell(column_);
    const std::string_view lanes =
        lanes_ && !speed.empty() && !is_number_like(speed.substr(0, 1)) ? row->cell(*lanes_) : "";
    return fmt::format("{}{}{}", lowercase(lanes), parse_integer(lanes) ? "x" : "", speed);
  }

  /// By the header, or else the largest in which no number is absurd.
  static std::pair<Rational, std::string> bare_unit(const std::string& header,
                                                    const std::map<std::string, Count>& texts) {
    constexpr std::array<std::string_view, 4> kUnits = {"Gb/s", "Mb/s", "kb/s", "b/s"};
    for (const std::string_view bytes : {"GB/s", "MB/s", "GBps", "MBps"}) {
      if (header.find(bytes) != std::string::npos) return {*parse_rate_unit(bytes), std::string(bytes)};
    }
    const ColumnName name(header);
    for (const std::string_view unit : kUnits) {
      const std::string stem = lowercase(unit.substr(0, unit.find('/')));
      if (name.has_any({stem, stem + "ps", stem + "it"}) && stem != "b")
        return {*parse_rate_unit(unit), std::string(unit)};
    }
    Rational most = 0;
    for (const auto& entry : texts)
      most =
          parse_link_rate(entry.first) ? most : std::max(most, parse_link_rate(entry.first, 1).value_or(0));
    size_t unit = 0;
    while (unit + 1 < kUnits.size() && most * *parse_rate_unit(kUnits[unit]) > kMostBareGbps) ++unit;
    return {*parse_rate_unit(kUnits[unit]), std::string(kUnits[unit])};
  }

  size_t column_;
  std::optional<size_t> lanes_;
  std::map<std::string, Node, std::less<>> speeds_;
};

std::string port_in(const EdgeRows& row, const std::vector<size_t>& columns) {
  std::string port;
  for (const size_t column : columns) {
    const std::string_view cell = row->cell(column);
    if (is_one_of(cell, {"", "-", "\u2014", "?", "n/a", "nan", "tbd"})) continue;
    port.append(port.empty() ? "" : "/").append(without_point_zero(cell));
  }
  return port;
}

/// 4 for "Eth1/49-52"; 0 if it is no range.
Count range_length(std::string_view port) {
  const size_t dash = port.rfind('-');
  if (dash == std::string_view::npos || dash == 0) return 0;
  const std::string_view start = port.substr(0, dash);
  const auto first = parse_integer(start.substr(start.find_last_not_of(kDigits) + 1));
  const auto last = parse_integer(port.substr(dash + 1));
  return first && last && *last > *first ? *last - *first + 1 : 0;
}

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
  std::unordered_set<std::string> ids;
  std::map<std::string, Count> statuses;
  size_t done = 0;
  Count repeats = 0;
  for (EdgeRows row(file, columns); row.next() && done < pairs.size(); ++done) {
    const Count copies =
        quantity_in(row, columns, std::ssize(pairs) + kMaxImpliedLinks - std::ssize(fabric.cables));
    Fabric::Cable cable{{pairs[done].first}, {pairs[done].second}, 0, row->line()};
    if (copies == 1) {
      cable.near = fabric.end(cable.near.device, port_in(row, columns.ports[0]));
      cable.far = fabric.end(cable.far.device, port_in(row, columns.ports[1]));
    }
    if (const Count length = range_length(fabric.ports[cable.near.port]);
        length > 0 && length == range_length(fabric.ports[cable.far.port])) {
      throw InputError(
          row->where(),
          "both ends have a range of ports; give each cable a row, or a column Qty (if these are single "
          "ports, write 1/2 for 1-2, or use --columns port_a=,port_b=)");
    }
    for (const SpeedColumn& column : speeds) cable.speed = fabric.slower(cable.speed, column.speed_in(row));
    const std::string_view id = columns.cable_id && !columns.has_ports() ? row->cell(*columns.cable_id) : "";
    const auto [low, high] = std::minmax(cable.near.device, cable.far.device);
    if (!id.empty() && !ids.insert(fmt::format("{} {} {}", low, high, id)).second) {
      ++repeats;
    } else {
      fabric.cables.insert(fabric.cables.end(), copies, cable);
    }
    if (columns.status && statuses.size() < 10) ++statuses[lowercase(row->cell(*columns.status))];
  }
  check_spellings(fabric);
  note_shared_names(fabric, file, columns, pairs);
  if (ids.size() + repeats == pairs.size()) fabric.reversed = Reversed::other_link;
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
  for (const auto& [near, far, speed, line] : fabric.cables) {
    for (const auto& [one, other] :
         {std::pair(near.device, far.device), std::pair(far.device, near.device)}) {
      if (std::exchange(peers[one], other).value_or(other) != other && ends[one].port != 0)
        shared.insert(one);
    }
    const Node same_speed = speed == 0 ? 0 : split.speed(fabric.speed_names[speed], fabric.rates[speed]);
    split.cables.push_back({ends[near.device], ends[far.device], same_speed, line});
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
