// The distance between hosts, as the mapper sees it. Up to a fixed size that is a table. Beyond it,
// memory must stay linear, so it is a lower bound from the distances to a few landmarks; on grids that is
// nearly exact, and elsewhere it still tells neighbours from the rest. Results are scored exactly afterwards.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <variant>
#include <vector>

#include "mapping/machine.hpp"

namespace topofront {

struct HopTable {
  static constexpr Count kCost = 1;  ///< of one look-up, for budgets

  size_t hosts;
  std::vector<std::uint8_t> hops;

  float operator()(Node a, Node b) const { return hops[a * hosts + b]; }
};

struct LandmarkHops {
  static constexpr Count kCost = 8;
  using Bearings = std::array<std::int16_t, 32>;

  const Graph* graph;
  std::vector<Bearings> bearings;

  float operator()(Node a, Node b) const {
    std::int16_t bound = 0;
    for (size_t i = 0; i < bearings[a].size(); ++i) {
      const auto gap = static_cast<std::int16_t>(bearings[a][i] - bearings[b][i]);
      bound = std::max({bound, gap, static_cast<std::int16_t>(-gap)});
    }
    if (bound > 1 || a == b) return bound;
    return graph->find_arc(a, b) >= 0 ? 1 : 2;
  }
};

/// Valiant's routing goes out to a random host and back, wherever the two ends are.
struct DetourHops {
  static constexpr Count kCost = 1;

  std::vector<float> to_any;

  float operator()(Node a, Node b) const { return a == b ? 0 : to_any[a] + to_any[b]; }
};

using Hops = std::variant<HopTable, LandmarkHops, DetourHops>;

inline constexpr Node kMaxTableHosts = 8192;

Hops make_hops(const Machine& machine, Node most_table_hosts = kMaxTableHosts);

/// For code that does not look up enough to be worth compiling per kind.
inline float hops_between(const Hops& hops, Node a, Node b) {
  return std::visit([&](const auto& kind) { return kind(a, b); }, hops);
}

}  // namespace topofront
