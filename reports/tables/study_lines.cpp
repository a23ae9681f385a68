#include "reports/tables/study_lines.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "search/decision/decide.hpp"

namespace topofront {

std::vector<DesignReport::Line> study_lines(const Study::Part& part, const Listed& listed) {
  std::vector<DesignReport::Line> lines;
  const auto line_of = [&](const Row& row, const JudgedRow* judged) {
    return DesignReport::Line{&row, part.name, part.result.is_incomplete, &part, judged};
  };
  for (const Row& row : part.result.rows) {
    if (listed.feasible || (listed.front && row.on_front && !row.is_thinned))
      lines.push_back(line_of(row, nullptr));
  }
  // Those are in report order, so a design that is among them lies in the run of its size.
  const Count sorted = std::ssize(lines);
  const auto add = [&](const JudgedRow& judged, bool may_repeat_others) {
    const auto is_smaller = [&](const DesignReport::Line& line) {
      return line.row->nodes < judged.row.nodes;
    };
    auto same = std::partition_point(lines.begin(), lines.begin() + sorted, is_smaller);
    for (; same != lines.end(); ++same) {
      if (!may_repeat_others && (same - lines.begin() >= sorted || same->row->nodes > judged.row.nodes))
        break;
      if (same->row->nodes != judged.row.nodes || !is_same_row(*same->row, judged.row)) continue;
      *same = line_of(judged.row, &judged);
      return;
    }
    lines.push_back(line_of(judged.row, &judged));
  };
  for (size_t i = 0; listed.by_family && i < part.by_family.size(); ++i) add(part.by_family[i], false);
  if (part.baseline) add(*part.baseline, true);
  return lines;
}

void find_dominators(const Study::Part& part, std::vector<DesignReport::Line>& lines) {
  const Row* first = nullptr;
  std::map<const Point*, const Row*> owners;
  std::array<std::vector<const Point*>, 2> points;
  for (const Row& row : part.result.rows) {
    if (!row.on_front) continue;
    if (first == nullptr || reads_before(row, *first, lead_objective(part.objectives))) first = &row;
    owners[&row.point] = &row;
    points[row.is_thinned ? 1 : 0].push_back(&row.point);
  }
  const DominanceIndex shown(points[0]);
  const DominanceIndex hidden(points[1]);
  for (DesignReport::Line& line : lines) {
    if (line.row->on_front || !line.is_feasible()) continue;
    const bool first_beats = first != nullptr && dominates(first->point, line.row->point);
    const Point* found = first_beats ? &first->point : shown.dominator(line.row->point);
    if (found == nullptr) found = hidden.dominator(line.row->point);
    if (found != nullptr) line.dominator = owners.at(found);
  }
}

}  // namespace topofront
