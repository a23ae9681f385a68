// Where each endpoint is plugged in. Endpoints are numbered server by server, and endpoint e lies in rail
// e mod R, as its index e / R. In a rail the indices fill the hosts in order or, with blocks of several
// hosts, go round the hosts of each block in turn.
#pragma once

#include <span>
#include <vector>

#include "engine/plugin/integer.hpp"

namespace topofront {

class EndpointOrder {
 public:
  struct Socket {
    Count host;
    Count slot;
  };

  /// `attached` has the endpoints of each host, or is empty if each has p. Such hosts form no blocks.
  EndpointOrder(Count hosts, Count p, std::span<const Count> attached, Count rails, Count block);

  [[nodiscard]] Count hosts() const { return hosts_; }
  [[nodiscard]] Count rails() const { return rails_; }
  [[nodiscard]] Count block() const { return block_; }
  [[nodiscard]] bool has_equal_hosts() const { return first_.empty(); }
  /// In one rail; capped.
  [[nodiscard]] Count size() const { return first_.empty() ? mul_capped(hosts_, p_) : first_.back(); }
  /// Of any node.
  [[nodiscard]] Count slots(Count node) const {
    if (node >= hosts_) return 0;
    return first_.empty() ? p_ : first_[node + 1] - first_[node];
  }

  [[nodiscard]] Count index(const Socket& socket) const;
  [[nodiscard]] Count endpoint(Count rail, const Socket& socket) const {
    return index(socket) * rails_ + rail;
  }
  [[nodiscard]] Socket socket(Count index) const;
  /// From one slot of the host to the next, in indices.
  [[nodiscard]] Count stride(Count host) const { return std::min(block_, hosts_ - host / block_ * block_); }
  /// The index in the middle of the host's block.
  [[nodiscard]] Count middle(Count host) const;

  /// How many of a rail's first `count` endpoints the host has.
  [[nodiscard]] Count filled(Count host, Count count) const;
  /// The hosts that have some of them. They are the first.
  [[nodiscard]] Count hosts_filled(Count count) const;

 private:
  Count hosts_;
  Count p_;
  Count rails_;
  Count block_;
  std::vector<Count> first_;  // the first index of each host, and then the size, if hosts differ
};

}  // namespace topofront
