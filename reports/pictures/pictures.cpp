#include "reports/pictures/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/base/text.hpp"
#include "reports/overview/front_chart.hpp"
#include "reports/pictures/plot.hpp"
#include "reports/tables/vocabulary.hpp"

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

/// The mean of each step's values, in a band from the least to the most.
Series spread_series(const Look& look, const std::vector<FaultStep>& steps,
                     const std::function<std::vector<double>(size_t step)>& values_at) {
  std::multimap<Rational, size_t> rising;
  for (size_t i = 0; i < steps.size(); ++i) rising.emplace(steps[i].share, i);
  Series series{look, Series::Style::line};
  std::vector<Xy> upper;
  for (const auto& [share, step] : rising) {
    const std::vector<double> values = values_at(step);
    if (values.empty()) continue;
    const double percent = 100 * share.to_double();
    series.points.push_back(
        {percent, std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size())});
    series.band.push_back({percent, *std::min_element(values.begin(), values.end())});
    upper.push_back({percent, *std::max_element(values.begin(), values.end())});
  }
  series.band.insert(series.band.end(), upper.rbegin(), upper.rend());
  return series;
}

/// Counts of paths can pass a double's range, and are drawn at its edge.
constexpr double kEdge = 1e300;
double drawn(const Rational& number) { return std::min(number.to_double(), kEdge); }

template <typename Item, typename Measure>
std::vector<double> measured(const std::vector<Item>& items, Measure measure) {
  std::vector<double> values(items.size());
  std::ranges::transform(items, values.begin(), measure);
  return values;
}

void add_curve(Plot& plot, const Look& look, const FaultCurve& curve, Count trials,
               std::span<const Metric* const> metrics) {
  const std::vector<FaultStep>& steps = curve.steps;
  auto panel = plot.panels.begin();
  const auto add = [&](const std::function<std::vector<double>(size_t)>& values_at) {
    (panel++)->series.push_back(spread_series(look, steps, values_at));
  };
  add([&](size_t i) {
    return std::vector{Rational(100 * std::ssize(steps[i].connected), trials).to_double()};
  });
  add([&](size_t i) {
    return measured(steps[i].connected, [](const Paths& paths) { return drawn(paths.mean); });
  });
  add([&](size_t i) {
    return measured(steps[i].connected, [](const Paths& paths) { return drawn(paths.diameter); });
  });
  for (size_t m = 0; m < metrics.size(); ++m) {
    const Count scale = metrics[m]->wording.form == Wording::Form::share ? 100 : 1;
    add([&](size_t i) {
      return measured(curve.values[i][m],
                      [&](const Value& value) { return drawn(value.number.value() * scale); });
    });
  }
}

/// What the panels of the metrics leave out.
std::string caveats_of(const std::vector<FaultCurve>& curves, std::span<const Metric* const> metrics) {
  std::string text;
  std::vector<std::string> estimated;
  for (size_t m = 0; m < metrics.size(); ++m) {
    bool is_estimate = false;
    size_t fewest = kUnbounded;
    for (const FaultCurve& curve : curves) {
      for (size_t i = 0; i < curve.steps.size(); ++i) {
        const std::vector<Value>& values = curve.values[i][m];
        is_estimate = is_estimate || std::ranges::any_of(values, &Value::estimated);
        if (values.size() < curve.steps[i].connected.size()) fewest = std::min(fewest, values.size());
      }
    }
    const std::string label = Vocabulary().label(*metrics[m]);
    if (is_estimate) estimated.push_back(label);
    if (fewest == 0) text += fmt::format(" The {} could not be measured for every design.", label);
    if (fewest > 0 && fewest < kUnbounded)
      text +=
          fmt::format(" The {} is from as few as {}.", label, counted(static_cast<Count>(fewest), "trial"));
  }
  return estimated.empty() ? text : fmt::format("{} Estimated: {}.", text, join(estimated, ", "));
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

void write_spread_picture(const Metric& metric, const std::vector<std::string>& names,
                          const std::vector<PathSpread>& spreads, const Registry& registry,
                          std::ostream& out) {
  Plot plot{"Path diversity",
            keys_of(names, registry),
            {{{std::string(metric.wording.label), {}, /*may_be_logarithmic=*/true},
              {"pairs with at least so many (%)"}}}};
  std::vector<std::string> estimated;
  for (size_t i = 0; i < spreads.size(); ++i) {
    const Wide all = spreads[i].listed_pairs();
    Series& series = plot.panels[0].series.emplace_back(Series{plot.legend[i].look, Series::Style::steps});
    Wide left = all;
    for (const auto& [paths, pairs] : spreads[i].pairs) {
      const Xy point{drawn(paths), Rational(100 * left, all).to_double()};
      left -= pairs;
      // Steps too small to see would only make the file large.
      if (series.points.empty() || left == 0 || series.points.back().y - point.y > 0.1 ||
          point.x > 1.05 * series.points.back().x)
        series.points.push_back(point);
    }
    if (spreads[i].is_estimate) estimated.push_back(names[i]);
  }
  if (!estimated.empty())
    plot.footnote = estimated.size() == names.size() ? "These are estimates."
                                                     : "Estimated: " + join(estimated, "; ") + ".";
  const auto is_past_edge = [](const PathSpread& spread) {
    return !spread.pairs.empty() && spread.pairs.rbegin()->first.to_double() > kEdge;
  };
  if (std::ranges::any_of(spreads, is_past_edge)) plot.footnote += " Counts past 1e+300 are drawn at that.";
  write_plot(plot, out);
}

void write_fault_picture(const std::vector<FaultCurve>& curves, const FaultPlan& plan,
                         std::span<const Metric* const> metrics, const Registry& registry,
                         std::ostream& out) {
  std::vector<std::string> names;
  names.reserve(curves.size());
  for (const FaultCurve& curve : curves) names.push_back(curve.design);
  const std::string kind = plan.fails_nodes ? "switches" : "links";
  const PlotAxis failed{fmt::format("failed {} (%)", kind)};
  Plot plot{
      fmt::format("As {} fail at random", kind),
      keys_of(names, registry),
      {{failed, {"trials still connected (%)"}},
       {failed, {"mean path (hops)"}},
       {failed, {"diameter (hops)"}}},
      fmt::format("{} at each share. Lines are means over the connected trials, shaded from least to most.",
                  counted(plan.trials, "trial"))};
  plot.footnote += caveats_of(curves, metrics);
  for (const Metric* metric : metrics) {
    const bool is_share = metric->wording.form == Wording::Form::share;
    plot.panels.push_back({failed, {Vocabulary().label(*metric) + (is_share ? " (%)" : "")}});
  }
  for (size_t i = 0; i < curves.size(); ++i)
    add_curve(plot, plot.legend[i].look, curves[i], plan.trials, metrics);
  write_plot(plot, out);
}

}  // namespace topofront
