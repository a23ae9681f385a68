// The picture of a front: a panel for each scenario.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/base/text.hpp"
#include "reports/overview/front_chart.hpp"
#include "reports/pictures/labels.hpp"
#include "reports/pictures/pictures.hpp"
#include "reports/pictures/plot.hpp"

namespace topofront {
namespace {

constexpr size_t kMostPanels = 12;
constexpr size_t kMostScenariosNamed = 30;
constexpr size_t kMostLabels = 30;

class FrontPicture {
 public:
  FrontPicture(const Overview& overview, const Registry& registry, bool shows_rivals)
      : overview_(overview), registry_(registry), shows_rivals_(shows_rivals), plot_{overview.title} {}

  Plot draw() {
    const std::vector<ScenarioView>& views = overview_.views;
    if (overview_.table.is_incomplete()) note(kIncompleteCaveat);
    for (size_t i = 0; i < std::min(views.size(), kMostPanels); ++i)
      plot_.panels.push_back(panel_of(views[i]));
    if (views.size() > kMostPanels) {
      std::vector<std::string> names;
      for (size_t i = kMostPanels; i < std::min(views.size(), kMostPanels + kMostScenariosNamed); ++i)
        names.push_back(views[i].asked.scenario);
      if (views.size() > kMostPanels + kMostScenariosNamed) names.emplace_back("others");
      note(fmt::format("These are the first {} of {} scenarios; the page has all. Left out: {}.", kMostPanels,
                       views.size(), in_a_row(names)));
    }
    plot_.footnote = join(notes_, " ");
    return std::move(plot_);
  }

 private:
  void note(const std::string& text) {
    if (std::ranges::count(notes_, text) == 0) notes_.push_back(text);
  }

  Series::Style look_of(const FrontChart::Dot& dot, bool is_named) {
    const Entry& entry = *dot.entry;
    if (entry.is_baseline) note("A ring marks the baseline.");
    if (entry.standing == Standing::infeasible) {
      note("A design that misses a constraint is hollow.");
      return Series::Style::hollow_points;
    }
    if (dot.wins_elsewhere) {
      note("Hollow marks beside a front are on it for an objective that is not drawn.");
      return Series::Style::hollow_points;
    }
    if (is_named) return Series::Style::points;
    note("Faint marks are feasible, but beaten or within the tolerance.");
    return Series::Style::faint_points;
  }

  /// The baseline and the ends of the front go first, so that they are sure of room.
  static std::vector<Panel::Label> labels_of(std::vector<const FrontChart::Dot*> dots) {
    const auto main_end =
        std::ranges::find_if(dots, [](const auto* dot) { return dot->entry->standing > Standing::listed; });
    if (main_end - dots.begin() > 2) std::rotate(dots.begin() + 1, main_end - 1, main_end);
    std::ranges::stable_sort(
        dots, {}, [](const auto* dot) { return std::pair(!dot->entry->is_baseline, dot->wins_elsewhere); });
    std::vector<Panel::Label> labels;
    for (const FrontChart::Dot* dot : dots) {
      const Entry& entry = *dot->entry;
      Panel::Label& label = labels.emplace_back(Panel::Label{dot->at, {entry.design}, entry.is_baseline});
      if (entry.is_baseline) label.lines[0].insert(0, "baseline: ");
      for (size_t i = 0; i < std::min<size_t>(entry.aliases.size(), 3); ++i)
        label.lines.push_back("= " + entry.aliases[i]);
      if (entry.aliases.size() > 3)
        label.lines.back() = fmt::format("= {}", counted(std::ssize(entry.aliases) - 2, "more name"));
      if (entry.standing == Standing::infeasible) label.lines.emplace_back("(misses a constraint)");
      if (labels.size() > kMostLabels) label.lines.clear();
    }
    return labels;
  }

