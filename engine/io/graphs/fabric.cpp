#include "engine/io/graphs/fabric.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

constexpr Count kMaxGbps = 100'000;

}  // namespace

Fabric::Fabric(std::string file_name) : file(std::move(file_name)), rates(1) {
  ports.number("");
  speed_names.number("");
}

Fabric::Fabric(std::string file_name, const StoredGraph& graph) : Fabric(std::move(file_name)) {
  for (Node node = 0; node < graph.graph.nodes(); ++node) {
    const Node added =
        device(graph.names.empty() ? std::to_string(node + graph.first_number) : graph.names[node]);
    devices[added].can_host = node < graph.graph.hosts();
    for (const Node other : graph.graph.neighbours(node)) {
      if (other > node) cables.push_back({{node}, {other}});
    }
  }
  reversed = Reversed::other_link;
  numbers_are_names = !graph.names.empty();
  notes = graph.notes;
}

Node Fabric::device(std::string_view id) {
  const Node number = ids.number(id);
  if (number == devices.size()) devices.emplace_back();
  return number;
}

Fabric::Device& Fabric::declare(Node device, Role role) {
  if (!std::exchange(devices[device].is_declared, true)) declared.push_back(device);
  devices[device].role = role;
  return devices[device];
}

Node Fabric::speed(std::string_view name, const Rational& gbps) {
  const Node number = speed_names.number(name);
  if (number < rates.size()) return number;
  if (gbps * 1000 < 1 || gbps > kMaxGbps)
    throw InputError(
        fmt::format("the speed {} is not from 1 Mb/s to 100 Tb/s; correct it, or read a table without "
                    "speeds, with --columns speed=",
                    quote(name)));
  if (number > kMaxSpeeds)
    throw InputError(
        fmt::format("there are more than the limit of {} speeds; round them, or read the table "
                    "without them, with --columns speed=",
                    kMaxSpeeds));
  // Cuts are found in whole units. These keep FDR's rate, and any whole number of Mb/s.
  rates.emplace_back((gbps * 11'000 + Rational(1, 2)).floor(), 11'000);
  return number;
}

Node Fabric::slower(Node one, Node other) const {
  return one == 0 || (other != 0 && rates[other] < rates[one]) ? other : one;
}

void Fabric::order_by_number() {
  std::vector<std::pair<Count, Node>> numbered;
  for (Node device = 0; device < devices.size(); ++device) {
    if (devices[device].role != Role::is_switch) continue;
    const auto number = parse_integer(ids[device]);
    if (!number) return;
    numbered.emplace_back(*number, device);
  }
  std::ranges::sort(numbered);
  for (const auto& entry : numbered) declare(entry.second, Role::is_switch);
}

std::string Fabric::name_of(const End& end) const {
  const std::string& adapter = devices[end.device].adapter;
  return fmt::format("{}{}{}{}{}", name_of(end.device), adapter.empty() ? "" : " ", adapter,
                     end.port == 0 ? "" : " port ", ports[end.port]);
}

}  // namespace topofront
