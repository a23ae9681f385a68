#include "reports/overview/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "reports/tables/study_report.hpp"
#include "search/decision/decide.hpp"

namespace topofront {
namespace {

std::string stand_in_text(const Row& row, const Study::Part& part, const std::vector<const Row*>& shown) {
  Point reach;
  for (const Score& score : row.point) reach.push_back(score.worse_by(part.tolerance));
  const auto covers = std::ranges::find_if(shown, [&](const Row* kept) {
    return std::equal(reach.begin(), reach.end(), kept->point.begin(), std::greater_equal<>());
  });
  if ((*covers)->point == row.point) return "on the front, and tied with " + (*covers)->design.name();
  return fmt::format("on the front, but {} is at most {} worse in any objective", (*covers)->design.name(),
                     percent(part.tolerance.to_double()));
}

/// Of a design that breaks no known rule, and that nothing beats, but that is not on the front.
std::string outsider_text(const DesignReport::Line& line, const std::vector<const Row*>& shown) {
  const auto beaten =
      std::ranges::find_if(shown, [&](const Row* row) { return dominates(line.row->point, row->point); });
  const std::string feat =
      beaten == shown.end() ? "beaten by nothing" : "better than " + (*beaten)->design.name();
  return feat + (line.is_incomplete ? ", as far as was checked before time ran out"
                                    : ", but not among the designs that were searched");
}

Entry entry_of(const DesignReport::Line& line, size_t place, const Asked& asked,
               const std::vector<const Row*>& shown) {
  const Row& row = *line.row;
  Entry entry{
      place, row.design.name(), row.design.shape.family->name(), Standing::front, line.is_baseline(), "",
      &row};
  const auto stand = [&](Standing standing, std::string reason) {
    entry.standing = standing;
    entry.reason = std::move(reason);
    return entry;
  };
  if (!line.is_feasible())
    return stand(Standing::infeasible, "misses with " + asked.words.phrase(line.judged->broken));
  if (line.dominator != nullptr)
    return stand(Standing::beaten, "beaten by " + line.dominator->design.name() +
                                       (line.dominator->is_thinned ? ", of the exact front" : ""));
  if (!row.on_front) return stand(Standing::unsearched, outsider_text(line, shown));
  return row.is_thinned ? stand(Standing::hidden, stand_in_text(row, *line.part, shown))
                        : stand(Standing::front, "on the front");
}

/// The baseline follows the front.
int table_place(const Entry& entry) {
  return entry.standing <= Standing::listed ? 0
                                            : (entry.is_baseline ? 1 : 1 + static_cast<int>(entry.standing));
}

}  // namespace

const Entry* ScenarioView::baseline() const {
  const auto found = std::ranges::find(entries, true, &Entry::is_baseline);
  return found == entries.end() ? nullptr : &*found;
}

std::vector<std::vector<double>> ScenarioView::exact_front() const {
  std::vector<std::vector<double>> front;
  for (size_t i = 0; part != nullptr && i < part->result.rows.size(); ++i) {
    const Row& row = part->result.rows[i];
    if (!row.on_front) continue;
    std::vector<double> values;
    for (const Objective& objective : asked.objectives) {
      const Value value =
          row.point[std::ranges::find(part->objectives, objective.metric, &Objective::metric) -
                    part->objectives.begin()]
              .value();
      if (const std::optional<double> number = Cell::of(value).as_double()) values.push_back(*number);
    }
    if (values.size() == asked.objectives.size()) front.push_back(std::move(values));
  }
  return front;
}

Overview study_overview(const Study& study, const FrontReport& report, const std::vector<Advice>& advice,
                        const Listed& listed) {
  Overview overview{report.heading()};
  DesignReport designs = design_report(study);
  for (size_t i = 0; i < study.parts.size(); ++i) {
    const Study::Part& part = study.parts[i];
    std::vector<DesignReport::Line> lines = study_lines(part, listed);
    for (const JudgedRow& miss : advice[i].misses) {
      const auto is_same = [&](const DesignReport::Line& line) {
        return is_same_design(line.row->design, miss.row.design);
      };
      if (std::ranges::none_of(lines, is_same)) lines.push_back({&miss.row, part.name, false, &part, &miss});
    }
    find_dominators(part, lines);
    std::vector<const Row*> shown;
    for (const Row& row : part.result.rows) {
      if (row.on_front && !row.is_thinned) shown.push_back(&row);
    }
    ScenarioView& view =
        overview.views.emplace_back(ScenarioView{report.asked[i], &part, {}, advice[i].prices});
    for (const DesignReport::Line& line : lines) {
      view.entries.push_back(entry_of(line, designs.lines.size(), view.asked, shown));
      designs.lines.push_back(line);
    }
    const size_t lead = lead_objective(part.objectives);
    std::ranges::stable_sort(view.entries, [&](const Entry& a, const Entry& b) {
      if (table_place(a) != table_place(b)) return table_place(a) < table_place(b);
      return a.standing != Standing::infeasible && reads_before(*a.found, *b.found, lead);
    });
  }
  overview.table = design_table(std::move(designs));
  return overview;
}

Overview table_overview(const FrontReport& report, const std::vector<Row>& rows) {
  Overview overview{report.heading(), report.all()};
  std::map<std::string, size_t> places;
  for (const Asked& asked : report.asked) {
    places[asked.scenario] = overview.views.size();
    overview.views.push_back({asked});
  }
  const bool tells_front = overview.table.column("on_front").has_value();
  for (size_t row = 0; row < overview.table.rows; ++row) {
    const DesignCells cells(overview.table, row);
    Entry entry{row,
                cells["design"].text,
                cells["family"].text,
                Standing::listed,
                cells.is_set("is_baseline"),
                "",
                rows.empty() ? nullptr : &rows[row]};
    if (cells.is_set("on_front")) {
      entry.standing = Standing::front;
      entry.reason = "on the front";
    } else if (!cells["misses"].text.empty()) {
      entry.standing = Standing::infeasible;
      entry.reason = "misses " + cells["misses"].text;
    } else if (tells_front) {
      entry.standing = Standing::beaten;
      entry.reason = cells["dominated_by"].text.empty()
                         ? "not on the front; the saved report does not say why"
                         : "beaten by " + cells["dominated_by"].text;
    }
    overview.views[places.at(cells["scenario"].text)].entries.push_back(std::move(entry));
  }
  for (ScenarioView& view : overview.views) std::ranges::stable_sort(view.entries, {}, table_place);
  return overview;
}

}  // namespace topofront
