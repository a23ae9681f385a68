// The switch that each node of one copy takes, and the lanes that its ports have left.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/hardware/link_parts.hpp"

namespace topofront {

/// Links of different rates share no port. Rates are named by their place in the list.
class SwitchPorts {
 public:
  /// The catalogue and the rates must outlive it.
  SwitchPorts(const Catalogue& catalogue, std::span<const LinkRate> rates, Count spare_ports)
      : catalogue_(&catalogue), rates_(rates), spare_ports_(spare_ports) {}

  /// Gives the next node the cheapest switch for so many links of each rate.
  void add(const std::vector<Count>& links);

  /// Null if none will do.
  [[nodiscard]] const Part* part(Node node) const { return switches_[node].part; }
  [[nodiscard]] Count lanes_in_port(Node node, size_t rate) const {
    return lanes_[place(node, rate)].in_port;
  }
  [[nodiscard]] Count free_lanes(Node node, size_t rate) const;
  /// Takes lanes for a cable that is not full, as far as there are any.
  void leave_idle(Node node, size_t rate, Count lanes);

  std::string obstacle;    ///< why some node has no switch
  std::string rate_error;  ///< why no parts carry some link

 private:
  struct Switch {
    const Part* part = nullptr;
    Count free_ports = 0;
  };
  struct Lanes {
    Count in_port;
    Count free;  // in the last port
  };

  [[nodiscard]] size_t place(Node node, size_t rate) const { return node * rates_.size() + rate; }
  [[nodiscard]] Count ports_for(const Part& part, const std::vector<Count>& links) const;
  void tell_of_needs(const std::vector<Count>& links, bool is_met);

  const Catalogue* catalogue_;
  std::span<const LinkRate> rates_;
  Count spare_ports_;
  std::vector<Switch> switches_;
  std::vector<Lanes> lanes_;
  std::map<std::vector<Count>, Node> first_alike_;
};

}  // namespace topofront
