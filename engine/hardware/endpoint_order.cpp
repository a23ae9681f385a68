#include "engine/hardware/endpoint_order.hpp"

#include <algorithm>
#include <numeric>

namespace topofront {

EndpointOrder::EndpointOrder(Count hosts, Count p, std::span<const Count> attached, Count rails, Count block)
    : hosts_(hosts), p_(p), rails_(rails), block_(attached.empty() ? block : 1) {
  if (attached.empty()) return;
  first_.resize(attached.size() + 1);
  std::partial_sum(attached.begin(), attached.end(), first_.begin() + 1);
}

Count EndpointOrder::index(const Socket& socket) const {
  if (!first_.empty()) return first_[socket.host] + socket.slot;
  const Count place = socket.host % block_;
  return add_capped(mul_capped(socket.host - place, p_), socket.slot * stride(socket.host) + place);
}

EndpointOrder::Socket EndpointOrder::socket(Count index) const {
  if (!first_.empty()) {
    const Count host = std::ranges::upper_bound(first_, index) - first_.begin() - 1;
    return {host, index - first_[host]};
  }
  const Count first_host = index / p_ / block_ * block_;
  const Count rest = index - first_host * p_;
  return {first_host + rest % stride(first_host), rest / stride(first_host)};
}

Count EndpointOrder::middle(Count host) const {
  return index({host - host % block_, 0}) + (slots(host) * stride(host) - 1) / 2;
}

Count EndpointOrder::filled(Count host, Count count) const {
  return std::min(slots(host), ceil_div(std::max<Count>(0, count - index({host, 0})), stride(host)));
}

Count EndpointOrder::hosts_filled(Count count) const {
  if (count == 0) return 0;
  const auto [host, slot] = socket(count - 1);
  return slot == 0 ? host + 1 : host - host % block_ + stride(host);
}

}  // namespace topofront
