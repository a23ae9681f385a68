// The SVG pictures.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "engine/analysis/cluster.hpp"
#include "reports/overview/overview.hpp"
#include "reports/palette.hpp"
#include "search/metrics/under_faults.hpp"

namespace topofront {

/// One panel for each of the first twelve scenarios. With `shows_rivals`, it takes in and names each family's
/// best design.
void write_front_picture(const Overview& overview, const Registry& registry, bool shows_rivals,
                         std::ostream& out);

/// The share of the pairs of distinct hosts at each distance from 1. A long histogram is merged into
/// at most `most_points` steps of equal width, each with its mean share.
std::vector<Xy> distance_shares(const Histogram& histogram, size_t most_points);

void write_distance_picture(const std::vector<std::string>& names, const std::vector<Histogram>& histograms,
                            const Registry& registry, std::ostream& out);

/// For each number of paths, the share of the pairs that have at least so many.
void write_spread_picture(const Metric& metric, const std::vector<std::string>& names,
                          const std::vector<PathSpread>& spreads, const Registry& registry,
                          std::ostream& out);

void write_fault_picture(const std::vector<FaultCurve>& curves, const FaultPlan& plan,
                         std::span<const Metric* const> metrics, const Registry& registry, std::ostream& out);

/// The network itself, in its family's layout. Throws InputError if it is too large to make out.
void write_network_picture(const Cluster& cluster, std::ostream& out);

}  // namespace topofront
