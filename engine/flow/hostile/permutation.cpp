#include "engine/flow/hostile/permutation.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/flow/solver/flow_problem.hpp"

namespace topofront {
namespace {

Count endpoints_of(std::span<const Node> hosts, std::span<const Count> endpoints) {
  Count sum = 0;
  for (const Node host : hosts) sum += endpoints[host];
  return sum;
}

/// Each endpoint leaves its group, unless one group has more than half of them.
Permutation group_shift(const Topology& topology, std::span<const Count> endpoints) {
  std::map<Count, std::vector<Node>> groups;
  for (Node host = 0; host < endpoints.size(); ++host) groups[topology.group(host)].push_back(host);
  if (groups.size() == endpoints.size()) return {};
  std::vector<Node> order;
  Count largest = 0;
  for (const auto& [group, hosts] : groups) {
    order.insert(order.end(), hosts.begin(), hosts.end());
    largest = std::max(largest, endpoints_of(hosts, endpoints));
  }
  std::vector<Flow> flows;
  add_rotation(order, endpoints, largest, flows);
  return merged_flows(std::move(flows));
}

/// The hosts that differ only in this coordinate, in its order.
std::vector<std::vector<Node>> lines_along(const std::vector<Arguments>& places, size_t axis) {
  std::map<Arguments, std::vector<Node>> lines;
  for (Node host = 0; host < places.size(); ++host) {
    Arguments others = places[host];
    others[axis] = {};
    lines[std::move(others)].push_back(host);
  }
  std::vector<std::vector<Node>> listed;
  for (auto& [others, hosts] : lines) {
    std::ranges::stable_sort(hosts, [&](Node a, Node b) { return places[a][axis] < places[b][axis]; });
    listed.push_back(std::move(hosts));
  }
  return listed;
}

}  // namespace

void add_rotation(std::span<const Node> hosts, std::span<const Count> endpoints, Count places,
                  std::vector<Flow>& flows) {
  size_t receiver = 0;
  Count taken = places;  // of the receiver's endpoints
  for (const Node sender : hosts) {
    for (Count left = endpoints[sender]; left > 0;) {
      for (; taken >= endpoints[hosts[receiver]]; receiver = (receiver + 1) % hosts.size())
        taken -= endpoints[hosts[receiver]];
      const Count amount = std::min(left, endpoints[hosts[receiver]] - taken);
      flows.push_back({sender, hosts[receiver], amount});
      left -= amount;
      taken += amount;
    }
  }
}

std::vector<NamedPermutation> natural_shifts(const Topology& topology, std::span<const Count> endpoints) {
  std::vector<NamedPermutation> shifts = {{"a shift by one group", group_shift(topology, endpoints)}};
  std::vector<Coordinate> axes = topology.coordinates(0);
  // A stored graph's names are no axes, and its results are cached without them.
  if (!axes.empty() && axes[0].name == "name") axes.clear();
  std::vector<Arguments> places(endpoints.size());
  for (Node host = 0; host < places.size(); ++host) {
    for (Coordinate& coordinate : topology.coordinates(host))
      places[host].push_back(std::move(coordinate.value));
    places[host].resize(axes.size());
  }
  std::vector<Node> along_all(endpoints.size());
  std::iota(along_all.begin(), along_all.end(), Node{0});
  std::vector<Flow> by_half;
  add_rotation(along_all, endpoints, endpoints_of(along_all, endpoints) / 2, by_half);
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    std::vector<Flow> flows;
    std::vector<Node> next(endpoints.size());
    for (const std::vector<Node>& line : lines_along(places, axis)) {
      const size_t half = line.size() / 2;
      add_rotation(line, endpoints, endpoints_of(std::span(line).first(half), endpoints), flows);
      for (size_t i = 0; i < line.size(); ++i) next[line[i]] = line[(i + half) % line.size()];
    }
    shifts.push_back({"a shift along " + axes[axis].name, merged_flows(std::move(flows))});
    for (Node& host : along_all) host = next[host];
  }
  if (axes.size() > 1 && std::ranges::count(endpoints, endpoints[0]) == std::ssize(endpoints)) {
    std::vector<Flow> flows;
    for (Node host = 0; host < along_all.size(); ++host)
      flows.push_back({host, along_all[host], endpoints[0]});
    shifts.push_back({"a shift along all coordinates", merged_flows(std::move(flows))});
  }
  shifts.push_back({"a shift by half of the endpoints", merged_flows(std::move(by_half))});
  std::erase_if(shifts, [](const NamedPermutation& shift) { return shift.flows.empty(); });
  return shifts;
}

std::vector<Count> endpoint_targets(const Permutation& permutation, std::span<const Count> endpoints,
                                    Count each) {
  std::vector<Count> next_sender = {0};
  for (const Count count : endpoints) next_sender.push_back(next_sender.back() + count * each);
  std::vector<Count> next_receiver = next_sender;
  std::vector<Count> targets(next_sender.back());
  std::iota(targets.begin(), targets.end(), Count{0});
  for (const Flow& flow : permutation) {
    for (Wide i = 0; i < flow.weight * each; ++i)
      targets[next_sender[flow.from]++] = next_receiver[flow.to]++;
  }
  return targets;
}

}  // namespace topofront
