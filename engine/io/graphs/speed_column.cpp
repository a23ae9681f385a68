#include "engine/io/graphs/speed_column.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/io/column_names.hpp"
#include "engine/io/graphs/link_rate.hpp"

namespace topofront {
namespace {

/// No port is faster, so a bare number above this is in a smaller unit.
constexpr Count kMostBareGbps = 3200;
/// Beside 10G, a bare 1000 is more likely in Mb/s. Past this factor the unit is in doubt.
constexpr Count kMostBareFactor = 16;

constexpr std::array<std::string_view, 4> kUnits = {"Gb/s", "Mb/s", "kb/s", "b/s"};

/// The last two are what Linux gives for a port that is down.
bool is_unknown_speed(std::string_view cell) {
  return is_no_value(cell) || is_one_of(cell, {"0", "auto", "na", "none", "unknown", "-1", "4294967295"});
}

/// One text of the column.
struct SpeedText {
  Location where;
  std::optional<Rational> gbps = {};
  std::optional<Rational> bare = {};  // if it has no unit
};

using SpeedTexts = std::map<std::string, SpeedText>;

std::optional<std::string_view> named_unit(const std::string& header) {
  for (const std::string_view bytes : {"GB/s", "MB/s", "GBps", "MBps"}) {
    if (header.find(bytes) != std::string::npos) return bytes;
  }
  const ColumnName name(header);
  for (const std::string_view unit : std::span(kUnits).first(3)) {
    const std::string stem = lowercase(unit.substr(0, unit.find('/')));
    if (name.has_any({stem, stem + "ps", stem + "it"})) return unit;
  }
  return {};
}

/// The largest in which no bare number is absurd.
std::string_view likely_unit(const SpeedTexts& texts) {
  const auto fastest = [&](std::optional<Rational> SpeedText::*rate) {
    return std::ranges::max_element(texts, {},
                                    [&](const auto& entry) { return (entry.second.*rate).value_or(0); });
  };
  const auto& [text, bare] = *fastest(&SpeedText::bare);
  const Rational most = bare.bare.value_or(0);
  size_t unit = 0;
  while (unit + 1 < kUnits.size() && most * *parse_rate_unit(kUnits[unit]) > kMostBareGbps) ++unit;
  if (const auto gbps = fastest(&SpeedText::gbps)->second.gbps;
      gbps && most * *parse_rate_unit(kUnits[unit]) > *gbps * kMostBareFactor)
    throw InputError(bare.where,
                     fmt::format("the speed {} has no unit, and is far from those that have one; add "
                                 "it, as in 1G or 1000M",
                                 quote(text)));
  return kUnits[unit];
}

void parse_texts(SpeedTexts& texts, char separator) {
  for (auto& entry : texts) {
    const std::string& text = entry.first;
    SpeedText& speed = entry.second;
    speed.gbps = parse_link_rate(text);
    if (speed.gbps) continue;
    speed.bare = is_number_like(replace_all(text, " ", ""))
                     ? located(speed.where, [&] { return cell_number(text, separator, "the speed"); })
                     : parse_link_rate(text, 1);
  }
}

}  // namespace

SpeedColumn::SpeedColumn(Fabric& fabric, const TextFile& file, const EdgeColumns& columns, size_t column)
    : column_(column), lanes_(columns.lanes) {
  const std::string header = column < columns.table.header.size() ? columns.table.header[column] : "";
  for (EdgeRows row(file, columns); lanes_ && has_lane_rates_ && row.next();) {
    const std::string_view speed = row->cell(column);
    has_lane_rates_ =
        is_unknown_speed(speed) || !is_digit(speed[0]) || !infiniband_generation(Words(speed).next()).empty();
  }
  SpeedTexts texts;
  bool has_idle_width = false;
  for (EdgeRows row(file, columns); row.next() && std::ssize(texts) <= kMaxSpeeds;) {
    if (is_unknown_speed(row->cell(column))) continue;
    const std::string& text = texts.try_emplace(text_in(row), SpeedText{row->where()}).first->first;
    has_idle_width =
        has_idle_width || (lanes_ && text == row->cell(column) && !is_no_value(row->cell(*lanes_)) &&
                           is_digit(text[0]) && text.find_first_of("xX") == kNowhere);
  }
  if (std::ssize(texts) > kMaxSpeeds) {
    fabric.notes.push_back(
        fmt::format("ignored column {}, as more than {} different values are no speeds of ports", column + 1,
                    kMaxSpeeds));
    return;
  }
  parse_texts(texts, columns.table.dialect.separator);
  const auto is_speed = [](const auto& entry) { return entry.second.gbps || entry.second.bare; };
  const auto is_share = [](const auto& entry) { return entry.second.bare.value_or(2) <= 1; };
  if (std::ranges::none_of(texts, is_speed) ||
      (same_name(header, "rate") && std::ranges::all_of(texts, is_share))) {
    fabric.notes.push_back(fmt::format("found no speed in column {}", column + 1));
    return;
  }
  if (has_idle_width)
    fabric.notes.emplace_back(
        "took each speed in numbers for a whole link's, whatever its width; write 4x25G for four lanes of "
        "25G");
  const std::string_view unit = named_unit(header) ? *named_unit(header) : likely_unit(texts);
  for (const auto& [text, speed] : texts) {
    if (!speed.gbps && !speed.bare)
      throw InputError(
          speed.where,
          fmt::format("the speed {} is not understood; write one like 400G, 25 Gb/s or 4xHDR, or "
                      "read the table without speeds, with --columns speed=",
                      quote(text)));
    const Rational gbps = speed.gbps ? *speed.gbps : *speed.bare * *parse_rate_unit(unit);
    const std::string name = speed.gbps ? text : fmt::format("{} {}", speed.bare->str(), unit);
    speeds_[text] = located(speed.where, [&] { return fabric.speed(name, gbps); });
  }
}

Node SpeedColumn::speed_in(const EdgeRows& row) const {
  const auto found = speeds_.find(text_in(row));
  return found == speeds_.end() ? 0 : found->second;
}

/// A width goes with InfiniBand's "HDR", or with its lane rate, "53.125 Gbps".
std::string SpeedColumn::text_in(const EdgeRows& row) const {
  const std::string_view speed = row->cell(column_);
  const std::string lanes = lanes_ && !speed.empty() ? lowercase(row->cell(*lanes_)) : "";
  if (is_no_value(lanes)) return std::string(speed);
  std::string_view generation = !has_digits(speed) || same_name(speed, "FDR10") ? speed : "";
  if (generation.empty() && has_lane_rates_ && lanes.ends_with('x'))
    generation = infiniband_generation(Words(speed).next());
  if (generation.empty()) return std::string(speed);
  return fmt::format("{}{}{}", lanes, parse_integer(lanes) ? "x" : "", generation);
}

}  // namespace topofront
