#include <algorithm>
#include <numeric>

#include "mapping/grid.hpp"

namespace topofront {
namespace {

constexpr Count kMaxAlignments = 200'000;

/// Ranks go in blocks, one per host. Each side of the machine carries a digit of one side of the blocks.
struct Blocking {
  std::vector<Count> block;
  std::vector<size_t> carried;  // for each side of the machine
  double surface = 1e30;        // about the links of a rank that leave its block
};

double surface_of(const Grid& ranks, const std::vector<Count>& block) {
  double surface = 0;
  for (size_t i = 0; i < block.size(); ++i) {
    const Count blocks = ceil_div(ranks.sides[i], block[i]);
    surface += static_cast<double>(blocks == 1 ? 0 : blocks) /
               static_cast<double>(ranks.sides[i] * (ranks.sides[i] == 2 ? 2 : 1));
  }
  return surface;
}

Count volume_of(const std::vector<Count>& sides) {
  return std::accumulate(sides.begin(), sides.end(), Count{1},
                         [](Count a, Count b) { return mul_capped(a, b); });
}

/// Tries the ways to give the machine's sides to the ranks' sides.
Blocking best_alignment(const Grid& ranks, const std::vector<Count>& sides, Count slots) {
  Blocking best;
  double least_waste = 0;
  const Count ways = pow_capped(std::ssize(ranks.sides), std::ssize(sides));
  for (Count way = 0; way < std::min(ways, kMaxAlignments); ++way) {
    Blocking trial{ranks.sides, {}};
    std::vector<Count> room(ranks.sides.size(), 1);
    // Counting from the alignment of like with like, which then is always among those tried.
    for (Count i = 0, rest = way; i < std::ssize(sides); ++i, rest /= std::ssize(room))
      room[trial.carried.emplace_back((rest + i) % room.size())] *= sides[i];
    double waste = 0;  // a ring that does not fill its side has a long way round
    for (size_t i = 0; i < room.size(); ++i) {
      trial.block[i] = ceil_div(ranks.sides[i], room[i]);
      waste += (room[i] * trial.block[i] == ranks.sides[i] ? 0 : 1) + 0.1 * static_cast<double>(room[i] == 1);
    }
    trial.surface = surface_of(ranks, trial.block);
    if (volume_of(trial.block) > slots || trial.surface + waste >= best.surface + least_waste) continue;
    best = trial;
    least_waste = waste;
  }
  return best;
}

/// Tries the blocks that fit a host, for a machine with no sides to follow.
void choose_block(const Grid& ranks, Count slots, Count hosts, std::vector<Count>& block, Count& budget,
                  Blocking& best) {
  if (block.size() == ranks.sides.size()) {
    Count blocks = 1;
    for (size_t i = 0; i < block.size(); ++i) blocks *= ceil_div(ranks.sides[i], block[i]);
    if (const double surface = surface_of(ranks, block); blocks <= hosts && surface < best.surface)
      best = {block, {}, surface};
    --budget;
    return;
  }
  for (Count length = std::min(slots, ranks.sides[block.size()]); length >= 1 && budget > 0; --length) {
    block.push_back(length);
    choose_block(ranks, slots / length, hosts, block, budget, best);
    block.pop_back();
  }
}

/// The digits of `value` in a mixed base, reflected so that consecutive values differ by one step.
Count snake(Count value, const std::vector<Count>& sides, const std::vector<size_t>& carried, size_t side) {
  Count label = 0;
  Count stride = 1;
  for (size_t i = 0; i < sides.size(); stride *= sides[i++]) {
    if (carried[i] != side) continue;
    const Count digit = value % sides[i];
    value /= sides[i];
    label += (value % 2 == 0 ? digit : sides[i] - 1 - digit) * stride;
  }
  return label;
}

/// The longest side first.
Grid sorted_grid(const Grid& grid) {
  std::vector<size_t> order(grid.sides.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return grid.sides[a] > grid.sides[b]; });
  std::vector<Count> strides(order.size());
  std::exclusive_scan(grid.sides.begin(), grid.sides.end(), strides.begin(), Count{1}, std::multiplies<>());
  Grid sorted;
  for (const size_t axis : order) sorted.sides.push_back(grid.sides[axis]);
  for (Count label = 0; label < std::ssize(grid.node_at); ++label) {
    Count old = 0;
    Count rest = label;
    for (const size_t axis : order)
      old += std::exchange(rest, rest / grid.sides[axis]) % grid.sides[axis] * strides[axis];
    sorted.node_at.push_back(grid.node_at[old]);
  }
  return sorted;
}

}  // namespace

std::optional<Placement> grid_placement(const Partners& partners, const Machine& machine) {
  // A stencil's diagonals and a code's collectives are lighter than its faces.
  std::optional<Grid> found;
  for (const double least_share : {0.0, 0.02, 0.1, 0.3, 0.6}) {
    if (!found) found = recover_grid(partners.graph(least_share));
  }
  if (!found) return {};
  const Grid ranks = sorted_grid(*found);
  Count slots = kUnbounded;
  for (Node host = 0; host < machine.graph.hosts(); ++host) slots = std::min(slots, machine.slots(host));

  std::optional<Grid> hosts =
      machine.graph.hosts() == machine.graph.nodes() ? recover_grid(machine.graph) : std::nullopt;
  if (hosts) hosts = sorted_grid(*hosts);
  Blocking blocking = hosts ? best_alignment(ranks, hosts->sides, slots) : Blocking{};
  Blocking free;
  std::vector<Count> block;
  Count budget = kMaxAlignments;
  choose_block(ranks, slots, machine.graph.hosts(), block, budget, free);
  const bool is_aligned = !blocking.block.empty();
  if (!is_aligned) blocking = free;
  if (blocking.block.empty()) return {};
  // An aligned machine may have room to spare, and then fuller hosts are nearer each other.
  for (size_t i = 0; is_aligned && !free.block.empty() && i < free.block.size(); ++i)
    free.block[i] = std::max(free.block[i], blocking.block[i]);
  if (is_aligned && !free.block.empty() && volume_of(free.block) <= slots) blocking.block = free.block;

  Placement placement(ranks.node_at.size());
  for (Count label = 0; label < std::ssize(placement); ++label) {
    Count host = 0;
    Count rest = label;
    Count stride = 1;
    for (size_t i = 0; i < ranks.sides.size(); rest /= ranks.sides[i++]) {
      const Count place = rest % ranks.sides[i] / blocking.block[i];
      host += is_aligned ? snake(place, hosts->sides, blocking.carried, i) : place * stride;
      stride *= ceil_div(ranks.sides[i], blocking.block[i]);
    }
    placement[ranks.node_at[label]] = is_aligned ? hosts->node_at[host] : static_cast<Node>(host);
  }
  return placement;
}

}  // namespace topofront
