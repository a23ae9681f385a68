#include "reports/pictures/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/base/text.hpp"
#include "reports/overview/front_chart.hpp"
#include "reports/pictures/plot.hpp"

namespace topofront {
namespace {

/// Each design has its family's look, and a dash of its own among those of its colour.
std::vector<Plot::Key> keys_of(const std::vector<std::string>& designs, const Registry& registry) {
  std::vector<Plot::Key> keys;
  for (const std::string& design : designs) {
    const size_t style = family_style(registry, design.substr(0, design.find(':')));
    const auto is_alike = [&](const Plot::Key& key) {
      return series_colour(key.look.style) == series_colour(style);
    };
    keys.push_back({design, {style, static_cast<size_t>(std::ranges::count_if(keys, is_alike))}});
  }
  return keys;
}

/// The mean of each step's connected trials, in a band from the least to the most.
template <typename Measure>
Series spread_series(const Look& look, const std::vector<FaultStep>& steps, Measure measure) {
  Series series{look, Series::Style::line};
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
                            const Registry& registry, std::ostream& out) {
  Plot plot{"Path lengths", keys_of(names, registry), {{{"distance (hops)"}, {"share of pairs (%)"}}}};
  for (size_t i = 0; i < histograms.size(); ++i) {
    Series& series = plot.panels[0].series.emplace_back(
        Series{plot.legend[i].look, Series::Style::line, distance_shares(histograms[i], 500)});
    for (Xy& point : series.points) point.y *= 100;
    if (!series.points.empty()) series.band = {{series.points[0].x, 0}};
    series.band.insert(series.band.end(), series.points.begin(), series.points.end());
    if (!series.points.empty()) series.band.push_back({series.points.back().x, 0});
  }
  write_plot(plot, out);
}

void write_fault_picture(const std::vector<std::pair<std::string, std::vector<FaultStep>>>& curves,
                         const FaultPlan& plan, const Registry& registry, std::ostream& out) {
  std::vector<std::string> names;
  names.reserve(curves.size());
  for (const auto& curve : curves) names.push_back(curve.first);
  const std::string kind = plan.fails_nodes ? "switches" : "links";
  const PlotAxis failed{fmt::format("failed {} (%)", kind)};
  Plot plot{fmt::format("As {} fail at random", kind),
            keys_of(names, registry),
            {{failed, {"trials still connected (%)"}},
             {failed, {"mean path (hops)"}},
             {failed, {"diameter (hops)"}}},
            fmt::format(
                "{} at each share. Distances are means over the connected trials, shaded from least to most.",
                counted(plan.trials, "trial"))};
  for (size_t i = 0; i < curves.size(); ++i) {
    std::vector<FaultStep> steps = curves[i].second;
    std::sort(steps.begin(), steps.end(),
              [](const FaultStep& a, const FaultStep& b) { return a.share < b.share; });
    const Look look = plot.legend[i].look;
    Series& chance = plot.panels[0].series.emplace_back(Series{look, Series::Style::line});
    for (const FaultStep& step : steps)
      chance.points.push_back({100 * step.share.to_double(),
                               Rational(100 * std::ssize(step.connected), plan.trials).to_double()});
    plot.panels[1].series.push_back(
        spread_series(look, steps, [](const Paths& paths) { return paths.mean.to_double(); }));
    plot.panels[2].series.push_back(
        spread_series(look, steps, [](const Paths& paths) { return static_cast<double>(paths.diameter); }));
  }
  write_plot(plot, out);
}

}  // namespace topofront
