#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"
#include "reports/overview/front_chart.hpp"
#include "reports/workbook/sheets.hpp"

namespace topofront {
namespace {

constexpr size_t kMostCharts = 12;
constexpr size_t kMostChartLabels = 12;
constexpr lxw_row_t kRowsPerChart = 28;

/// A chart has no escapes, and takes a name that starts with = for a formula.
std::string chart_text(const std::string& text) {
  std::string safe = without_noncharacters(text);
  std::ranges::replace_if(
      safe, [](unsigned char c) { return c < 0x20; }, ' ');
  return safe.starts_with('=') ? fmt::format(" {}", safe) : safe;
}

class ChartSheet {
 public:
  ChartSheet(Book& book, const Registry& registry)
      : book_(book), registry_(registry), sheet_(book.add_sheet("Chart")) {
    worksheet_set_column(sheet_, 0, 0, 52, nullptr);
    worksheet_set_column(sheet_, 1, 2, 20, nullptr);
    worksheet_set_landscape(sheet_);
    worksheet_fit_to_pages(sheet_, 1, 0);
  }

  void add_note(const std::string& text) { book_.put(sheet_, row_++, 0, {text}); }

  void add(const Overview& overview, const ScenarioView& view) {
    const FrontChart points(overview.table, view);
    const Vocabulary& words = view.asked.words;
    const std::string title =
        view.asked.scenario.empty()
            ? overview.title
            : view.asked.scenario + (overview.table.is_incomplete() ? " (incomplete)" : "");
    const std::array<std::string, 3> names = {title, words.heading(*points.x), words.heading(*points.y)};
    for (size_t i = 0; i < names.size(); ++i) book_.put(sheet_, row_, i, {names[i]}, book_.header());
    ++row_;
    std::map<std::string, std::vector<const FrontChart::Dot*>> series;
    size_t count = 0;
    for (const FrontChart::Dot& dot : points.dots) {
      if (!dot.entry->is_main() || 3 * ++count > kSheetRows / kMostCharts) continue;
      series[dot.entry->family + (dot.entry->is_baseline ? " (baseline)" : "")].push_back(&dot);
    }
    if (!view.has_answer() || series.empty())
      return add_note("There is no design to chart; the sheet Summary says why.");
    lxw_chart* chart = workbook_add_chart(book_.raw(), LXW_CHART_SCATTER);
    for (const auto& [name, dots] : series) add_dots(chart, name, dots, count <= kMostChartLabels);
    if (points.steps.size() > 1 && 3 * count <= kSheetRows / kMostCharts) add_steps(chart, points.steps);
    chart_title_set_name(chart, chart_text(title).c_str());
    for (const auto& [axis, metric] :
         {std::pair(chart->x_axis, points.x), std::pair(chart->y_axis, points.y)}) {
      chart_axis_set_name(axis, words.heading(*metric).c_str());
      chart_axis_set_num_format(axis,
                                metric->wording.form == Wording::Form::share
                                    ? "0%"
                                    : (metric->wording.form == Wording::Form::number ? "General" : "#,##0"));
    }
    lxw_chart_options size{.x_scale = 2.6, .y_scale = 1.8};
    Book::check(worksheet_insert_chart_opt(sheet_, 1 + kRowsPerChart * charts_++, 4, chart, &size));
  }

 private:
  void add_point(const std::string& name, Xy at) {
    book_.put(sheet_, row_, 0, {name});
    book_.put(sheet_, row_, 1, {fmt::format("{}", at.x), true});
    book_.put(sheet_, row_++, 2, {fmt::format("{}", at.y), true});
  }

  /// Of the rows from `first` that were just written.
  lxw_chart_series* add_series(lxw_chart* chart, const std::string& name, lxw_row_t first) const {
    lxw_chart_series* series = chart_add_series(chart, nullptr, nullptr);
    chart_series_set_categories(series, "Chart", first, 1, row_ - 1, 1);
    chart_series_set_values(series, "Chart", first, 2, row_ - 1, 2);
    chart_series_set_name(series, chart_text(name).c_str());
    return series;
  }

  void add_dots(lxw_chart* chart, const std::string& name, const std::vector<const FrontChart::Dot*>& dots,
                bool has_labels) {
    constexpr std::array<std::uint8_t, kMarkers> kShapes = {LXW_CHART_MARKER_CIRCLE, LXW_CHART_MARKER_SQUARE,
                                                            LXW_CHART_MARKER_TRIANGLE,
                                                            LXW_CHART_MARKER_DIAMOND, LXW_CHART_MARKER_X};
    const lxw_row_t first = row_;
    for (const FrontChart::Dot* dot : dots) add_point(dot->entry->design, dot->at);
    lxw_chart_series* series = add_series(chart, name, first);
    const size_t style = family_style(registry_, dots[0]->entry->family);
    chart_series_set_marker_type(series, kShapes[style % kMarkers]);
    chart_series_set_marker_size(series, 8);
    const auto rgb =
        static_cast<lxw_color_t>(std::stoul(std::string(series_colour(style).substr(1)), nullptr, 16));
    lxw_chart_line edge{.color = rgb == 0 ? lxw_color_t{LXW_COLOR_BLACK} : rgb};
    lxw_chart_fill fill{
        .color = edge.color,
        .none = kShapes[style % kMarkers] == LXW_CHART_MARKER_X};  // Excel would fill its square
    chart_series_set_marker_fill(series, &fill);
    chart_series_set_marker_line(series, &edge);
    if (!has_labels) return;
    std::vector<std::string> texts(dots.size());
    std::vector<lxw_chart_data_label> labels(dots.size());
    std::vector<lxw_chart_data_label*> list(dots.size() + 1);
    for (size_t i = 0; i < dots.size(); ++i) {
      texts[i] = chart_text(dots[i]->entry->design);
      labels[i].value = texts[i].data();
      list[i] = &labels[i];
    }
    Book::check(chart_series_set_labels_custom(series, list.data()));
    chart_series_set_labels_position(series, LXW_CHART_LABEL_POSITION_BELOW);
  }

  void add_steps(lxw_chart* chart, const std::vector<Xy>& steps) {
    const lxw_row_t first = row_;
    for (const Xy& corner : steps) add_point("edge of the front", corner);
    lxw_chart_series* series = add_series(chart, "front", first);
    lxw_chart_line line{.color = 0x777777, .width = 1};
    chart_series_set_line(series, &line);
    chart_series_set_marker_type(series, LXW_CHART_MARKER_NONE);
  }

  Book& book_;
  const Registry& registry_;
  lxw_worksheet* sheet_;
  lxw_row_t row_ = 0;
  lxw_row_t charts_ = 0;
};

}  // namespace

void add_chart_sheet(Book& book, const Overview& overview, const Registry& registry) {
  ChartSheet sheet(book, registry);
  if (overview.views.size() > kMostCharts)
    sheet.add_note(fmt::format("The first {} of {} scenarios; the sheet Summary has all.", kMostCharts,
                               overview.views.size()));
  for (size_t i = 0; i < std::min(overview.views.size(), kMostCharts); ++i)
    sheet.add(overview, overview.views[i]);
}

}  // namespace topofront
