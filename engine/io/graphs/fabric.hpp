// Devices and cables, as a dump or a cabling sheet lists them.
#pragma once

#include <deque>

#include "engine/io/graphs/graph_assembly.hpp"

namespace topofront {

inline constexpr Count kMaxSpeeds = 250;

struct Fabric {
  enum class Role : std::uint8_t { is_switch, server, other };

  struct Device {
    Role role = Role::is_switch;
    bool is_declared = false;
    bool can_host = true;     ///< where there are no servers
    std::string name;         ///< for people; empty if that is its id
    std::string adapter;      ///< of a server, where the file lists each adapter as a device
    std::string description;  ///< from which those two were taken
  };

  /// Port 0 and speed 0 are unknown.
  struct End {
    Node device;
    Node port = 0;

    [[nodiscard]] std::uint64_t key() const { return std::uint64_t{device} << 32U | port; }
    bool operator==(const End&) const = default;
  };

  struct Cable {
    End near;
    End far;
    Node speed = 0;
    Count line = 0;
    bool has_id = false;  ///< which no other has
  };

  explicit Fabric(std::string file_name);
  /// Of a graph whose nodes are all switches.
  Fabric(std::string file_name, const StoredGraph& graph);

  /// Adds it if it is new.
  Node device(std::string_view id);
  /// Switches are numbered in the order of these calls, and then in that of their first mention.
  Device& declare(Node device, Role role);
  End end(Node device, std::string_view port) { return {device, ports.number(port)}; }
  /// Throws InputError unless it is from 1 Mb/s to 100 Tb/s.
  Node speed(std::string_view name, const Rational& gbps);
  /// The slower of two, if both are known.
  [[nodiscard]] Node slower(Node one, Node other) const;
  /// Declares the switches in the order of their ids, if all are numbers.
  void order_by_number();

  [[nodiscard]] std::string_view name_of(Node device) const {
    return devices[device].name.empty() ? ids[device] : devices[device].name;
  }
  /// "leaf1 port 33".
  [[nodiscard]] std::string name_of(const End& end) const;

  std::string file;
  NodeNames ids;
  std::deque<Device> devices;
  std::vector<Node> declared;
  NodeNames ports;
  NodeNames speed_names;
  std::vector<Rational> rates;  ///< of each speed
  std::vector<Cable> cables;
  Reversed reversed = Reversed::same_link;  ///< for the cables that lack a port
  bool numbers_are_names = false;           ///< as where devices go by their asset numbers
  std::vector<std::string> notes;
};

}  // namespace topofront
