#include "reports/tables/placement_tables.hpp"

#include <algorithm>

#include "engine/flow/link_loads.hpp"

namespace topofront {

Table score_table(const std::vector<std::pair<std::string, PlacementScore>>& scores) {
  std::vector<std::vector<Cell>> rows;
  rows.reserve(scores.size());
  for (const auto& [name, score] : scores) {
    rows.push_back({{name},
                    Cell::of(score.dilation),
                    Cell::of(score.mean_dilation),
                    Cell::of(score.max_dilation),
                    Cell::of(score.congestion)});
    if (!score.congestion_lower) continue;
    rows.back().push_back(Cell::of(*score.congestion_lower));
    rows.back().push_back({score.congestion_lower == score.congestion ? "" : "congestion"});
  }
  std::vector<Column> columns = {
      {"placement"}, {"dilation"}, {"mean_dilation"}, {"max_dilation"}, {"congestion"}};
  if (scores[0].second.congestion_lower) columns.insert(columns.end(), {{"congestion_lower"}, {"estimated"}});
  return Table::of(std::move(columns), std::move(rows));
}

Table permutation_table(const std::vector<Count>& targets) {
  return {{{"src"}, {"dst"}, {"weight"}}, targets.size(), [&targets](size_t rank) {
            return std::vector<Cell>{Cell::of(rank), Cell::of(targets[rank]), Cell::of(1)};
          }};
}

Table placement_table(const Seating& seating) {
  return {{{"rank"}, {"node"}, {"slot"}}, seating.nodes.size(), [&seating](size_t rank) {
            return std::vector<Cell>{Cell::of(rank), Cell::of(seating.nodes[rank]),
                                     Cell::of(seating.slots[rank])};
          }};
}

Table link_load_table(const Graph& graph, const NodeNumber& number, const std::vector<Rational>& capacities,
                      const PlacementScore& score, const std::vector<std::string>& link_classes) {
  return {{{"from"}, {"to"}, {"class"}, {"capacity"}, {"traffic"}, {"congestion"}},
          score.loads.size(),
          [&](size_t row) {
            const Count rail = static_cast<Count>(row) / graph.arcs();
            const Count arc = static_cast<Count>(row) % graph.arcs();
            const Count from = std::upper_bound(graph.offsets().begin(), graph.offsets().end(), arc) -
                               graph.offsets().begin() - 1;
            const Rational& capacity = capacities[graph.link_class(arc)];
            const Rational load = score.loads[row] < 1e-15 ? Rational::from_decimal(score.loads[row])
                                                           : simplest_near(score.loads[row]);
            return std::vector<Cell>{Cell::of(number(rail, from)),
                                     Cell::of(number(rail, graph.target(arc))),
                                     {link_classes[graph.link_class(arc)]},
                                     Cell::of(capacity),
                                     Cell::of(load),
                                     Cell::of(load / capacity)};
          }};
}

}  // namespace topofront
