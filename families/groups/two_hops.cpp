#include "families/groups/two_hops.hpp"

#include <algorithm>

#include "engine/plugin/error.hpp"
#include "families/groups/nautilus_overlaps.hpp"

namespace topofront {
namespace {

constexpr Count kMaxHelixGroup = 10'000'000;

/// A set of groups, as runs that may overlap and wrap around.
class GroupSet {
 public:
  explicit GroupSet(Count groups) : groups_(groups) {}
  void clear() { pieces_.clear(); }

  void add(Count first, Count length) {
    if (length == 0) return;
    first = modulo(first, groups_);
    pieces_.emplace_back(first, std::min(first + length, groups_));
    if (first + length > groups_) pieces_.emplace_back(0, first + length - groups_);
  }

  Count size() {
    std::sort(pieces_.begin(), pieces_.end());
    Count total = 0;
    Count covered = 0;
    for (const auto& [from, to] : pieces_) {
      total += std::max<Count>(0, to - std::max(from, covered));
      covered = std::max(covered, to);
    }
    return total;
  }

 private:
  Count groups_;
  std::vector<std::pair<Count, Count>> pieces_;
};

/// The nodes that only two global hops reach from node s of group 0. One run after another is
/// again a run, so there are at most sixteen.
template <typename RunsOf>
Count gain_by_runs(const RunsOf& runs_of, Count s, GroupSet& groups) {
  const Runs first_hops = runs_of(s);
  std::array<Run, 16> reached{};
  Run* end = reached.data();
  for (const Run& first : first_hops) {
    if (first.length == 0) continue;
    for (const Run& second : runs_of(first.node)) {
      if (second.length > 0)
        *end++ = {first.first_group + second.first_group, first.length + second.length - 1, second.node};
    }
  }
  Count gain = 0;
  for (Run* run = reached.data(); run != end;) {
    const Count node = run->node;
    groups.clear();
    groups.add(0, 1);
    for (const Run& own : first_hops) groups.add(own.first_group, own.length);
    for (const Run& back : runs_of(node)) groups.add(1 - back.first_group - back.length, back.length);
    gain -= groups.size();
    const Run* const others = std::partition(run, end, [&](const Run& other) { return other.node == node; });
    for (; run != others; ++run) groups.add(run->first_group, run->length);
    gain += groups.size();
  }
  return gain;
}

template <typename RunsOf>
Wide gain_by_runs(const GlobalWiring& wiring, const RunsOf& runs_of) {
  GroupSet groups(wiring.g);
  Wide gain = 0;
  for (Count s = 0; s < wiring.a; ++s) gain += gain_by_runs(runs_of, s, groups);
  return gain * wiring.g;  // rotating the groups is a symmetry
}

Wide helix_gain(const GlobalWiring& wiring) {
  if (wiring.a > kMaxHelixGroup)
    throw InputError(
        "helix distances are past the limit of a = 10,000,000; use absolute, relative or circulant, which "
        "have formulas");
  return gain_by_runs(wiring, [&](Count s) { return helix_runs(wiring, s); });
}

}  // namespace

std::optional<Wide> two_hop_formula(const GlobalWiring& wiring) {
  const Wide a = wiring.a;
  const Wide h = wiring.h();
  const Wide g = wiring.g;
  if (a == 1) return 0;                    // a clique
  if (h == 1) return a * g * 2 * (a - 1);  // no path has two global hops
  switch (wiring.arrangement) {
    // These two are Dholaria and Lopez's.
    case Arrangement::absolute: return a * h * (2 * a * a * h - a * h + a - h - 1);
    case Arrangement::relative: return 2 * g * (a * a * h - a - 2 * h + 2);
    case Arrangement::circulant: {
      const std::array<Wide, 3> by_residue = {0, h, h - 2};
      return g * (2 * a * a * h + a * h - 4 * a - 3 * h + 6 - a % 2 * (h - 2) - by_residue[wiring.a % 3]);
    }
    default: return {};
  }
}

std::optional<Wide> relative_two_hop_pairs(const GlobalWiring& wiring) {
  const auto [a, g, t, arrangement] = wiring;
  if (arrangement != Arrangement::relative || t > a || a > kMostCountedNodes ||
      mul_capped(a, wiring.ends()) > kMaxNodes)
    return {};
  std::vector<Runs> runs(a);
  for (Count s = 0; s < a; ++s) runs[s] = relative_runs(wiring, s);
  // Between two groups, these are the pairs that have a link's end and are not its two ends.
  const Wide mixed = Wide{g} * (g - 1) * (a * a - (a - t) * (a - t) - t);
  return mixed + gain_by_runs(wiring, [&](Count s) -> const Runs& { return runs[s]; });
}

Wide two_hop_pairs(const GlobalWiring& wiring, const Reserve& reserve) {
  if (const auto pairs = two_hop_formula(wiring)) return *pairs;
  const Wide mixed = Wide{wiring.a} * wiring.g * 2 * wiring.h() * (wiring.a - 1);
  return mixed +
         (wiring.arrangement == Arrangement::helix ? helix_gain(wiring) : nautilus_gain(wiring, reserve));
}

}  // namespace topofront
