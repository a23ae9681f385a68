#include "engine/hardware/hardware.hpp"

#include <fmt/format.h>

#include "engine/plugin/error.hpp"

namespace topofront {

void require_whole_servers(const Hardware& hardware, Count endpoints, std::string_view name) {
  const Count server = hardware.server();
  if (endpoints % server == 0) return;
  throw InputError(fmt::format("{} is {}, which is not a whole number of servers of {} endpoints; use {}",
                               name, endpoints, server, ceil_div(endpoints, server) * server));
}

void check_hardware(const Hardware& hardware, Count rack_endpoints) {
  require_whole_servers(hardware, hardware.domain(), "domain_endpoints");
  require_whole_servers(hardware, hardware.populate.value_or(0), "populate");
  require_whole_servers(hardware, hardware.first_populate.value_or(0), "first_populate");
  if (hardware.server() > rack_endpoints) {
    throw InputError(fmt::format("a server has {} endpoints, but a rack holds only {}; raise rack_endpoints",
                                 hardware.server(), rack_endpoints));
  }
  if (hardware.rail_optimized && !hardware.server_endpoints)
    throw InputError("rail_optimized deals out the endpoints of each server; give server_endpoints too");
  if (hardware.first_populate && hardware.first_populate > hardware.populate) {
    throw InputError(hardware.populate ? "first_populate is above populate; swap them"
                                       : "first_populate is the size before populate; give populate too");
  }
}

std::vector<std::string> hardware_doubts(const Hardware& hardware, Count endpoints, Count rack_endpoints) {
  std::vector<std::string> doubts;
  const Count domain = hardware.domain();
  const bool splits_server = endpoints % hardware.server() != 0;
  if (const Count unit = splits_server ? hardware.server() : domain;
      endpoints % unit != 0 && endpoints > unit)
    doubts.push_back(
        fmt::format("{} endpoints are not whole {} of {}; set populate = {} to leave out the rest", endpoints,
                    splits_server ? "servers" : "domains", unit, endpoints / unit * unit));
  if (domain > hardware.server() && rack_endpoints % domain != 0 && domain % rack_endpoints != 0)
    doubts.push_back(fmt::format(
        "domains of {0} endpoints straddle racks of {1}; set rack_endpoints = {0} if each is one rack",
        domain, rack_endpoints));
  return doubts;
}

std::string rails_objection(const Hardware& hardware, Count rails) {
  if (hardware.domain() % rails != 0) {
    if (hardware.domain() == 1)
      return fmt::format(
          "rails reach each other only through a server or a domain, and none is given; set server_endpoints "
          "or "
          "domain_endpoints to a multiple of {}",
          rails);
    return fmt::format(
        "{} rails do not divide the domain of {} endpoints; use a divisor, or change domain_endpoints", rails,
        hardware.domain());
  }
  for (const std::optional<Count>& size : {hardware.populate, hardware.first_populate}) {
    if (size.value_or(0) % rails != 0)
      return fmt::format("{} endpoints do not fill {} rails evenly; populate {} instead", *size, rails,
                         ceil_div(*size, hardware.domain()) * hardware.domain());
  }
  return "";
}

}  // namespace topofront
