#include "reports/page/page.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/base/text.hpp"
#include "reports/embedded.hpp"
#include "reports/overview/front_chart.hpp"
#include "reports/overview/price_words.hpp"
#include "reports/overview/shared_rows.hpp"
#include "reports/pictures/pictures.hpp"
#include "search/side_by_side.hpp"

namespace topofront {
namespace {

using PageJson = nlohmann::json;

constexpr size_t kMaxPageRows = 500'000;
/// In links of a graph that is built, which take about 100 ns each.
constexpr Count kPathBudget = 40'000'000;

/// JSON that cannot end the script element around it.
std::string script_text(const PageJson& json) {
  return replace_all(json.dump(-1, ' ', false, PageJson::error_handler_t::replace), "<", "\\u003c");
}

bool has_path_formula(const Topology& topology) {
  const auto bounds = topology.path_bounds();
  return bounds && bounds->least == bounds->most;
}

/// What a design's histogram costs, in the units of kPathBudget.
Rational histogram_cost(const Topology& topology) {
  const auto degrees = topology.degrees();
  if (!degrees) return Rational(topology.nodes()) * topology.nodes();
  const Rational by_search = Rational(degrees->links) * (1 + topology.hosts() / 5000);
  return has_path_formula(topology) ? Rational(topology.path_bounds()->least.diameter) : by_search;
}

/// For each row of the table, "[[hops, share], ...]" or "null".
std::vector<std::string> path_lengths(const Overview& overview, const Registry& registry,
                                      const Settings& settings) {
  std::vector<std::optional<Shape>> shapes(overview.table.rows);
  Rational budget = kPathBudget;
  for (const bool is_main : {true, false}) {
    for (const ScenarioView& view : overview.views) {
      for (const Entry& entry : view.entries) {
        const std::optional<Design> design =
            entry.is_main() == is_main ? design_of(entry, registry) : std::nullopt;
        if (!design) continue;
        if (const Rational cost = histogram_cost(*design->shape.build()); cost <= budget / 4) {
          budget = budget - cost;
          shapes[entry.row] = design->shape;
        }
      }
    }
  }
  std::vector<std::string> lists(shapes.size(), "null");
  side_by_side(shapes.size(), "", {}, [&](size_t row, const SearchOptions& /*own*/) {
    if (!shapes[row]) return;
    Analysis analysis(*shapes[row], settings);
    if (!has_path_formula(analysis.topology()) && !analysis.graph_fits()) return;
    std::vector<std::string> points;
    for (const Xy& point : distance_shares(analysis.histogram(), 48))
      points.push_back(fmt::format("[{},{:.4g}]", point.x, point.y));
    lists[row] = fmt::format("[{}]", join(points, ","));
  });
  return lists;
}

PageJson contest_json(const PriceContest& contest, const Vocabulary& words) {
  PageJson rows = PageJson::array();
  const auto money = [&](const Rational& sum) { return words.figure(buildable_test(), sum.to_double()); };
  for (const PriceFlip& flip : contest.parts) {
    const std::string moves = flip_text(flip, words);
    rows.push_back({flip.part.name, price_text(flip.part, 1, words), money(flip.spent),
                    money(flip.rival_spent),
                    moves.empty() ? "never" : (contest.is_exact ? "" : "~ ") + moves});
  }
  return {{"title", contest_text(contest, "", words)}, {"rival", contest.role}, {"rows", rows}};
}

/// All of a scenario but its designs.
PageJson scenario_json(const Table& table, const ScenarioView& view) {
  constexpr std::array kForms = {"number", "money", "share", "watts"};
  const Asked& asked = view.asked;
  const FrontChart chart(table, view);
  PageJson json = {{"name", asked.scenario},
                   {"currency", asked.words.currency},
                   {"x", chart.x->name},
                   {"y", chart.y->name},
                   {"notes", view.part == nullptr ? std::vector<std::string>() : view.part->result.notes}};
  json["front"] = view.exact_front();
  for (const char* list : {"metrics", "brief", "contests"}) json[list] = PageJson::array();
  for (const Metric* metric : reading_order(table, asked.leading)) {
    const auto aim = std::ranges::find(asked.objectives, metric, &Objective::metric);
    json["metrics"].push_back({{"name", metric->name},
                               {"label", asked.words.heading(*metric)},
                               {"help", metric->help},
                               {"form", kForms[static_cast<size_t>(metric->wording.form)]},
                               {"aim", aim == asked.objectives.end() ? 0 : (aim->maximize ? 1 : -1)},
                               {"isLeading", std::ranges::count(asked.leading, metric) > 0},
                               {"isAlways", metric->always_reported}});
  }
  for (const auto& [heading, text] : view.brief) json["brief"].push_back(PageJson::array({heading, text}));
  for (const PriceContest& contest : view.prices.contests)
    json["contests"].push_back(contest_json(contest, asked.words));
  return json;
}

/// Numbers that a double would change travel as text.
std::string cells_text(const std::vector<Cell>& cells) {
  std::vector<std::string> texts;
  texts.reserve(cells.size());
  for (const Cell& cell : cells)
    texts.push_back(cell.text.empty()
                        ? "null"
                        : (cell.is_number && cell.fits_spreadsheet() ? cell.text : script_text(cell.text)));
  return fmt::format("[{}]", join(texts, ","));
}

void write_page_data(const Overview& overview, const Registry& registry,
                     const std::vector<std::string>& paths, std::ostream& out) {
  constexpr std::array kStandings = {"front", "listed", "hidden", "unsearched", "beaten", "infeasible"};
  PageJson head = {{"title", overview.title},
                   {"version", program_version()},
                   {"palette", kPalette},
                   {"styles", PageJson::object()}};
  for (const Column& column : overview.table.columns) head["columns"].push_back(column.name);
  for (const ScenarioView& view : overview.views) {
    head["scenarios"].push_back(scenario_json(overview.table, view));
    for (const Entry& entry : view.entries)
      head["styles"][entry.family] = family_style(registry, entry.family);
  }
  out << R"({"head":)" << script_text(head) << R"(,"rows":[)";
  const char* separator = "\n";
  for (size_t i = 0; i < overview.views.size(); ++i) {
    for (const Entry& entry : overview.views[i].entries) {
      out << std::exchange(separator, ",\n")
          << fmt::format(R"([{},"{}",{},{},{},{},{}])", i, kStandings[static_cast<size_t>(entry.standing)],
                         entry.is_baseline, script_text(entry.reason), script_text(entry.aliases),
                         cells_text(overview.table.row(entry.row)), paths[entry.row]);
    }
  }
  out << "]}";
}

}  // namespace

void require_page_size(const Table& designs) {
  if (designs.rows > kMaxPageRows)
    throw InputError(fmt::format("a page is limited to {}; leave out --all, or tighten the constraints",
                                 counted(kMaxPageRows, "design")));
}

void write_page(const Overview& overview, const Registry& registry, const Settings& settings,
                std::ostream& out) {
  const std::string page =
      replace_all(replace_all(page_html(), "/* STYLE */", page_css()), "/* SCRIPT */", page_script());
  constexpr std::string_view kDataMark = "/* DATA */";
  const size_t mark = page.find(kDataMark);
  out << page.substr(0, mark);
  write_page_data(overview, registry, path_lengths(overview, registry, settings), out);
  out << page.substr(mark + kDataMark.size());
}

}  // namespace topofront
