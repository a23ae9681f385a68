// Recovers the coordinates of a graph that is a grid, however its nodes are numbered, and lays one
// grid on another. Annealing alone cannot do that: it freezes in patches that are turned different ways.
#pragma once

#include <optional>
#include <vector>

#include "mapping/partners.hpp"

namespace topofront {

/// A product of paths, rings or cliques. A ring of 4 comes out as two sides of 2, which it is.
struct Grid {
  std::vector<Count> sides;
  std::vector<Node> node_at;  ///< by coordinates, the first varying fastest
};

/// Nothing if the graph is not one.
std::optional<Grid> recover_grid(const Graph& graph);

/// Gives each host a compact block of ranks and, if the machine is a grid too, lines their sides up.
/// Nothing if the heavy traffic is no grid, or no blocks fit.
std::optional<Placement> grid_placement(const Partners& partners, const Machine& machine);

}  // namespace topofront
