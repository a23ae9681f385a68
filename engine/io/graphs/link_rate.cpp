#include "engine/io/graphs/link_rate.hpp"

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

struct Generation {
  std::string_view name;
  std::string_view signal;  // Gb/s on a lane
  Count data;               // of those, after the line code, in elevenths
};

constexpr std::array<Generation, 9> kGenerations = {{{"SDR", "2.5", 22},
                                                     {"DDR", "5", 44},
                                                     {"QDR", "10", 88},
                                                     {"FDR10", "10.3125", 110},
                                                     {"FDR", "14.0625", 150},
                                                     {"EDR", "25.78125", 275},
                                                     {"HDR", "53.125", 550},
                                                     {"NDR", "106.25", 1100},
                                                     {"XDR", "212.5", 2200}}};

std::optional<Rational> infiniband_rate(std::string_view text, std::optional<Count> lanes) {
  for (const Generation& generation : kGenerations) {
    if (!same_name(text.substr(0, generation.name.size()), generation.name)) continue;
    const std::string_view rest = trim(text.substr(generation.name.size()));
    if (rest.empty()) return Rational(generation.data, 11) * lanes.value_or(4);
    return lanes ? std::nullopt : parse_link_rate(rest, 1);  // HDR100
  }
  return {};
}

}  // namespace

std::optional<Rational> parse_rate_unit(std::string_view text) {
  const size_t power = text.empty() ? 0 : std::string_view("bkmgt").find(lowercase(text)[0]);
  if (text.empty() || power == std::string_view::npos) return {};
  const std::string_view unit = text.substr(power == 0 ? 0 : 1);
  const Rational scale = Rational(1000).pow(static_cast<Count>(power)) / 1'000'000'000;
  if (unit == "Bps" || unit == "B/s") return scale * 8;
  constexpr std::array<std::string_view, 12> kBits = {"",       "b", "bps", "b/s", "bit", "bit/s",
                                                      "bits/s", "e", "be",  "ig",  "ige", "b/sec"};
  const std::string plain = lowercase(unit);
  return std::ranges::count(kBits, plain) > 0 || plain.starts_with("base") ? std::optional(scale)
                                                                           : std::nullopt;
}

std::optional<Rational> parse_link_rate(std::string_view text, const std::optional<Rational>& bare) {
  text = trim(text);
  if (text.size() > 60) return {};
  std::optional<Count> lanes;
  if (const size_t times = text.find_first_of("xX"); times != std::string_view::npos) {
    lanes = parse_integer(trim(text.substr(0, times)));
    if (lanes) text = trim(text.substr(times + 1));
  }
  if (lanes && (*lanes < 1 || *lanes > 64)) return {};
  const size_t digits = std::min(text.find_first_not_of("0123456789.,"), text.size());
  if (digits == 0) return infiniband_rate(text, lanes);
  if (text.substr(0, digits).find(',') + 4 == digits && digits > 3) return {};  // 1,600 may be 1.6
  const auto number = Rational::parse(replace_all(text.substr(0, digits), ",", "."));
  // What follows the unit says what kind of link it is: "100G QSFP28".
  const auto words = split(text.substr(digits), " (-");
  std::optional<Rational> unit = words.empty() ? bare : parse_rate_unit(words[0]);
  if (!words.empty() && same_name(words[0].substr(0, 4), "base")) unit = parse_rate_unit("M");  // 1000BASE-T
  const auto is_factor = [](std::string_view word) {
    return (word[0] == 'x' || word[0] == 'X' || word[0] == '*') &&
           (word.size() == 1 || parse_integer(word.substr(1)));
  };
  if (std::ranges::any_of(words, is_factor)) return {};  // lanes, or cables
  if (!number || !unit) return {};
  return *number * *unit * lanes.value_or(1);
}

std::string_view infiniband_generation(std::string_view lane_gbps) {
  const auto rate = Rational::parse(lane_gbps);
  for (const Generation& generation : kGenerations) {
    if (rate && rate == Rational::parse(generation.signal)) return generation.name;
  }
  return "";
}

}  // namespace topofront
