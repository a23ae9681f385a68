// A placement as tables.
#pragma once

#include <string>
#include <vector>

#include "mapping/score.hpp"
#include "mapping/seating.hpp"
#include "reports/tables/table.hpp"

namespace topofront {

/// What a report calls a node of the graph in one of the rails.
using NodeNumber = std::function<Count(Count rail, Count node)>;

Table score_table(const std::vector<std::pair<std::string, PlacementScore>>& scores);

/// rank,node,slot. The seating must outlive the table.
Table placement_table(const Seating& seating);

/// src,dst,weight, from the target of each rank. They must outlive the table.
Table permutation_table(const std::vector<Count>& targets);

/// One row for each direction of each link. The arguments must outlive the table.
Table link_load_table(const Graph& graph, const NodeNumber& number, const std::vector<Rational>& capacities,
                      const PlacementScore& score, const std::vector<std::string>& link_classes);

}  // namespace topofront
