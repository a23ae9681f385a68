// Nautilus has no symmetry, but each node's links to later groups form one run of groups, and they
// all land on node i mod a. Take u = (i, s) with run R, and a path through group j to a group k > i:
//   j < i      j = s (mod a), and k follows i in the same run of group j. All such paths end on
//              node s, in the groups from i + 1 up to some furthest one.
//   i < j < k  j is in R, and k is in the run of node (j, i mod a). The path ends on node j mod a.
//   k < j      j is in R, and k = i (mod a). The path ends on the node of k whose run holds j.
// A path gains nothing if k is in R, or if it ends on node i mod a.
#include "families/groups/nautilus_overlaps.hpp"

#include <algorithm>
#include <cstdint>

#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

constexpr Count kMaxNautilusGroups = 200'000;

using Index = std::int32_t;

class NautilusCount {
 public:
  explicit NautilusCount(const GlobalWiring& wiring)
      : a_(static_cast<Index>(wiring.a)),
        g_(static_cast<Index>(wiring.g)),
        cuts_(wiring.g * (wiring.a + 1)),
        furthest_(wiring.a * wiring.g),
        landed_(g_) {
    for (Index s = 0; s < a_; s += 2) node_at_.push_back(s);
    for (Index s = a_ - 1 - a_ % 2; s > 0; s -= 2) node_at_.push_back(s);
    for (Index j = 0; j < g_; ++j) {
      Index* const cut = cuts(j);
      Index* const furthest = &furthest_[Count{j % a_} * g_];
      cut[0] = j + 1;
      for (Index place = 0; place < a_; ++place) {
        const Index end = cut[place + 1] =
            cut[place] + static_cast<Index>(nautilus_run(wiring, j, node_at_[place]).length);
        for (Index i = cut[place]; i < end; ++i) furthest[i] = std::max(furthest[i], end);
      }
    }
  }

  Count unordered_pairs() {
    Count gain = 0;
    for (Index landing_place = 0; landing_place < a_; ++landing_place) {
      const Index landing = node_at_[landing_place];
      for (Index j = 0; j < g_; ++j) landed_[j] = {cuts(j)[landing_place], cuts(j)[landing_place + 1]};
      for (Index i = landing; i < g_; i += a_) {
        for (Index place = 0; place < a_; ++place)
          gain += through_earlier(i, place) + through_middle(i, place);
        for (Index k = i + a_; k < g_; k += a_) gain += through_later(i, k);
      }
    }
    return gain;
  }

 private:
  /// The runs of a group lie end to end: that at a place goes from cuts[place] up to cuts[place + 1].
  Index* cuts(Index group) { return &cuts_[Count{group} * (a_ + 1)]; }
  /// Paths through earlier groups take (i, s) to node s of the groups below this.
  [[nodiscard]] Index furthest(Index i, Index s) const { return furthest_[Count{s} * g_ + i]; }

  Count through_earlier(Index i, Index place) {
    const Index end = furthest(i, node_at_[place]);
    if (node_at_[place] == i % a_ || end == 0) return 0;
    return end - (i + 1) - std::max(0, std::min(end, cuts(i)[place + 1]) - cuts(i)[place]);
  }

  /// Runs that end on one node come from groups a apart, and rise with the group.
  Count through_middle(Index i, Index place) {
    const Index s = node_at_[place];
    const Index first = cuts(i)[place];
    const Index end = cuts(i)[place + 1];
    const Index landing = i % a_;
    const Index known = furthest(i, s);
    Count gain = 0;
    for (Index j = first, node = first % a_; j < end; ++j, node = node + 1 == a_ ? 0 : node + 1) {
      Index from = std::max({landed_[j].first, end, node == s ? known : 0});
      if (j - a_ >= first) from = std::max(from, landed_[j - a_].second);
      gain += node == landing ? 0 : std::max(0, landed_[j].second - from);
    }
    return gain;
  }

  /// Merges the runs of groups i and k: each two that share a group join their nodes.
  Count through_later(Index i, Index k) {
    const Index* const ours = cuts(i);
    const Index* const theirs = cuts(k);
    const Index landing = i % a_;
    Count gain = 0;
    auto x = static_cast<Index>(std::upper_bound(ours, ours + a_, k) - ours);
    for (Index y = 0; x < a_ && y < a_;) {
      const bool meet = std::max(ours[x], theirs[y]) < std::min(ours[x + 1], theirs[y + 1]);
      gain += static_cast<Count>(meet) & static_cast<Count>(node_at_[y] != landing);
      if (x == y && meet && node_at_[y] != landing && k < furthest(i, node_at_[x])) --gain;
      const auto ours_ends_first = static_cast<Index>(ours[x + 1] <= theirs[y + 1]);
      x += ours_ends_first;
      y += 1 - ours_ends_first;
    }
    return gain;
  }

  Index a_;
  Index g_;
  std::vector<Index> node_at_;  // even nodes rising, then odd nodes falling
  std::vector<Index> cuts_;
  std::vector<Index> furthest_;
  std::vector<std::pair<Index, Index>> landed_;  // each group's run from the node that links land on
};

}  // namespace

Wide nautilus_gain(const GlobalWiring& wiring, const Reserve& reserve) {
  if (wiring.g - 1 > kMaxNautilusGroups) {
    throw InputError(
        "nautilus distances are past the limit of a * h = 200,000; use another arrangement, or lower the max "
        "on nodes");
  }
  reserve((wiring.a + 2) * wiring.g * 8);
  return Wide{NautilusCount(wiring).unordered_pairs()} * 2;
}

}  // namespace topofront
