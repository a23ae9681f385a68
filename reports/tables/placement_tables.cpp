#include "reports/tables/placement_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/flow/link_loads.hpp"

namespace topofront {
namespace {

Count endpoint_of(const Seating& seating, const Machine& machine, size_t rank) {
  return machine.first_slot[seating.nodes[rank]] + seating.slots[rank];
}

}  // namespace

Table score_table(const std::vector<std::pair<std::string, PlacementScore>>& scores) {
  std::vector<std::vector<Cell>> rows;
  rows.reserve(scores.size());
  for (const auto& [name, score] : scores) {
    rows.push_back({{name},
                    Cell::of(score.dilation),
                    Cell::of(score.mean_dilation),
                    Cell::of(score.max_dilation),
                    Cell::of(score.congestion)});
  }
  return Table::of({{"placement"}, {"dilation"}, {"mean_dilation"}, {"max_dilation"}, {"congestion"}},
                   std::move(rows));
}

Table placement_table(const Seating& seating) {
  return {{{"rank"}, {"node"}, {"slot"}}, seating.nodes.size(), [&seating](size_t rank) {
            return std::vector<Cell>{Cell::of(rank), Cell::of(seating.nodes[rank]),
                                     Cell::of(seating.slots[rank])};
          }};
}

Table link_load_table(const Machine& machine, const PlacementScore& score,
                      const std::vector<std::string>& link_classes) {
  return {{{"from"}, {"to"}, {"class"}, {"capacity"}, {"traffic"}, {"congestion"}},
          score.loads.size(),
          [&](size_t row) {
            const Graph& graph = machine.graph;
            const auto arc = static_cast<Count>(row);
            const Count from = std::upper_bound(graph.offsets().begin(), graph.offsets().end(), arc) -
                               graph.offsets().begin() - 1;
            const Rational& capacity = machine.capacities[graph.link_class(arc)];
            const Rational load = score.loads[arc] < 1e-15 ? Rational::from_decimal(score.loads[arc])
                                                           : simplest_near(score.loads[arc]);
            return std::vector<Cell>{Cell::of(from),
                                     Cell::of(graph.target(arc)),
                                     {link_classes[graph.link_class(arc)]},
                                     Cell::of(capacity),
                                     Cell::of(load),
                                     Cell::of(load / capacity)};
          }};
}

void write_rankfile(const Seating& seating, const Machine& machine, const std::vector<std::string>& names,
                    std::ostream& out) {
  std::map<std::string_view, Count> seen;
  std::vector<Count> slot_on_server;
  slot_on_server.reserve(names.size());
  for (const std::string& name : names) slot_on_server.push_back(seen[name]++);
  for (size_t rank = 0; rank < seating.nodes.size(); ++rank) {
    const Count endpoint = endpoint_of(seating, machine, rank);
    out << fmt::format("rank {}={} slot={}\n", rank, names[endpoint], slot_on_server[endpoint]);
  }
}

void write_slurm_hostfile(const Seating& seating, const Machine& machine,
                          const std::vector<std::string>& names, std::ostream& out) {
  for (size_t rank = 0; rank < seating.nodes.size(); ++rank)
    out << names[endpoint_of(seating, machine, rank)] << '\n';
}

void write_rank_order(const Seating& seating, const Machine& machine, std::ostream& out) {
  std::vector<size_t> ranks(seating.nodes.size());
  std::iota(ranks.begin(), ranks.end(), 0);
  std::sort(ranks.begin(), ranks.end(), [&](size_t a, size_t b) {
    return endpoint_of(seating, machine, a) < endpoint_of(seating, machine, b);
  });
  out << fmt::format("{}\n", fmt::join(ranks, ","));
}

}  // namespace topofront
