#include "reports/pictures/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace topofront {
namespace {

constexpr double kPlotWidth = 1120;
constexpr double kPanelHeight = 520;

class Axis {
 public:
  /// `from` and `to` are its ends on the page.
  Axis(const std::vector<double>& values, bool may_be_logarithmic, double from, double to)
      : from_(from), to_(to) {
    const double least = values.empty() ? 0 : *std::min_element(values.begin(), values.end());
    const double most = values.empty() ? 1 : *std::max_element(values.begin(), values.end());
    is_logarithmic_ = may_be_logarithmic && least > 0 && most > 30 * least;
    const double span = warp(most) - warp(least);
    const double margin =
        span > 1e-9 * std::abs(warp(most)) ? span * 0.05 : std::max(std::abs(most) * 0.1, 0.5);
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
  [[nodiscard]] std::vector<std::pair<double, std::string>> ticks() const {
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
            (multiple == 1 || (is_logarithmic_ && rough < 0.5)))
          ticks.emplace_back(place(value), label(value));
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

void draw_series(Svg& svg, const Series& series, const Axis& x, const Axis& y) {
  const auto placed = [&](std::vector<Xy> points) {
    for (Xy& point : points) point = {x.place(point.x), y.place(point.y)};
    return points;
  };
  const std::string_view colour = series_colour(series.legend);
  const std::vector<Xy> points = placed(series.points);
  if (!series.band.empty())
    svg.line(placed(series.band), fmt::format(R"(fill="{}" fill-opacity="0.15")", colour));
  if (series.style == Series::Style::line)
    svg.line(points,
             fmt::format(R"(fill="none" stroke="{}" stroke-width="2.5" stroke-linejoin="round")", colour));
  if (series.style == Series::Style::line && points.size() > 60) return;
  const bool is_faint = series.style == Series::Style::faint_points;
  const std::string style =
      fmt::format("fill=\"{}\" {}", colour, is_faint ? R"(fill-opacity="0.35")" : R"(stroke="#fff")");
  std::set<std::pair<long, long>> drawn;  // a crowd of faint points would only make the file large
  for (size_t i = 0; i < points.size(); ++i) {
    if (is_faint && !drawn.emplace(std::lround(points[i].x / 3), std::lround(points[i].y / 3)).second)
      continue;
    svg.marker(points[i], is_faint ? 3 : (series.style == Series::Style::line ? 5 : 7), series.legend, style,
               series.labels.empty() ? "" : series.labels[i]);
  }
}

void draw_panel(Svg& svg, const Panel& panel, Xy corner, Xy size) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Series& series : panel.series) {
    for (const auto* points : {&series.points, &series.band}) {
      for (const Xy& point : *points) {
        xs.push_back(point.x);
        ys.push_back(point.y);
      }
    }
  }
  const double left = corner.x + 96;
  const double right = corner.x + size.x - 28;
  const double top = corner.y + (panel.title.empty() ? 4 : 30);
  const double bottom = corner.y + size.y - 64;
  const Axis x(xs, panel.may_be_logarithmic, left, right);
  const Axis y(ys, panel.may_be_logarithmic, bottom, top);
  for (const auto& [at, label] : x.ticks()) {
    svg.line({{at, top}, {at, bottom}}, R"(stroke="#e6e6e6")");
    svg.text({at, bottom + 22}, label, R"(text-anchor="middle" font-size="15")");
  }
  for (const auto& [at, label] : y.ticks()) {
    svg.line({{left, at}, {right, at}}, R"(stroke="#e6e6e6")");
    svg.text({left - 8, at + 5}, label, R"(text-anchor="end" font-size="15")");
  }
  svg.line({{left, top}, {left, bottom}, {right, bottom}}, R"(fill="none" stroke="#555")");
  const auto named = [](const std::string& label, const Axis& axis) {
    return axis.is_logarithmic() ? label + ", log scale" : label;
  };
  svg.text({(left + right) / 2, bottom + 50}, named(panel.x_label, x),
           R"(text-anchor="middle" font-size="17")");
  svg.text(
      {0, 0}, named(panel.y_label, y),
      fmt::format(R"x(text-anchor="middle" font-size="17" transform="translate({:.1f} {:.1f}) rotate(-90)")x",
                  corner.x + 26, (top + bottom) / 2));
  if (!panel.title.empty()) svg.text({left, top - 10}, panel.title, R"(font-size="17" font-weight="bold")");
  if (xs.empty())
    svg.text({(left + right) / 2, (top + bottom) / 2}, "nothing to show",
             R"(text-anchor="middle" fill="#777")");
  for (const Series& series : panel.series) draw_series(svg, series, x, y);
}

}  // namespace

void write_plot(const Plot& plot, std::ostream& out) {
  // The legend runs under the title, in as many lines as it needs.
  std::vector<Xy> entries;
  Xy next{32, 68};
  for (const std::string& name : plot.legend) {
    const double width = 44 + 8.4 * static_cast<double>(name.size());
    if (next.x > 32 && next.x + width > kPlotWidth) next = {32, next.y + 26};
    entries.push_back(next);
    next.x += width;
  }
  const size_t columns = plot.panels.size() == 4 ? 2 : std::clamp<size_t>(plot.panels.size(), 1, 3);
  const size_t rows = (plot.panels.size() + columns - 1) / columns;
  const Xy size{kPlotWidth / static_cast<double>(columns), columns == 1 ? kPanelHeight : kPanelHeight * 0.8};
  const double top = next.y + 24;
  const double bottom = top + size.y * static_cast<double>(rows);

  Svg svg(kPlotWidth, bottom + (plot.footnote.empty() ? 4 : 30), plot.title);
  for (size_t i = 0; i < entries.size(); ++i) {
    svg.marker(entries[i], 6.5, i, fmt::format("fill=\"{}\"", series_colour(i)));
    svg.text({entries[i].x + 14, entries[i].y + 5}, plot.legend[i]);
  }
  for (size_t i = 0; i < plot.panels.size(); ++i) {
    const size_t row = i / columns;
    draw_panel(svg, plot.panels[i],
               {size.x * static_cast<double>(i % columns), top + size.y * static_cast<double>(row)}, size);
  }
  if (!plot.footnote.empty()) svg.text({24, bottom + 16}, plot.footnote, R"(font-size="14" fill="#555")");
  svg.write(out);
}

}  // namespace topofront
