#include "reports/pictures/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/base/text.hpp"
#include "reports/pictures/labels.hpp"

namespace topofront {
namespace {

constexpr double kPlotWidth = 1120;
constexpr double kPanelHeight = 520;
constexpr double kLabelSize = 13;
/// Labels may cover the faint points of a series that has more.
constexpr size_t kFewPoints = 12;
/// Of a letter, on average, in font sizes.
constexpr double kLetterWidth = 0.54;

class Axis {
 public:
  /// `from` and `to` are its ends on the page.
  Axis(const std::vector<double>& values, bool is_front, double from, double to) : from_(from), to_(to) {
    const double least = values.empty() ? 0 : *std::min_element(values.begin(), values.end());
    const double most = values.empty() ? 1 : *std::max_element(values.begin(), values.end());
    is_logarithmic_ = is_front && least > 0 && most > 30 * least;
    const double span = warp(most) - warp(least);
    double margin =
        span > 1e-9 * std::abs(warp(most)) ? span * 0.05 : (most == 0 ? 0.5 : std::abs(most) * 0.1);
    // Or differences within a solver's noise would look large.
    if (is_front) margin = std::max({margin, span * 0.08, is_logarithmic_ ? 0 : (0.05 * most - span) / 2});
    low_ = warp(least) - margin;
    high_ = warp(most) + margin;
    is_whole_ =
        std::all_of(values.begin(), values.end(), [](double value) { return value == std::floor(value); });
  }

  [[nodiscard]] bool is_logarithmic() const { return is_logarithmic_; }
  [[nodiscard]] double place(double value) const {
    return from_ + (warp(value) - low_) / (high_ - low_) * (to_ - from_);
  }

  /// Round numbers, about one per 90 points of length.
  [[nodiscard]] std::vector<std::pair<double, std::string>> ticks(const PlotAxis& axis) const {
    const double rough = (high_ - low_) / std::max(5.0, std::abs(to_ - from_) / 90);
    double step = std::pow(10, std::floor(std::log10(rough)));
    step *= rough > 5 * step ? 10 : (rough > 2 * step ? 5 : (rough > 1.2 * step ? 2 : 1));
    if (is_whole_ || is_logarithmic_) step = std::max(step, 1.0);
    std::vector<std::pair<double, std::string>> ticks;
    const auto first = static_cast<long>(std::floor(low_ / step));
    for (long i = first; static_cast<double>(i) * step <= high_ && i < first + 50; ++i) {
      for (const double multiple : {1, 2, 5}) {
        const double value = is_logarithmic_ ? multiple * std::pow(10, static_cast<double>(i) * step)
                                             : static_cast<double>(i) * step;
        if (warp(value) >= low_ && warp(value) <= high_ &&
            (multiple == 1 || (is_logarithmic_ && rough < (high_ > 4 ? 0.35 : 0.5))))
          ticks.emplace_back(place(value), axis.tick_text ? axis.tick_text(value) : label(value));
      }
    }
    return ticks;
  }

 private:
  [[nodiscard]] double warp(double value) const { return is_logarithmic_ ? std::log10(value) : value; }

  static std::string label(double value) {
    for (const auto& [unit, suffix] : {std::pair(1e9, "G"), std::pair(1e6, "M")}) {
      if (value >= unit && value < 1e12) return fmt::format("{:.8g}{}", value / unit, suffix);
    }
    if (value >= 1e3 && value < 1e6 && value == std::floor(value))
      return fmt::format("{}", fmt::group_digits(std::lround(value)));
    return fmt::format("{:.8g}", value);
  }

  double from_;
  double to_;
  double low_ = 0;
  double high_ = 1;
  bool is_logarithmic_ = false;
  bool is_whole_ = false;
};

std::string line_style(const Look& look) {
  constexpr std::array<std::string_view, 5> kDashes = {"none", "9 5", "2 4", "12 4 2 4", "5 9"};
  return fmt::format(
      R"(fill="none" stroke="{}" stroke-width="2.5" stroke-linejoin="round" stroke-dasharray="{}")",
      series_colour(look.style), kDashes[look.dash % kDashes.size()]);
}

/// Where a panel's values go on the page.
struct Frame {
  Box area;
  Axis x;
  Axis y;

