#include "engine/io/graphs/cabling_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "engine/base/text.hpp"
#include "engine/io/column_names.hpp"
#include "engine/io/graphs/edge_rows.hpp"
#include "engine/io/graphs/link_rate.hpp"

namespace topofront {
namespace {

/// No port is faster, so a bare number above this is in a smaller unit.
constexpr Count kMostBareGbps = 3200;
constexpr size_t kMaxSpeedTexts = 1000;

bool is_unknown_speed(std::string_view cell) {
  return cell.empty() || std::ranges::any_of(std::array{"-", "\u2014", "?", "0", "auto", "n/a", "na", "nan",
                                                        "none", "unknown", "tbd"},
                                             [&](const char* word) { return same_name(cell, word); });
}

/// Each text in a column of speeds, with its place among the fabric's.
class SpeedColumn {
 public:
  SpeedColumn(Fabric& fabric, const TextFile& file, const EdgeColumns& columns, size_t column)
      : column_(column) {
    const std::string header = column < columns.table.header.size() ? columns.table.header[column] : "";
    std::map<std::string, Count> first_lines;
    for (EdgeRows row(file, columns); row.next() && first_lines.size() <= kMaxSpeedTexts;) {
      if (!is_unknown_speed(row->cell(column)))
        first_lines.try_emplace(std::string(row->cell(column)), row->line());
    }
    const auto [unit, unit_name] = bare_unit(header, first_lines);
    if (std::ranges::none_of(first_lines, [](const auto& entry) {
          return parse_link_rate(entry.first, 1) || is_number_like(entry.first);
        })) {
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
    const auto found = speeds_.find(row->cell(column_));
    return found == speeds_.end() ? 0 : found->second;
  }

 private:
  /// By the header, or else the largest in which no number is absurd.
  static std::pair<Rational, std::string> bare_unit(const std::string& header,
                                                    const std::map<std::string, Count>& texts) {
    constexpr std::array<std::string_view, 4> kUnits = {"Gb/s", "Mb/s", "kb/s", "b/s"};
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
  std::map<std::string, Node, std::less<>> speeds_;
};

std::string port_in(const EdgeRows& row, const std::vector<size_t>& columns) {
  std::string port;
  for (const size_t column : columns) {
    const std::string_view cell = row->cell(column);
    if (std::ranges::any_of(std::array{"", "-", "\u2014", "?", "n/a", "nan", "tbd"},
                            [&](const char* word) { return same_name(cell, word); }))
      continue;
    // pandas writes port 3 as 3.0 in a column that has an empty cell.
    port.append(port.empty() ? "" : "/")
        .append(cell.ends_with(".0") && parse_real(cell) ? cell.substr(0, cell.size() - 2) : cell);
  }
  return port;
}

Count quantity_in(const EdgeRows& row, const EdgeColumns& columns, Count room) {
  if (!columns.quantity || row->cell(*columns.quantity).empty()) return 1;
  const auto quantity = node_number(row->cell(*columns.quantity));
  if (quantity && *quantity >= 0 && *quantity <= room) return *quantity;
  throw InputError(
      row->where(),
      fmt::format("the quantity {} is not a count of cables, up to {} in all; correct it, or read the "
                  "table without it, with --columns quantity=",
                  quote(row->cell(*columns.quantity)), with_commas(kMaxImpliedLinks)));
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
  for (EdgeRows row(file, columns); row.next() && done < pairs.size(); ++done) {
    const Count copies =
        quantity_in(row, columns, std::ssize(pairs) + kMaxImpliedLinks - std::ssize(fabric.cables));
    Fabric::Cable cable{{pairs[done].first}, {pairs[done].second}, 0, row->line()};
    if (copies == 1) {
      cable.near = fabric.end(cable.near.device, port_in(row, columns.ports[0]));
      cable.far = fabric.end(cable.far.device, port_in(row, columns.ports[1]));
    }
    for (const SpeedColumn& column : speeds) cable.speed = fabric.slower(cable.speed, column.speed_in(row));
    fabric.cables.insert(fabric.cables.end(), copies, cable);
    if (columns.cable_id) ids.emplace(row->cell(*columns.cable_id));
    if (columns.status && statuses.size() < 10) ++statuses[lowercase(row->cell(*columns.status))];
  }
  if (ids.size() == pairs.size()) fabric.reversed = Reversed::other_link;
  if (statuses.size() < 2) return;
  std::vector<std::string> kinds;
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
    const size_t colon = name.find(':');
    if (colon == std::string_view::npos || colon == 0 || colon + 1 == name.size()) return {};
    ends.push_back(split.end(split.device(trim(name.substr(0, colon))), trim(name.substr(colon + 1))));
  }
  std::vector<std::optional<Node>> peers(ends.size());
  for (const auto& [near, far, speed, line] : fabric.cables) {
    if (peers[near.device].value_or(far.device) != far.device ||
        peers[far.device].value_or(near.device) != near.device)
      return {};
    peers[near.device] = far.device;
    peers[far.device] = near.device;
    const Node same_speed = speed == 0 ? 0 : split.speed(fabric.speed_names[speed], fabric.rates[speed]);
    split.cables.push_back({ends[near.device], ends[far.device], same_speed, line});
  }
  if (split.ids.size() == fabric.ids.size() || split.ids.size() < 2) return {};
  split.notes = fabric.notes;
  split.notes.emplace_back("read each name as DEVICE:PORT");
  return split;
}

}  // namespace topofront
