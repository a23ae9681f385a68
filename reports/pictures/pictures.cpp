#include "reports/pictures/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/base/text.hpp"
#include "reports/pictures/plot.hpp"

namespace topofront {
namespace {

constexpr size_t kMostPanels = 9;

/// The mean of each step's connected trials, in a band from the least to the most.
template <typename Measure>
Series spread_series(size_t legend, const std::vector<FaultStep>& steps, Measure measure) {
  Series series{legend, Series::Style::line};
  std::vector<Xy> upper;
  for (const FaultStep& step : steps) {
    std::vector<double> values(step.connected.size());
    std::transform(step.connected.begin(), step.connected.end(), values.begin(), measure);
    if (values.empty()) continue;
    const double percent = 100 * step.share.to_double();
    series.points.push_back(
        {percent, std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size())});
    series.band.push_back({percent, *std::min_element(values.begin(), values.end())});
    upper.push_back({percent, *std::max_element(values.begin(), values.end())});
  }
  series.band.insert(series.band.end(), upper.rbegin(), upper.rend());
  return series;
}

}  // namespace

void write_front_picture(const FrontReport& report, std::ostream& out) {
  const FrontPoints points(report);
  Plot plot{report.heading(), points.families, {}};
  for (const auto& [scenario, dots] : points.scenarios) {
    if (plot.panels.size() == kMostPanels) break;
    Panel& panel =
        plot.panels.emplace_back(Panel{axis_label(points.x), axis_label(points.y), {}, scenario, true});
    // The front comes last, and its rarest families last of all, so that they are drawn on top.
    const size_t families = points.families.size();
    for (size_t i = 0; i < 2 * families; ++i)
      panel.series.push_back(
          {i % families, i < families ? Series::Style::faint_points : Series::Style::points});
    for (const FrontPoints::Dot& dot : dots) {
      Series& series = panel.series[dot.family + (dot.on_front ? families : 0)];
      series.points.push_back(dot.at);
      if (dot.on_front) series.labels.push_back(dot.design);
    }
  }
  if (plot.panels.empty()) plot.panels.push_back({axis_label(points.x), axis_label(points.y)});
  std::vector<std::string> notes;
  if (report.front.is_incomplete()) notes.emplace_back(kIncompleteCaveat);
  if (report.feasible)
    notes.emplace_back("Large marks are on the front; faint ones are feasible but dominated.");
  if (report.objectives.size() > 2)
    notes.push_back(fmt::format("The front is over {}.", join(report.objectives, ", ")));
  if (points.scenarios.size() > kMostPanels)
    notes.push_back(
        fmt::format("These are the first {} of {} scenarios.", kMostPanels, points.scenarios.size()));
  plot.footnote = join(notes, " ");
  write_plot(plot, out);
}

std::vector<Xy> distance_shares(const Histogram& histogram, size_t most_points) {
  const auto pairs = static_cast<double>(std::accumulate(histogram.begin() + 1, histogram.end(), Wide{0}));
  const size_t width = (histogram.size() - 1 + most_points - 1) / most_points;
  std::vector<Xy> shares;
  for (size_t first = 1; first < histogram.size(); first += width) {
    const size_t end = std::min(first + width, histogram.size());
    const auto here =
        static_cast<double>(std::accumulate(&histogram[first], histogram.data() + end, Wide{0}));
    shares.push_back(
        {static_cast<double>(first + end - 1) / 2, here / pairs / static_cast<double>(end - first)});
  }
  return shares;
}

void write_distance_picture(const std::vector<std::string>& names, const std::vector<Histogram>& histograms,
                            std::ostream& out) {
  Plot plot{"Path lengths", names, {{"distance (hops)", "share of pairs (%)"}}};
  for (size_t i = 0; i < histograms.size(); ++i) {
    Series& series = plot.panels[0].series.emplace_back(
        Series{i, Series::Style::line, distance_shares(histograms[i], 500)});
    for (Xy& point : series.points) point.y *= 100;
    if (!series.points.empty()) series.band = {{series.points[0].x, 0}};
    series.band.insert(series.band.end(), series.points.begin(), series.points.end());
    if (!series.points.empty()) series.band.push_back({series.points.back().x, 0});
  }
  write_plot(plot, out);
}

void write_fault_picture(const std::vector<std::pair<std::string, std::vector<FaultStep>>>& curves,
                         const FaultPlan& plan, std::ostream& out) {
  const std::string kind = plan.fails_nodes ? "nodes" : "links";
  const std::string failed = fmt::format("failed {} (%)", kind);
  Plot plot{
      fmt::format("As {} fail at random", kind),
      {},
      {{failed, "trials still connected (%)"}, {failed, "mean path (hops)"}, {failed, "diameter (hops)"}},
      fmt::format(
          "{} at each share. Distances are means over the connected trials, shaded from least to most.",
          counted(plan.trials, "trial"))};
  for (auto [name, steps] : curves) {
    std::sort(steps.begin(), steps.end(),
              [](const FaultStep& a, const FaultStep& b) { return a.share < b.share; });
    const size_t legend = plot.legend.size();
    plot.legend.push_back(name);
    Series& chance = plot.panels[0].series.emplace_back(Series{legend, Series::Style::line});
    for (const FaultStep& step : steps)
      chance.points.push_back({100 * step.share.to_double(),
                               Rational(100 * std::ssize(step.connected), plan.trials).to_double()});
    plot.panels[1].series.push_back(
        spread_series(legend, steps, [](const Paths& paths) { return paths.mean.to_double(); }));
    plot.panels[2].series.push_back(
        spread_series(legend, steps, [](const Paths& paths) { return static_cast<double>(paths.diameter); }));
  }
  write_plot(plot, out);
}

}  // namespace topofront
