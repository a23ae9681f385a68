#include "families/groups/arrangement.hpp"

#include <algorithm>

#include "engine/plugin/space.hpp"

namespace topofront {
namespace {

struct Port {
  Count group;
  Count index;
};

/// Where port k of group i leads, of the g - 1 ports that make one link to every other group.
Port far_port(Arrangement arrangement, Count g, Count i, Count k) {
  if (arrangement == Arrangement::absolute) return k < i ? Port{k, i - 1} : Port{k + 1, i};
  if (arrangement == Arrangement::relative) return {i + k + 1 - (i + k + 1 < g ? 0 : g), g - 2 - k};
  return k % 2 == 0 ? Port{(i + k / 2 + 1) % g, k + 1} : Port{modulo(i - k / 2 - 1, g), k - 1};
}

/// End c(g - 1) + k is copy c of port k, and end e is on node floor(e a / ends). This is that node's first.
Count first_end(const GlobalWiring& wiring, Count node) { return ceil_div(node * wiring.ends(), wiring.a); }
Count node_of_end(const GlobalWiring& wiring, Count end) { return end * wiring.a / wiring.ends(); }

/// Of node s of group i. Its ends come in runs that lead to one node of each of some groups in a row, which
/// spares the divisions.
void add_port_links(const GlobalWiring& wiring, Count i, Count s, int link_class, std::vector<Link>& out) {
  const auto [a, g, t, arrangement] = wiring;
  Count end = first_end(wiring, s);
  const Count last = first_end(wiring, s + 1);
  size_t done = out.size();
  out.resize(done + (last - end));
  Count far_node = 0;
  Interval far_ends{0, -1};  // of that node
  for (Count k = end % (g - 1); end < last;) {
    const Port far = far_port(arrangement, g, i, k);
    const Count far_end = end - k + far.index;
    if (!far_ends.holds(far_end)) {
      far_node = node_of_end(wiring, far_end);
      far_ends = {first_end(wiring, far_node), first_end(wiring, far_node + 1) - 1};
    }
    // As the ends rise, their far ends stay under absolute, and fall under relative.
    Count length = 1;
    if (arrangement == Arrangement::absolute) length = (k < i ? i : g - 1) - k;
    if (arrangement == Arrangement::relative)
      length = std::min({g - 1 - k, g - far.group, far_end - far_ends.min + 1});
    length = std::min(length, last - end);
    for (Count x = 0; x < length; ++x) out[done++] = {(far.group + x) * a + far_node, link_class};
    end += length;
    k = k + length < g - 1 ? k + length : 0;
  }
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

Runs helix_runs(const GlobalWiring& wiring, Count s) {
  const Count m = wiring.h() / 2;
  const Count before = modulo(s - 1, wiring.a);
  return {Run{s * m + 1, m, (s + 1) % wiring.a}, Run{-(before + 1) * m, m, before},
          Run{wiring.a * m + s + 1, wiring.h() % 2, wiring.a - 1 - s}};
}

Runs relative_runs(const GlobalWiring& wiring, Count s) {
  const Count length = wiring.g - 1;
  const Count last = first_end(wiring, s + 1);
  Runs runs{};
  Run* run = runs.data();
  for (Count end = first_end(wiring, s); end < last; end += run++->length) {
    // As the ends rise within a copy, their far ends fall.
    const Count k = end % length;
    const Count far = end - k + (length - 1 - k);
    const Count node = node_of_end(wiring, far);
    *run = {k + 1, std::min({last - end, length - k, far - first_end(wiring, node) + 1}), node};
  }
  return runs;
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
    add_port_links(*this, i, s, link_class, out);
  }
}

}  // namespace topofront
