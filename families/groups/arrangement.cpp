#include "families/groups/arrangement.hpp"

#include <algorithm>

namespace topofront {
namespace {

struct Port {
  Count group;
  Count index;
};

/// Where port k of group i leads, of the g - 1 ports that make one link to every other group.
Port far_port(Arrangement arrangement, Count g, Count i, Count k) {
  if (arrangement == Arrangement::absolute) return k < i ? Port{k, i - 1} : Port{k + 1, i};
  if (arrangement == Arrangement::relative) return {(i + k + 1) % g, g - 2 - k};
  return k % 2 == 0 ? Port{(i + k / 2 + 1) % g, k + 1} : Port{modulo(i - k / 2 - 1, g), k - 1};
}

/// The even or the odd nodes of a nautilus group, which take later groups in turn. Links from
/// earlier groups leave the first `fuller` of them one port fewer than the rest.
struct Turns {
  Count ports;
  Count fuller;

  Turns(const GlobalWiring& wiring, Count i, Count parity)
      : ports(wiring.h() - i / wiring.a), fuller((i % wiring.a + 1 - parity) / 2) {}
  [[nodiscard]] Count taken_before(Count turn) const { return turn * ports - std::min(turn, fuller); }
  [[nodiscard]] Count turn_of(Count place) const {
    return place < taken_before(fuller) ? place / (ports - 1) : (place + fuller) / ports;
  }
};

/// The node of group i that holds the link to a later group j.
Count nautilus_owner(const GlobalWiring& wiring, Count i, Count j) {
  const Turns even(wiring, i, 0);
  if (j - i - 1 < even.taken_before((wiring.a + 1) / 2)) return 2 * even.turn_of(j - i - 1);
  return 2 * Turns(wiring, i, 1).turn_of(wiring.g - 1 - j) + 1;
}

}  // namespace

std::array<Run, 3> helix_runs(const GlobalWiring& wiring, Count s) {
  const Count m = wiring.h() / 2;
  const Count before = modulo(s - 1, wiring.a);
  return {Run{s * m + 1, m, (s + 1) % wiring.a}, Run{-(before + 1) * m, m, before},
          Run{wiring.a * m + s + 1, wiring.h() % 2, wiring.a - 1 - s}};
}

Run nautilus_run(const GlobalWiring& wiring, Count i, Count s) {
  const Turns turns(wiring, i, s % 2);
  const Count from = turns.taken_before(s / 2);
  const Count to = turns.taken_before(s / 2 + 1);
  return {s % 2 == 0 ? i + 1 + from : wiring.g - to, to - from, i % wiring.a};
}

void GlobalWiring::links(Count node, int link_class, std::vector<Link>& out) const {
  const Count i = node / a;
  const Count s = node % a;
  const auto add_run = [&](const Run& run, Count from_group) {
    for (Count x = 0; x < run.length; ++x)
      out.push_back({modulo(from_group + run.first_group + x, g) * a + run.node, link_class});
  };
  if (arrangement == Arrangement::helix) {
    for (const Run& run : helix_runs(*this, s)) add_run(run, i);
  } else if (arrangement == Arrangement::nautilus) {
    for (Count j = s; j < i; j += a) out.push_back({j * a + nautilus_owner(*this, j, i), link_class});
    add_run(nautilus_run(*this, i, s), 0);
  } else {
    // End c(g - 1) + k is copy c of port k, and end e is on node floor(e a / ends).
    const Count all = ends();
    for (Count end = ceil_div(s * all, a); end * a < (s + 1) * all; ++end) {
      const Count k = end % (g - 1);
      const Port far = far_port(arrangement, g, i, k);
      out.push_back({far.group * a + (end - k + far.index) * a / all, link_class});
    }
  }
}

}  // namespace topofront
