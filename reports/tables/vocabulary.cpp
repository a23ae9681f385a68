#include "reports/tables/vocabulary.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

constexpr int kAllDigits = 8;

/// Whether its number goes before its label.
bool is_counted(const Metric& metric) { return metric.is_count && metric.wording.unit.empty(); }

/// No digit before the point is rounded away.
std::string rounded(double value, int digits) {
  if (value >= 1e15 || value < 1) return fmt::format("{:.{}g}", value, digits);
  const int decimals = std::max(0, digits - 1 - static_cast<int>(std::log10(value)));
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  const size_t point = std::min(text.find('.'), text.size());
  return with_commas(parse_integer(text.substr(0, point)).value()) + text.substr(point);
}

std::string money(double value, int more) {
  if (value >= 1e9) return rounded(value / 1e9, 4 + more) + "B";
  if (value >= 1e6) return rounded(value / 1e6, 4 + more) + "M";
  if (value >= 1 && value < 100 && more == 0 && value != std::floor(value))
    return fmt::format("{:.2f}", value);
  return rounded(value, 3 + more);
}

}  // namespace

Vocabulary Vocabulary::of(const Model& model) {
  return {model.catalogue->currency, model.hardware.server() == 1};
}

std::string Vocabulary::label(const Metric& metric) const {
  if (metric.wording.label.empty()) return replace_all(metric.name, "_", " ");
  return replace_all(metric.wording.label, "server", has_one_endpoint_per_server ? "server" : "server port");
}

std::string Vocabulary::heading(const Metric& metric) const {
  return metric.wording.unit.empty() ? label(metric)
                                     : fmt::format("{} ({})", label(metric), metric.wording.unit);
}

std::string Vocabulary::figure(const Metric& metric, double value, int more) const {
  if (value < 0) return "-" + figure(metric, -value, more);
  switch (metric.wording.form) {
    case Wording::Form::money: return currency + money(value, more);
    case Wording::Form::share: return rounded(100 * value, 3 + more) + "%";
    case Wording::Form::watts:
      if (value >= 1e6) return rounded(value / 1e6, 3 + more) + " MW";
      return value >= 1e3 ? rounded(value / 1e3, 3 + more) + " kW" : rounded(value, 3 + more) + " W";
    case Wording::Form::number: break;
  }
  return rounded(value, 4 + more);
}

std::string Vocabulary::figure(const Metric& metric, const Cell& cell, bool is_estimate, int more) const {
  const std::optional<double> value = cell.as_double();
  if (!value) return cell.text;
  const std::string mark = is_estimate ? "~" : "";
  if (metric.wording.form != Wording::Form::number || cell.fits_spreadsheet())
    return mark + figure(metric, *value, more);
  const std::optional<Count> whole = parse_integer(cell.text);
  return mark + (whole ? with_commas(*whole) : cell.text);
}

std::string Vocabulary::phrase(const Metric& metric, const std::string& figure) const {
  if (is_counted(metric)) return fmt::format("{} {}", figure, label(metric));
  return std::string(trim(fmt::format("{} {} {}", label(metric), figure, metric.wording.unit)));
}

std::string Vocabulary::phrase(const Constraint& constraint) const {
  const auto& [metric, min, max] = constraint;
  const auto bound = [&](const Rational& value) {
    return figure(*constraint.metric, Cell::of(value), false, kAllDigits);
  };
  if (min && max)
    return phrase(*metric,
                  min == max ? "exactly " + bound(*min) : fmt::format("{} to {}", bound(*min), bound(*max)));
  return phrase(*metric, min ? "at least " + bound(*min) : "at most " + bound(*max));
}

std::string Vocabulary::phrase(const Objective& objective) const {
  const auto& [metric, maximize] = objective;
  const char* least = is_counted(*metric) ? "fewest" : "lowest";
  const char* most = is_counted(*metric) ? "most" : "highest";
  return fmt::format("{} {}", maximize ? most : least, label(*metric));
}

std::string Vocabulary::phrase(const std::vector<Breach>& broken) const {
  std::vector<std::string> failings;
  for (const Breach& breach : broken) {
    if (!breach.constraint) {
      failings.push_back(fmt::format("a lack of parts ({})", breach.obstacle));
      continue;
    }
    const auto [metric, min, max] = breach.broken_end();
    const Rational& bound = min ? *min : *max;
    const int more = digits_apart(*metric, bound.to_double(), breach.value.number.value_or(0).to_double());
    failings.push_back(fmt::format(
        "{}{} (needs at {} {})",
        breach.value.number
            ? phrase(*metric, figure(*metric, Cell::of(breach.value), breach.value.estimated, more))
            : "no " + label(*metric),
        breach.size_text(), min ? "least" : "most", figure(*metric, Cell::of(bound), false, kAllDigits)));
  }
  return in_a_row(failings);
}

std::string Vocabulary::change(const Metric& metric, double from, double to) const {
  if (from == to) return "the same " + label(metric);
  if (from == 0) return phrase(metric, figure(metric, to)) + " against 0";
  if (to >= 2 * from) return fmt::format("{} times the {}", rounded(to / from, 2), label(metric));
  if (is_counted(metric))
    return fmt::format("{} {} {}", percent(to / from - 1), to < from ? "fewer" : "more", label(metric));
  return fmt::format("{} {} {}", percent(to / from - 1), to < from ? "lower" : "higher", label(metric));
}

int Vocabulary::digits_apart(const Metric& metric, double a, double b) const {
  int more = 0;
  while (a != b && more < kAllDigits && figure(metric, a, more) == figure(metric, b, more)) ++more;
  return more;
}

std::string percent(double share) {
  const double size = 100 * std::abs(share);
  return (share < -0.99 && share > -1 ? rounded(std::min(size, 99.99), 4) : rounded(size, 2)) + "%";
}

std::string in_a_row(const std::vector<std::string>& items) {
  if (items.size() < 2) return join(items, "");
  return fmt::format("{} and {}", join({items.begin(), items.end() - 1}, ", "), items.back());
}

std::string capitalized(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

}  // namespace topofront
