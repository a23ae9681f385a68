// How the mapper for domains builds a placement, and improves it.
#pragma once

#include "engine/base/random.hpp"
#include "mapping/hops.hpp"
#include "mapping/partners.hpp"

namespace topofront {

struct DomainCosts {
  const Partners& partners;
  const Hops& hops;
  std::span<const Node> hosts;  ///< of each endpoint
  Count domain;
  const Graph& graph;

  [[nodiscard]] Count slots() const { return std::ssize(hosts); }
  [[nodiscard]] float between(Count endpoint, Count other) const {
    return endpoint / domain == other / domain ? 0 : hops_between(hops, hosts[endpoint], hosts[other]);
  }
};

/// The endpoint of each rank. Ranks that talk most share a domain, and domains that do share their hosts.
std::vector<Count> clustered_berths(const DomainCosts& costs);

/// Lowers dilation by swapping ranks, and whole domains. The result is no worse than the start. `work` counts
/// look-ups of a distance.
std::vector<Count> anneal_berths(const DomainCosts& costs, std::vector<Count> start, Count work,
                                 Random& random, const Ticker& tick);

}  // namespace topofront