  /// The named designs, and half as much again on each side.
  static Box window_around(const std::vector<const FrontChart::Dot*>& named) {
    Box box{{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};
    for (double Xy::*along : {&Xy::x, &Xy::y}) {
      if (named.empty()) break;
      const auto [least, most] =
          std::ranges::minmax(named, {}, [&](const auto* dot) { return dot->at.*along; });
      const double reach = std::max((most->at.*along - least->at.*along) / 2, most->at.*along / 20);
      box.low.*along = least->at.*along - reach;
      box.high.*along = most->at.*along + reach;
    }
    return box;
  }

  /// Other designs are drawn only near the named ones, or they would crush the front into a strip.
  void add_marks(const FrontChart& chart, const ScenarioView& view, Panel& panel) {
    std::set<std::string> families;
    std::vector<const FrontChart::Dot*> named;
    for (const FrontChart::Dot& dot : chart.dots) {
      const Entry& entry = *dot.entry;
      const bool leads_family =
          families.insert(entry.family).second && shows_rivals_ && entry.standing != Standing::infeasible;
      if (entry.is_main() || leads_family || !view.has_answer()) named.push_back(&dot);
    }
    const Box window = window_around(named);
    std::map<std::pair<Series::Style, std::string>, Series> series;
    Count outside = 0;
    for (const FrontChart::Dot& dot : chart.dots) {
      const Entry& entry = *dot.entry;
      const bool is_named = std::ranges::binary_search(named, &dot);
      if (!is_named && (entry.standing == Standing::infeasible || !window.holds(dot.at))) {
        ++outside;
        continue;
      }
      const Look look{family_style(registry_, entry.family)};
      const Series::Style style = look_of(dot, is_named);
      Series& own = series.try_emplace({style, entry.family}, Series{look, style}).first->second;
      own.points.push_back(dot.at);
      if (is_named) own.tooltips.push_back(entry.design);
      if (std::ranges::count(plot_.legend, entry.family, &Plot::Key::name) == 0)
        plot_.legend.push_back({entry.family, look});
    }
    for (auto& one : series) panel.series.push_back(std::move(one.second));
    panel.labels = labels_of(std::move(named));
    if (outside > 0) panel.note = fmt::format("{} far off or infeasible", counted(outside, "design"));
  }

  Panel panel_of(const ScenarioView& view) {
    const FrontChart chart(overview_.table, view);
    const Vocabulary& words = view.asked.words;
    const auto axis = [&](const Metric* metric) {
      const auto aim = std::ranges::find(view.asked.objectives, metric, &Objective::metric);
      const char* hint =
          aim == view.asked.objectives.end() ? "" : (aim->maximize ? ": more is better" : ": less is better");
      return PlotAxis{words.heading(*metric) + hint, [words, metric](double value) {
                        const bool is_long = value >= 1e8 && metric->wording.form == Wording::Form::number;
                        return is_long ? fmt::format("{:.4g}", value) : words.figure(*metric, value, 3);
                      }};
    };
    Panel panel{axis(chart.x), axis(chart.y), {}, view.asked.scenario, true, chart.steps};
    if (!view.has_answer() && view.part != nullptr)
      panel.title += fmt::format("{}{}", panel.title.empty() ? "" : ": ",
                                 view.part->result.is_incomplete ? "time ran out before any design was found"
                                                                 : "no design is feasible");
    add_marks(chart, view, panel);
    if (chart.steps.size() > 1)
      note(view.part->tolerance == 0
               ? "The line is the front."
               : "The line is the exact front, with the rows that the tolerance hides.");
    if (chart.dots.size() < view.entries.size()) note("Designs without a value on an axis are not drawn.");
    if (view.asked.objectives.size() > 2) {
      std::vector<std::string> labels;
      for (const Objective& objective : view.asked.objectives)
        labels.push_back(words.label(*objective.metric));
      note(fmt::format("The front weighs {}.", in_a_row(labels)));
    }
    for (const Metric* metric : {chart.x, chart.y}) {
      const auto is_estimate = [&](const Entry& entry) {
        return entry.is_main() && DesignCells(overview_.table, entry.row).is_estimate(*metric);
      };
      if (std::ranges::any_of(view.entries, is_estimate))
        note(fmt::format("Some values of {} are estimates.", words.label(*metric)));
    }
    return panel;
  }

  const Overview& overview_;
  const Registry& registry_;
  bool shows_rivals_;
  Plot plot_;
  std::vector<std::string> notes_;
};

}  // namespace

void write_front_picture(const Overview& overview, const Registry& registry, bool shows_rivals,
                         std::ostream& out) {
  write_plot(FrontPicture(overview, registry, shows_rivals).draw(), out);
}

}  // namespace topofront
