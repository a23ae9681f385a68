#include "engine/io/graphs/listed_ports.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/io/table_rows.hpp"

namespace topofront {
namespace {

constexpr size_t kLongestCell = 200;
constexpr Count kMostPorts = 1000;

/// "Eth1/" and "49".
std::pair<std::string_view, std::string_view> stem_and_number(std::string_view port) {
  const size_t digits = port.find_last_not_of(kDigits) + 1;
  return {port.substr(0, digits), port.substr(digits)};
}

/// From one port to another, which may leave out the stem or its letters; 1 if that is no range.
Count ports_between(std::string_view from, std::string_view to) {
  const auto [stem, first_text] = stem_and_number(from);
  const auto [last_stem, last_text] = stem_and_number(to);
  const auto first = parse_integer(first_text);
  const auto last = parse_integer(last_text);
  const bool shares_stem =
      last_stem.empty() || stem == last_stem || (is_digit(last_stem[0]) && stem.ends_with(last_stem));
  return first && last && *last > *first && *last - *first < kMostPorts && shares_stem ? *last - *first + 1
                                                                                       : 1;
}

}  // namespace

ListedPorts::ListedPorts(std::string_view cell) {
  if (cell.size() > kLongestCell || cell.find_first_of("-,;+&. \xE2") == kNowhere) return;
  std::string text(cell);
  std::erase_if(text, [](char c) { return c == '[' || c == ']'; });
  for (const std::string_view dash : {"\u2013", " to ", ".."}) text = replace_all(text, dash, "-");
  text = replace_all(text, " and ", ",");
  const std::vector<std::string_view> items = split(text, ",;+&");
  // "10G SFP+ 1" is one port.
  if (items.empty() ||
      !std::ranges::all_of(items, [](std::string_view item) { return is_digit(item.back()); }))
    return;
  is_sure_ = text != cell ||
             (items.size() > 1 && (items.size() > 2 || cell.find('+') != kNowhere || !is_number_like(cell)));
  count_ = 0;
  for (const std::string_view item : items) {
    Run& run = runs_.emplace_back(Run{std::string(item), 1});
    for (size_t dash = item.rfind('-'); dash != kNowhere && dash > 0 && run.count == 1;
         dash = item.rfind('-', dash - 1)) {
      const std::string_view last = trim(item.substr(dash + 1));
      run.count = ports_between(trim(item.substr(0, dash)), last);
      if (run.count == 1) continue;
      run.first = trim(item.substr(0, dash));
      is_sure_ = is_sure_ || !parse_integer(last);
    }
    count_ += run.count;
  }
}

std::vector<std::string> ListedPorts::ports() const {
  std::vector<std::string> ports;
  for (const Run& run : runs_) {
    ports.push_back(run.first);
    const auto [stem, digits] = stem_and_number(run.first);
    for (Count i = 1; i < run.count; ++i)
      ports.push_back(fmt::format("{}{:0{}}", stem, parse_integer(digits).value() + i, digits.size()));
  }
  return ports;
}

}  // namespace topofront
