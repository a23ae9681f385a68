#include "engine/io/cell_number.hpp"

#include <fmt/format.h>
#include "engine/base/text.hpp"
#include "engine/io/records.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

/// Whether the marks in `whole` part it into thousands: 1,234,567.
bool grouped_by(std::string_view whole, char mark) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  const size_t first = whole.find(mark);
  if (first == 0 || first > 3 || whole[0] == '0' || (whole.size() - first) % 4 != 0) return false;
  for (size_t i = 0; i < whole.size(); ++i) {
    const bool is_mark_place = i >= first && (i - first) % 4 == 0;
    if (is_mark_place ? whole[i] != mark : !is_digit(whole[i])) return false;
  }
  return true;
}

}  // namespace

Rational cell_number(std::string_view cell, char separator, std::string_view what) {
  std::string text = replace_all(replace_all(cell, "\u2212", "-"), "\u2019", "'");
  text = replace_all(replace_all(text, "\u00A0", " "), "\u202F", " ");
  const bool percent = text.ends_with('%');
  if (percent) text = std::string(trim(text.substr(0, text.size() - 1)));

  size_t point = text.find_last_of(".,");
  if (point != std::string::npos && grouped_by(text, text[point])) {
    const bool lone = text.find(text[point]) == point;
    // A comma-separated file comes from a country that writes decimal points.
    if (lone && (text[point] == ',' || (separator != ',' && separator != kBlanks))) {
      throw InputError(
          fmt::format("{} is {}, which is ambiguous: the '{}' may mark thousands or decimals; write {}, or "
                      "{}0 for decimals",
                      what, quote(cell), text[point], replace_all(text, text.substr(point, 1), ""), text));
    }
    if (!lone) point = std::string::npos;
  }
  std::string whole = text.substr(0, point);
  for (const char mark : {',', '.', ' ', '\'', '_'}) {
    if (grouped_by(whole, mark)) std::erase(whole, mark);
  }
  const auto value = Rational::parse(
      point == std::string::npos ? whole : fmt::format("{}.{}", whole, text.substr(point + 1)));
  if (!value)
    throw InputError(fmt::format("{} must be a number such as 64 or 0.5, not {}", what, quote(cell)));
  return percent ? *value / 100 : *value;
}

}  // namespace topofront
