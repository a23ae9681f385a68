#include "engine/hardware/switch_ports.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace topofront {

Count SwitchPorts::ports_for(const Part& part, const std::vector<Count>& links) const {
  Count ports = spare_ports_;
  for (size_t rate = 0; rate < links.size(); ++rate) {
    const Count lanes = links[rate] == 0 ? 1 : rates_[rate].lanes(part);
    ports = add_capped(ports, lanes == 0 ? kUnbounded : ceil_div(links[rate], lanes));
  }
  return ports;
}

void SwitchPorts::add(const std::vector<Count>& links) {
  const auto node = static_cast<Node>(switches_.size());
  if (const Node model = first_alike_.try_emplace(links, node).first->second; model != node) {
    switches_.push_back(switches_[model]);
    for (size_t rate = 0; rate < links.size(); ++rate) lanes_.push_back(lanes_[place(model, rate)]);
    return;
  }
  const Part* best = nullptr;
  for (const Part& part : catalogue_->switches) {
    if (ports_for(part, links) <= part.size && (best == nullptr || part.price < best->price)) best = &part;
  }
  switches_.push_back({best, best == nullptr ? 0 : best->size - ports_for(*best, links)});
  for (size_t rate = 0; rate < links.size(); ++rate) {
    const Count in_port = best == nullptr ? 1 : std::max<Count>(1, rates_[rate].lanes(*best));
    lanes_.push_back({in_port, modulo(-links[rate], in_port)});
  }
  tell_of_needs(links, best != nullptr);
}

void SwitchPorts::tell_of_needs(const std::vector<Count>& links, bool is_met) {
  std::vector<std::string> needs;
  for (size_t rate = 0; rate < links.size(); ++rate) {
    if (links[rate] == 0) continue;
    if (rate_error.empty()) rate_error = rates_[rate].objection(*catalogue_);
    const std::optional<Rational>& gbps = rates_[rate].gbps();
    needs.push_back(counted(links[rate], "port") + (gbps ? fmt::format(" of {} Gb/s", gbps->str(6)) : ""));
  }
  if (spare_ports_ > 0) needs.push_back(fmt::format("{} to spare", spare_ports_));
  if (!is_met) obstacle = "no switch in the catalogue has " + join(needs, " and ");
}

Count SwitchPorts::free_lanes(Node node, size_t rate) const {
  const Lanes& lanes = lanes_[place(node, rate)];
  return lanes.free + switches_[node].free_ports * lanes.in_port;
}

void SwitchPorts::leave_idle(Node node, size_t rate, Count lanes) {
  Lanes& own = lanes_[place(node, rate)];
  Count& free_ports = switches_[node].free_ports;
  const Count opened = std::min(free_ports, ceil_div(std::max<Count>(0, lanes - own.free), own.in_port));
  free_ports -= opened;
  own.free = std::max<Count>(0, own.free + opened * own.in_port - lanes);
}

}  // namespace topofront
