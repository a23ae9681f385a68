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

/// From one port to another, which may leave out the stem.
std::vector<std::string> range_of(std::string_view from, std::string_view to) {
  const auto [stem, first_text] = stem_and_number(trim(from));
  const auto [last_stem, last_text] = stem_and_number(trim(to));
  const auto first = parse_integer(first_text);
  const auto last = parse_integer(last_text);
  std::vector<std::string> ports;
  if (!first || !last || *last <= *first || *last - *first >= kMostPorts || !stem.ends_with(last_stem))
    return ports;
  for (Count i = 0; i <= *last - *first; ++i)
    ports.push_back(fmt::format("{}{:0{}}", stem, *first + i, first_text.size()));
  return ports;
}

}  // namespace

ListedPorts::ListedPorts(std::string_view cell) {
  if (cell.size() > kLongestCell || cell.find_first_of("-,;+&. \xE2") == kNowhere) return;
  std::string text(cell);
  std::erase_if(text, [](char c) { return c == '[' || c == ']'; });
  for (const std::string_view dash : {"\u2013", " to ", ".."}) text = replace_all(text, dash, "-");
  text = replace_all(text, " and ", ",");
  const std::vector<std::string_view> items = split(text, ",;+&");
  // "QSFP+ 1" is one port.
  if (!std::ranges::all_of(items, has_digits)) return;
  is_sure = text != cell ||
            (items.size() > 1 && (items.size() > 2 || cell.find('+') != kNowhere || !is_number_like(cell)));
  for (const std::string_view item : items) {
    std::vector<std::string> range;
    for (size_t dash = item.rfind('-'); dash != kNowhere && dash > 0 && range.empty();
         dash = item.rfind('-', dash - 1)) {
      range = range_of(item.substr(0, dash), item.substr(dash + 1));
      is_sure = is_sure || (!range.empty() && !parse_integer(item.substr(dash + 1)));
    }
    if (range.empty()) range.emplace_back(item);
    ports.insert(ports.end(), range.begin(), range.end());
  }
  if (ports.size() < 2) ports.clear();
}

}  // namespace topofront
