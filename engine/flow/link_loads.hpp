// The load on each link when every host sends to every other, split evenly over all shortest paths.
// Parallel links are separate paths.
#pragma once

#include <span>
#include <vector>

#include "engine/base/ticker.hpp"
#include "engine/graph/orbits.hpp"

namespace topofront {

struct LoadRequest {
  std::span<const Symmetry> symmetries = {};
  /// Hosts s and t exchange the product of their entries; empty means 1. Symmetries must keep it.
  std::span<const Count> endpoints = {};
  Count exact_work = kUnbounded;  ///< past this many sources times arcs, sources are sampled
  Count seed = 1;
  Count memory = kUnbounded;
  Ticker tick = {};
  bool is_short = false;  ///< the diameter is at most 3, which allows a quicker method
};

struct LinkLoads {
  std::vector<double> of_arc;  ///< to about 13 digits, and the same on any number of threads
  bool sampled = false;
};

LinkLoads link_loads(const Graph& graph, const LoadRequest& request);

/// Thins rising sources to a seeded sample, if they would take more than the request's exact work.
bool sample_sources(const Graph& graph, const LoadRequest& request, std::vector<Source>& sources);

/// The simplest fraction that rounding errors could have turned into `load`. Equal loads then compare
/// equal, and a load of exactly 32 is not 32.000000000001.
Rational simplest_near(double load);

/// The largest of the arcs' loads in each link class, by simplest_near().
std::vector<Rational> busiest_of_each_class(const Graph& graph, std::span<const double> loads,
                                            size_t classes);

}  // namespace topofront
