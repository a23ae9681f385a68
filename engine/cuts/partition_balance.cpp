// Balancing unequal hosts is a subset-sum problem. Greedy moves first bring the sides within one host of
// each other. A best balance then lies at most twice the largest host's endpoints of moves away
// (Eisenbrand and Weismantel's proximity bound), so a table of the nearby differences finds it.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>

#include "engine/cuts/partition.hpp"

namespace topofront {

Count even_out(std::span<const Count> endpoints, std::span<const Node> order, Sides& side) {
  const auto shift = [&](Node host) { return (side[host] == 1 ? -2 : 2) * endpoints[host]; };
  Count excess = 0;  // of side 1
  Count divisor = 0;
  for (const Node host : order) {
    excess -= shift(host) / 2;
    divisor = std::gcd(divisor, endpoints[host]);
  }
  for (const Node host : order) {
    if (std::abs(excess + shift(host)) >= std::abs(excess)) continue;
    excess += shift(host);
    side[host] ^= 1U;
  }

  const Count largest = *std::max_element(endpoints.begin(), endpoints.end());
  const Count window = mul_capped(4, largest, largest + 1);
  std::map<Count, Node> reached_by = {{excess, 0}};
  std::set<Count> exhausted;  // shifts that reach nothing new
  Count best = excess;
  for (const Node host : order) {
    if (std::abs(best) <= divisor) break;
    if (exhausted.contains(shift(host))) continue;
    std::vector<Count> fresh;
    for (const auto& entry : reached_by) {
      const Count next = entry.first + shift(host);
      if (std::abs(next) <= window && !reached_by.contains(next)) fresh.push_back(next);
    }
    if (fresh.empty()) {
      exhausted.insert(shift(host));
    } else {
      exhausted.clear();
    }
    for (const Count next : fresh) {
      reached_by[next] = host;
      if (std::abs(next) < std::abs(best)) best = next;
    }
  }
  for (Count at = best; at != excess;) {
    const Node host = reached_by[at];
    at -= shift(host);
    side[host] ^= 1U;
  }
  return std::abs(best);
}

Count least_imbalance(std::span<const Count> endpoints) {
  std::vector<Node> order(endpoints.size());
  std::iota(order.begin(), order.end(), 0);
  Sides side(endpoints.size());
  return even_out(endpoints, order, side);
}

}  // namespace topofront
