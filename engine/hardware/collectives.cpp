#include "engine/hardware/collectives.hpp"

#include <algorithm>

namespace topofront {

std::optional<Rational> Collectives::alltoall(const Rational& throughput) const {
  const Rational near = std::min<Rational>(hardware.domain(), endpoints) - 1;
  const Rational far = endpoints - 1 - near;
  std::optional<Rational> rate;
  if (far > 0) rate = throughput * *hardware.endpoint_gbps * (endpoints - 1) / far;
  // What is bound for another rail first crosses the domain.
  const Rational through_domain = near + far * Rational(rails - 1, rails);
  if (!hardware.domain_gbps || through_domain == 0) return rate;
  const Rational by_domain = *hardware.domain_gbps * (endpoints - 1) / through_domain;
  return std::min(rate.value_or(by_domain), by_domain);
}

Rational Collectives::ring_share(const Rational& guarantee, const EndpointOrder& order, Count count) const {
  const Count step = hardware.domain() / rails;  // from one member of a ring to the next, in indices
  Rational share = 1;
  const auto look_at = [&](Count host) {
    const Count filled = order.filled(host, count);
    const Count stride = order.stride(host);
    const Count leaving = step % stride == 0 ? std::min(filled, step / stride) : filled;
    if (leaving > 0) share = std::min(share, guarantee * Rational(filled, leaving));
  };
  // Equal hosts differ only in the last block, and there the last has the least.
  const Count hosts = order.hosts_filled(count);
  for (Count host = 0; host < (order.has_equal_hosts() ? 1 : hosts); ++host) look_at(host);
  look_at(hosts - 1);
  return share;
}

Rational Collectives::most_ring_share(const Rational& guarantee, Count p) const {
  const Count rings = std::min(p, ceil_div(hardware.domain() / rails, hardware.block(rails)));
  return std::min<Rational>(1, guarantee * Rational(p, rings));
}

std::optional<Rational> Collectives::allreduce(const Rational& share) const {
  const Rational members = std::min<Rational>(hardware.domain(), endpoints);
  const Rational whole_domains = endpoints / members;
  const Rational domains =
      whole_domains.is_integer() || whole_domains > kMaxNodes ? whole_domains : whole_domains.ceil();
  if (uses_fabric() && share == 0) return 0;
  // For one unit of data, which a ring of n passes on 2(n - 1)/n times.
  Rational time = hardware.domain_gbps ? (members - 1) / members / *hardware.domain_gbps : 0;
  if (uses_fabric()) time = time + (domains - 1) / domains / members / (share * *hardware.endpoint_gbps);
  return time == 0 ? std::nullopt : std::optional((endpoints - 1) / endpoints / time);
}

}  // namespace topofront
