#include "engine/distances/reach_rows.hpp"

#include "engine/base/vector_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/distances/reach_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topofront {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::uint64_t, kRowWords>;
constexpr size_t kLanes = hn::MaxLanes(Tag());
constexpr size_t kParts = kRowWords / kLanes;

/// A row in registers.
struct Bits {
  hn::Vec<Tag> parts[kParts];

  HWY_INLINE explicit Bits(const Reach& row) {
    for (size_t i = 0; i < kParts; ++i) parts[i] = hn::Load(Tag(), &row.words[i * kLanes]);
  }
  HWY_INLINE void add(const Bits& other) {
    for (size_t i = 0; i < kParts; ++i) parts[i] = hn::Or(parts[i], other.parts[i]);
  }
  HWY_INLINE void store(Reach& row) const {
    for (size_t i = 0; i < kParts; ++i) hn::Store(parts[i], Tag(), &row.words[i * kLanes]);
  }
  [[nodiscard]] HWY_INLINE bool is_full() const {
    auto all = parts[0];
    for (size_t i = 1; i < kParts; ++i) all = hn::And(all, parts[i]);
    return hn::AllTrue(Tag(), hn::Eq(all, hn::Set(Tag(), ~std::uint64_t{0})));
  }
};

HWY_INLINE Bits gather(const Reach* HWY_RESTRICT now, Node node, const Node* next, const Node* end) {
  Bits bits(now[node]);
  const auto add_two = [&]() HWY_ATTR {
    Bits pair(now[next[0]]);
    pair.add(Bits(now[next[1]]));
    bits.add(pair);
    next += 2;
  };
  // At the last level a few neighbours usually fill the row. One test there is easy to predict.
  if (end - next >= 8) {
    add_two();
    add_two();
    if (bits.is_full()) return bits;
  }
  while (end - next >= 2) add_two();
  if (next != end) bits.add(Bits(now[*next]));
  return bits;
}

template <RowUpdate kKind>
HWY_INLINE Updated update_as(const Graph& graph, const Reach* HWY_RESTRICT now, Reach* HWY_RESTRICT next,
                             NodeSet& active, Node begin, Node end) {
  const Count* const offsets = graph.offsets().data();
  const Node* const targets = graph.targets().data();
  auto gained = hn::Zero(Tag());
  auto lane_counts = hn::Zero(Tag());
  // Past the caches, rows are asked for well before they are needed.
  constexpr Count kLookAhead = 48;
  const bool looks_ahead = graph.nodes() > 50'000;
  Updated updated;
  for (Node first = begin / 64 * 64; first < end; first += 64) {
    std::uint64_t chosen = active[first / 64];
    if (first < begin) chosen &= ~std::uint64_t{0} << (begin - first);
    if (end - first < 64) chosen &= (std::uint64_t{1} << (end - first)) - 1;
    std::uint64_t full = 0;
    for (std::uint64_t left = chosen; left != 0; left &= left - 1) {
      const auto place = static_cast<Node>(hwy::Num0BitsBelowLS1Bit_Nonzero64(left));
      const Node node = first + place;
      if (kKind != RowUpdate::count && looks_ahead) {
        for (Count arc = offsets[node] + kLookAhead;
             arc < std::min(offsets[node + 1] + kLookAhead, graph.arcs()); ++arc)
          __builtin_prefetch(now + targets[arc]);
      }
      const Bits bits = kKind == RowUpdate::count
                            ? Bits(next[node])
                            : gather(now, node, targets + offsets[node], targets + offsets[node + 1]);
      if constexpr (kKind != RowUpdate::count) bits.store(next[node]);
      if constexpr (kKind == RowUpdate::pull) {
        const Bits before(now[node]);
        for (size_t i = 0; i < kParts; ++i) gained = hn::Or(gained, hn::Xor(bits.parts[i], before.parts[i]));
      } else if constexpr (kLanes >= 8) {
        lane_counts = hn::Add(lane_counts, hn::PopulationCount(bits.parts[0]));
      } else {
        for (const std::uint64_t word : next[node].words)
          updated.bits += static_cast<Count>(hwy::PopCount(word));
      }
      full |= static_cast<std::uint64_t>(bits.is_full()) << place;
    }
    active[first / 64] &= ~full;
    updated.nodes += static_cast<Count>(hwy::PopCount(chosen));
    updated.filled += static_cast<Count>(hwy::PopCount(full));
  }
  updated.bits += static_cast<Count>(hn::GetLane(hn::SumOfLanes(Tag(), lane_counts)));
  updated.changed = !hn::AllTrue(Tag(), hn::Eq(gained, hn::Zero(Tag())));
  return updated;
}

Updated update_span(RowUpdate kind, const Graph& graph, const Reach* now, Reach* next, NodeSet& active,
                    Node begin, Node end) {
  if (kind == RowUpdate::count) return update_as<RowUpdate::count>(graph, now, next, active, begin, end);
  if (kind == RowUpdate::pull) return update_as<RowUpdate::pull>(graph, now, next, active, begin, end);
  return update_as<RowUpdate::pull_count>(graph, now, next, active, begin, end);
}

Count count_rows(const Reach* now, std::span<const Node> neighbours, Count degree, Node begin, Node end) {
  Count bits = 0;
  Reach reached{};
  for (Node node = begin; node < end; ++node) {
    const Node* const row = &neighbours[node * degree];
    gather(now, node, row, row + degree).store(reached);
    for (const std::uint64_t word : reached.words) bits += static_cast<Count>(hwy::PopCount(word));
  }
  return bits;
}

void push_active(const Graph& graph, const Reach* HWY_RESTRICT now, Reach* HWY_RESTRICT next,
                 const NodeSet& active) {
  for (size_t word = 0; word < active.size(); ++word) {
    for (std::uint64_t left = active[word]; left != 0; left &= left - 1) {
      const auto node = static_cast<Node>(word * 64 + hwy::Num0BitsBelowLS1Bit_Nonzero64(left));
      const Bits bits(now[node]);
      const auto add_to = [&](Node target) HWY_ATTR {
        Bits row(next[target]);
        row.add(bits);
        row.store(next[target]);
      };
      add_to(node);
      for (const Node target : graph.neighbours(node)) add_to(target);
    }
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace topofront
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topofront {

HWY_EXPORT(update_span);
HWY_EXPORT(push_active);
HWY_EXPORT(count_rows);

Updated update_rows(RowUpdate kind, const Graph& graph, const Reach* now, Reach* next, NodeSet& active,
                    Node begin, Node end) {
  return HWY_DYNAMIC_DISPATCH(update_span)(kind, graph, now, next, active, begin, end);
}

Count count_reached(const Reach* now, std::span<const Node> neighbours, Count degree, Node begin, Node end) {
  return HWY_DYNAMIC_DISPATCH(count_rows)(now, neighbours, degree, begin, end);
}

void push_rows(const Graph& graph, const Reach* now, Reach* next, const NodeSet& active) {
  HWY_DYNAMIC_DISPATCH(push_active)(graph, now, next, active);
}

}  // namespace topofront
#endif
