#include "reports/page/page.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "engine/base/text.hpp"
#include "reports/embedded.hpp"
#include "reports/pictures/pictures.hpp"

namespace topofront {
namespace {

constexpr size_t kMaxPageRows = 500'000;
/// In links of a graph that is built, which take about 100 ns each.
constexpr Count kPathBudget = 40'000'000;

/// A JSON string that cannot end the script element around it.
std::string script_string(const std::string& text) { return replace_all(json_string(text), "<", "\\u003c"); }

/// What a design's histogram costs, in the units of kPathBudget.
Rational histogram_cost(const Topology& topology) {
  const auto bounds = topology.path_bounds();
  const auto degrees = topology.degrees();
  if (!degrees) return Rational(topology.nodes()) * topology.nodes();
  const Rational by_search = Rational(degrees->links) * (1 + topology.hosts() / 5000);
  return bounds && bounds->least == bounds->most ? Rational(bounds->least.diameter) : by_search;
}

/// For each row, "[[hops, share], ...]" or "null".
std::vector<std::string> path_lengths(const FrontReport& report, const Registry& registry,
                                      const Settings& settings) {
  const Table& table = report.all();
  const auto on_front = table.column("on_front");
  std::vector<std::optional<Shape>> shapes(table.rows);
  Rational budget = kPathBudget;
  for (const bool front : {true, false}) {
    for (size_t row = 0; row < table.rows; ++row) {
      const std::vector<Cell> cells = table.row(row);
      if ((!on_front || cells[*on_front].text == "1") != front) continue;
      try {
        const Shape shape = report.shapes.empty()
                                ? parse_design(registry, cells[*table.column("design")].text).shape
                                : *report.shapes[row];
        if (const Rational cost = histogram_cost(*shape.build()); cost <= budget / 4) {
          budget = budget - cost;
          shapes[row] = shape;
        }
      } catch (const InputError&) {
        continue;  // its file or plugin is not here
      }
    }
  }
  std::vector<std::string> lists(table.rows, "null");
  tbb::parallel_for(size_t{0}, table.rows, [&](size_t row) {
    if (!shapes[row]) return;
    std::vector<std::string> points;
    tbb::this_task_arena::isolate([&] {
      for (const Xy& point : distance_shares(Analysis(*shapes[row], settings).histogram(), 48))
        points.push_back(fmt::format("[{},{:.4g}]", point.x, point.y));
    });
    lists[row] = fmt::format("[{}]", join(points, ","));
  });
  return lists;
}

void write_page_data(const FrontReport& report, const std::vector<std::string>& paths, std::ostream& out) {
  const Table& table = report.all();
  const FrontPoints points(report);
  const auto list = [](const auto& items, const auto& write) {
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const auto& item : items) texts.push_back(write(item));
    return fmt::format("[{}]", join(texts, ","));
  };
  const auto column_entry = [](const Column& column) {
    return fmt::format(R"({{"name":{},"label":{},"help":{},"isMetric":{}}})", script_string(column.name),
                       script_string(axis_label(column.name)), script_string(column_help(column.name).first),
                       find_metric(column.name) != nullptr);
  };
  out << fmt::format(
      R"({{"title":{},"version":"{}","x":"{}","y":"{}","palette":["{}"],"families":{},"objectives":{},"about":{},"columns":{},"rows":[)",
      script_string(report.heading()), program_version(), points.x, points.y, fmt::join(kPalette, "\",\""),
      list(points.families, script_string), list(report.objectives, script_string),
      list(report.about,
           [](const auto& entry) {
             return fmt::format("[{},{}]", script_string(entry.first), script_string(entry.second));
           }),
      list(table.columns, column_entry));
  // Numbers that a double would change travel as text.
  const auto cell_entry = [](const Cell& cell) {
    return cell.text.empty()
               ? "null"
               : (cell.is_number && cell.fits_spreadsheet() ? cell.text : script_string(cell.text));
  };
  for (size_t row = 0; row < table.rows; ++row)
    out << (row == 0 ? "\n" : ",\n") << list(table.row(row), cell_entry);
  out << "],\"paths\":[" << join(paths, ",\n") << "]}";
}

}  // namespace

void write_page(const FrontReport& report, const Registry& registry, const Settings& settings,
                std::ostream& out) {
  if (report.all().rows > kMaxPageRows)
    throw InputError(fmt::format("a page is limited to {}; leave out --all, or tighten the constraints",
                                 counted(kMaxPageRows, "design")));
  const std::string page =
      replace_all(replace_all(page_html(), "/* STYLE */", page_css()), "/* SCRIPT */", page_script());
  constexpr std::string_view kDataMark = "/* DATA */";
  const size_t mark = page.find(kDataMark);
  out << page.substr(0, mark);
  write_page_data(report, path_lengths(report, registry, settings), out);
  out << page.substr(mark + kDataMark.size());
}

}  // namespace topofront