  [[nodiscard]] Xy place(Xy point) const { return {x.place(point.x), y.place(point.y)}; }
  [[nodiscard]] std::vector<Xy> place(std::vector<Xy> points) const {
    for (Xy& point : points) point = place(point);
    return points;
  }
  /// Steps that never turn back, as far as they lie in the area.
  [[nodiscard]] std::vector<Xy> clipped(const std::vector<Xy>& steps) const {
    const std::vector<Xy> points = place(steps);
    std::vector<Xy> inside;
    for (size_t i = 0; i < points.size(); ++i) {
      if (area.holds(points[i]) || (i > 0 && area.holds(points[i - 1])) ||
          (i + 1 < points.size() && area.holds(points[i + 1])))
        inside.push_back(area.nearest(points[i]));
    }
    return inside;
  }
};

void draw_series(Svg& svg, const Series& series, const Frame& frame) {
  const std::string_view colour = series_colour(series.look.style);
  const std::vector<Xy> points = frame.place(series.points);
  if (!series.band.empty())
    svg.line(frame.place(series.band), fmt::format(R"(fill="{}" fill-opacity="0.15")", colour));
  if (series.style == Series::Style::line) svg.line(points, line_style(series.look));
  if (series.style == Series::Style::steps) {
    std::vector<Xy> corners;
    for (const Xy& point : points) {
      if (!corners.empty()) corners.push_back({corners.back().x, point.y});
      corners.push_back(point);
    }
    if (!points.empty()) corners.push_back(frame.place(Xy{series.points.back().x, 0}));
    svg.line(corners, line_style(series.look));
  }
  if (series.style >= Series::Style::line && points.size() > 60) return;
  const bool is_faint = series.style == Series::Style::faint_points;
  const std::string style =
      series.style == Series::Style::hollow_points
          ? fmt::format(R"(fill="#fff" stroke="{}" stroke-width="2")", colour)
          : fmt::format("fill=\"{}\" {}", colour, is_faint ? R"(fill-opacity="0.35")" : R"(stroke="#fff")");
  std::set<std::pair<long, long>> drawn;  // a crowd of faint points would only make the file large
  for (size_t i = 0; i < points.size(); ++i) {
    if (is_faint && !drawn.emplace(std::lround(points[i].x / 3), std::lround(points[i].y / 3)).second)
      continue;
    svg.marker(points[i], is_faint ? 3.5 : (series.style == Series::Style::points ? 7 : 5), series.look.style,
               style, series.tooltips.empty() ? "" : series.tooltips[i]);
  }
}

/// Returns how many found no room.
Count draw_labels(Svg& svg, const Panel& panel, const Frame& frame) {
  LabelRoom room(frame.area);
  for (const Panel::Label& label : panel.labels)
    room.keep_clear(frame.place(label.at), frame.place(label.at), 8);
  for (size_t i = 1; i < panel.steps.size(); ++i)
    room.keep_clear(frame.place(panel.steps[i - 1]), frame.place(panel.steps[i]), 1);
  for (const Series& series : panel.series) {
    if (series.points.size() > kFewPoints) continue;
    for (const Xy& point : frame.place(series.points)) room.keep_clear_if_possible(point, 3);
  }
  Count unnamed = 0;
  for (const auto& [at, lines, is_ringed] : panel.labels) {
    const Xy point = frame.place(at);
    if (is_ringed) svg.marker(point, 11.5, 0, R"(fill="none" stroke="#222" stroke-width="1.5")");
    size_t letters = 0;
    for (const std::string& line : lines) letters = std::max(letters, line.size());
    const Xy size{kLetterWidth * kLabelSize * static_cast<double>(letters),
                  (kLabelSize + 3) * static_cast<double>(lines.size())};
    const std::optional<Box> box = lines.empty() ? std::nullopt : room.take(point, size);
    unnamed += box ? 0 : 1;
    if (!box) continue;
    const Xy end = box->nearest(point);
    if (std::hypot(end.x - point.x, end.y - point.y) > 18)
      svg.line({point, end}, R"(stroke="#888" stroke-width="0.7")");
    const bool is_left = box->high.x < point.x;
    for (size_t i = 0; i < lines.size(); ++i)
      svg.text({is_left ? box->high.x : box->low.x,
                box->low.y + kLabelSize + (kLabelSize + 3) * static_cast<double>(i)},
               lines[i],
               fmt::format(R"(font-size="{}" text-anchor="{}")", kLabelSize, is_left ? "end" : "start"));
  }
  return unnamed;
}

/// The values along one axis that it must hold.
std::vector<double> values_to_fit(const Panel& panel, double Xy::*along) {
  std::vector<double> values;
  for (const Series& series : panel.series) {
    if (series.style == Series::Style::steps && along == &Xy::y) values.push_back(0);
    for (const auto* points : {&series.points, &series.band}) {
      for (const Xy& point : *points) values.push_back(point.*along);
    }
  }
  return values;
}

void draw_panel(Svg& svg, const Panel& panel, Xy corner, Xy size) {
  const double left = corner.x + 96;
  const double right = corner.x + size.x - 28;
  const double top = corner.y + (panel.title.empty() ? 4 : 30);
  const double bottom = corner.y + size.y - (panel.is_front ? 80 : 64);
  const Frame frame{{{left, top}, {right, bottom}},
                    {values_to_fit(panel, &Xy::x), panel.is_front || panel.x.may_be_logarithmic, left, right},
                    {values_to_fit(panel, &Xy::y), panel.is_front, bottom, top}};
  if (!panel.title.empty()) svg.text({left, top - 10}, panel.title, R"(font-size="17" font-weight="bold")");
  if (std::ranges::all_of(panel.series, [](const Series& series) { return series.points.empty(); }))
    return svg.text({(left + right) / 2, (top + bottom) / 2}, "nothing to show",
                    R"(text-anchor="middle" fill="#777")");
  for (const auto& [at, label] : frame.x.ticks(panel.x)) {
    svg.line({{at, top}, {at, bottom}}, R"(stroke="#e6e6e6")");
    svg.text({at, bottom + 22}, label, R"(text-anchor="middle" font-size="15")");
  }
  for (const auto& [at, label] : frame.y.ticks(panel.y)) {
    svg.line({{left, at}, {right, at}}, R"(stroke="#e6e6e6")");
    svg.text({left - 8, at + 5}, label, R"(text-anchor="end" font-size="15")");
  }
  svg.line({{left, top}, {left, bottom}, {right, bottom}}, R"(fill="none" stroke="#555")");
  const auto named = [](const std::string& label, const Axis& axis) {
    return axis.is_logarithmic() ? label + ", log scale" : label;
  };
  svg.text({(left + right) / 2, bottom + 50}, named(panel.x.label, frame.x),
           R"(text-anchor="middle" font-size="17")");
  svg.text(
      {0, 0}, named(panel.y.label, frame.y),
      fmt::format(R"x(text-anchor="middle" font-size="17" transform="translate({:.1f} {:.1f}) rotate(-90)")x",
                  corner.x + 22, (top + bottom) / 2));
  if (panel.steps.size() > 1)
    svg.line(frame.clipped(panel.steps), R"(fill="none" stroke="#777" stroke-width="1.5")");
  const Count unnamed = draw_labels(svg, panel, frame);
  for (const Series& series : panel.series) draw_series(svg, series, frame);
  std::vector<std::string> gaps;
  if (unnamed > 0) gaps.push_back(fmt::format("no room to name {}", counted(unnamed, "design")));
  if (!panel.note.empty()) gaps.push_back(panel.note);
  if (!gaps.empty())
    svg.text({right, bottom + 68}, join(gaps, "; "), R"(text-anchor="end" font-size="13" fill="#555")");
}

}  // namespace

void write_plot(const Plot& plot, std::ostream& out) {
  // The legend runs under the title, in as many lines as it needs.
  std::vector<Xy> entries;
  Xy next{32, 68};
  const bool has_lines = !plot.panels[0].is_front;
  const double key_width = has_lines ? 44 : 0;
  for (const Plot::Key& key : plot.legend) {
    const double width = 44 + key_width + (has_lines ? 9.2 : 8.4) * static_cast<double>(key.name.size());
    if (next.x > 32 && next.x + width > kPlotWidth) next = {32, next.y + 26};
    entries.push_back(next);
    next.x += width;
  }
  const size_t columns = std::min<size_t>(plot.panels.size(), has_lines && plot.panels.size() != 4 ? 3 : 2);
  const size_t rows = (plot.panels.size() + columns - 1) / columns;
  const Xy size{kPlotWidth / static_cast<double>(columns), columns == 1 ? kPanelHeight : kPanelHeight * 0.8};
  const double top = next.y + 24;
  const double bottom = top + size.y * static_cast<double>(rows);

  const std::vector<std::string> footnote = wrapped(plot.footnote, 145);
  Svg svg(kPlotWidth, bottom + 10 + 20 * static_cast<double>(footnote.size()), plot.title);
  for (size_t i = 0; i < entries.size(); ++i) {
    const auto [x, y] = entries[i];
    const auto& [name, look] = plot.legend[i];
    if (has_lines) svg.line({{x - 8, y}, {x + key_width + 8, y}}, line_style(look));
    svg.marker({x + key_width / 2, y}, 6.5, look.style,
               fmt::format("fill=\"{}\"", series_colour(look.style)));
    svg.text({x + key_width + 14, y + 5}, name);
  }
  for (size_t i = 0; i < plot.panels.size(); ++i) {
    const size_t row = i / columns;
    draw_panel(svg, plot.panels[i],
               {size.x * static_cast<double>(i % columns), top + size.y * static_cast<double>(row)}, size);
  }
  for (size_t i = 0; i < footnote.size(); ++i)
    svg.text({24, bottom + 16 + 20 * static_cast<double>(i)}, footnote[i], R"(font-size="14" fill="#555")");
  svg.write(out);
}

}  // namespace topofront
