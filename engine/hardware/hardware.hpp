// What the endpoints are, and how many of them are installed.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/copies.hpp"
#include "engine/plugin/rational.hpp"

namespace topofront {

/// What is not set leaves every result as it is without any hardware.
struct Hardware {
  std::optional<Rational> endpoint_gbps;
  std::optional<Count> server_endpoints;
  std::optional<Count> domain_endpoints;
  std::optional<Rational> domain_gbps;
  bool rail_optimized = false;
  Count spare_ports = 0;
  std::optional<Count> populate;
  std::optional<Count> first_populate;  ///< a search holds its floors at this size too

  [[nodiscard]] Count server() const { return server_endpoints.value_or(1); }
  [[nodiscard]] Count domain() const { return domain_endpoints.value_or(server()); }
  /// The hosts of one copy over which a server's endpoints are dealt out.
  [[nodiscard]] Count block(Count rails) const {
    return rail_optimized && server() % rails == 0 ? server() / rails : 1;
  }
  /// Whether servers fill the racks, rather than each switch with its own endpoints.
  [[nodiscard]] bool racks_servers(const Copies& copies) const {
    return server_endpoints || domain_endpoints || copies.count() > 1;
  }
};

/// Throws InputError if the settings contradict each other, or a server fits no rack.
void check_hardware(const Hardware& hardware, Count rack_endpoints);

/// What is allowed, but could not be ordered as it is, each with its fix.
std::vector<std::string> hardware_doubts(const Hardware& hardware, Count endpoints, Count rack_endpoints);

/// Why so many rails cannot be used, with the fix; empty if they can.
std::string rails_objection(const Hardware& hardware, Count rails);

/// Throws InputError unless so many endpoints are whole servers. `name` is the setting that gave them.
void require_whole_servers(const Hardware& hardware, Count endpoints, std::string_view name);

}  // namespace topofront
