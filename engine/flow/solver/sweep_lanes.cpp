#include "engine/flow/solver/sweep_lanes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/base/vector_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/flow/solver/sweep_lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topofront {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Reals = hn::CappedTag<double, 8>;
using RealPart = hn::Vec<Reals>;
constexpr size_t kRealWidth = hn::MaxLanes(Reals());
constexpr size_t kRealParts = kFlowLanes / kRealWidth;
constexpr double kWhole = 0x1p52;

#define TOPOFRONT_EACH(i, count) _Pragma("GCC unroll 16") for (size_t i = 0; (i) < (count); ++(i))

HWY_INLINE RealPart part_of(const FlowRow& row, size_t i) {
  return hn::Load(Reals(), &row.of[i * kRealWidth]);
}
HWY_INLINE void set_part(FlowRow& row, size_t i, RealPart part) {
  hn::Store(part, Reals(), &row.of[i * kRealWidth]);
}

/// Adds the upper half of the lanes to the lower, until four are left.
template <size_t kParts>
HWY_INLINE void fold_to_four(RealPart* parts, double* four) {
  if constexpr (kParts * kRealWidth == 4) {
    TOPOFRONT_EACH(i, kParts) hn::Store(parts[i], Reals(), four + i * kRealWidth);
  } else if constexpr (kParts > 1) {
    TOPOFRONT_EACH(i, kParts / 2) parts[i] = parts[i] + parts[i + kParts / 2];
    fold_to_four<kParts / 2>(parts, four);
  } else {
#if HWY_MAX_BYTES >= 64
    const hn::Half<Reals> half;
    hn::Store(hn::LowerHalf(half, parts[0]) + hn::UpperHalf(half, parts[0]), half, four);
#endif
  }
}

/// Adds traffic to a run of loads. The last two steps of each sum over the lanes wait until they can be taken
/// for many bundles at once.
class LoadTally {
 public:
  static constexpr size_t kRun = 64;

  /// `fours` has room for a run. As a member, it would keep the others out of registers.
  HWY_INLINE LoadTally(Count* loads, double* fours) : loads_(loads), fours_(fours) {}

  HWY_INLINE void add(RealPart* traffic) {
    fold_to_four<kRealParts>(traffic, fours_ + 4 * waiting_);
    if (++waiting_ == kRun) flush();
  }

  HWY_INLINE void flush() {
    // Below 2^52, adding that leaves the nearest whole number in the lowest bits.
    Count* HWY_RESTRICT const loads = loads_;
    for (size_t i = 0, count = waiting_; i < count; ++i) {
      const double* const four = fours_ + 4 * i;
      loads[i] += std::bit_cast<Count>((four[0] + four[2]) + (four[1] + four[3]) + kWhole) -
                  std::bit_cast<Count>(kWhole);
    }
    loads_ += std::exchange(waiting_, 0);
  }

 private:
  Count* loads_;
  double* fours_;
  size_t waiting_ = 0;
};

/// The node at a place in the order, and its bundles to the nodes before it.
struct Passed {
  Node node;
  Count begin;
  Count end;

  HWY_INLINE Passed(const FlowNetwork& network, bool rises, Node place)
      : node(rises ? place : network.nodes() - 1 - place),
        begin(rises ? network.first[node] : network.middle[node]),
        end(rises ? network.middle[node] : network.first[node + 1]) {}
};

/// The weight of a bundle in some lanes, for walks that go from one node to another.
template <bool kGauged>
HWY_INLINE RealPart weight_of(const WalkWeights& weights, Count bundle, Node from, Node to, size_t i) {
  const RealPart factor = hn::Set(Reals(), weights.factors[bundle]);
  if constexpr (!kGauged) return factor;
  // The lowest bits of 2^52 + k are k, and shifting them into the exponent gives 2^(k - 1023), or 0 for k =
  // 0.
  const RealPart rise = part_of(weights.gauge[to], i) - part_of(weights.gauge[from], i);
  const RealPart power =
      hn::Max(rise + hn::Set(Reals(), kWhole + 1023 - weights.halvings[bundle]), hn::Set(Reals(), kWhole));
  return factor * hn::BitCast(Reals(), hn::ShiftLeft<52>(hn::BitCast(hn::RebindToUnsigned<Reals>(), power)));
}

template <bool kGauged>
void extend(const Sweep& sweep, const WalkWeights weights, const std::uint8_t* starts, const WalkSums& sums,
            FlowRow* all) {
  const Node* const target = sweep.network.target.data();
  std::fill_n(sums.now, sweep.skipped, FlowRow{});
  std::fill_n(all, sweep.skipped, FlowRow{});
  for (Node place = sweep.skipped, nodes = sweep.network.nodes(); place < nodes; ++place) {
    const auto [node, begin, end] = Passed(sweep.network, sweep.rises, place);
    RealPart sum[kRealParts];
    TOPOFRONT_EACH(i, kRealParts) sum[i] = hn::Zero(Reals());
    for (Count bundle = begin; bundle < end; ++bundle) {
      const Node other = target[bundle];
      TOPOFRONT_EACH(i, kRealParts)
      sum[i] = sum[i] + weight_of<kGauged>(weights, bundle, other, node, i) * part_of(all[other], i);
    }
    if (starts != nullptr && starts[node] < kFlowLanes) {
      FlowRow start{};
      start.of[starts[node]] = 1;
      TOPOFRONT_EACH(i, kRealParts) sum[i] = sum[i] + part_of(start, i);
    }
    TOPOFRONT_EACH(i, kRealParts) {
      set_part(sums.now[node], i, sum[i]);
      set_part(all[node], i, sum[i] + part_of(sums.before[node], i));
    }
  }
}

template <bool kGauged>
void pull(const Sweep& sweep, const WalkWeights weights, const WalkSums& sums, const WalkPulls& pulls,
          Count* loads) {
  const Node* const target = sweep.network.target.data();
  FlowRow* const all = pulls.all;
  alignas(64) double fours[4 * LoadTally::kRun];
  LoadTally tally(loads, fours);
  for (Node place = 0, nodes = sweep.network.nodes() - sweep.skipped; place < nodes; ++place) {
    const auto [node, begin, end] = Passed(sweep.network, !sweep.rises, place);
    RealPart own[kRealParts];
    RealPart sum[kRealParts];
    TOPOFRONT_EACH(i, kRealParts) {
      own[i] = part_of(sums.now[node], i) + part_of(sums.before[node], i);
      sum[i] = hn::Zero(Reals());
    }
    for (Count bundle = begin; bundle < end; ++bundle) {
      const Node other = target[bundle];
      RealPart traffic[kRealParts];
      TOPOFRONT_EACH(i, kRealParts) {
        const RealPart further = weight_of<kGauged>(weights, bundle, node, other, i) * part_of(all[other], i);
        sum[i] = sum[i] + further;
        traffic[i] = own[i] * further;
      }
      tally.add(traffic);
    }
    TOPOFRONT_EACH(i, kRealParts) {
      const RealPart both = sum[i] + part_of(pulls.later[node], i);
      set_part(all[node], i, both);
      set_part(pulls.later[node], i, pulls.is_last ? both : sum[i]);
    }
  }
  tally.flush();
}

void extend_rows(const Sweep& sweep, const WalkWeights& weights, const std::uint8_t* starts,
                 const WalkSums& sums, FlowRow* all) {
  (weights.gauge != nullptr ? extend<true> : extend<false>)(sweep, weights, starts, sums, all);
}

void pull_rows(const Sweep& sweep, const WalkWeights& weights, const WalkSums& sums, const WalkPulls& pulls,
               Count* loads) {
  (weights.gauge != nullptr ? pull<true> : pull<false>)(sweep, weights, sums, pulls, loads);
}

bool shorten_rows(const Sweep& sweep, const Length* lengths, LengthRow* distances) {
  const hn::CappedTag<Length, kFlowLanes> tag;
  constexpr size_t kWidth = hn::MaxLanes(decltype(tag)());
  constexpr size_t kParts = kFlowLanes / kWidth;
  const Node* const target = sweep.network.target.data();
  auto changed = hn::Zero(tag);
  for (Node place = sweep.skipped, nodes = sweep.network.nodes(); place < nodes; ++place) {
    const auto [node, begin, end] = Passed(sweep.network, sweep.rises, place);
    Length* const own = distances[node].of.data();
    hn::Vec<decltype(tag)> least[kParts];
    TOPOFRONT_EACH(i, kParts) least[i] = hn::Load(tag, own + i * kWidth);
    for (Count bundle = begin; bundle < end; ++bundle) {
      const auto length = hn::Set(tag, lengths[bundle]);
      TOPOFRONT_EACH(i, kParts)
      least[i] = hn::Min(least[i], length + hn::Load(tag, &distances[target[bundle]].of[i * kWidth]));
    }
    TOPOFRONT_EACH(i, kParts) {
      changed = hn::Or(changed, hn::Xor(least[i], hn::Load(tag, own + i * kWidth)));
      hn::Store(least[i], tag, own + i * kWidth);
    }
  }
  return !hn::AllTrue(tag, changed == hn::Zero(tag));
}

#undef TOPOFRONT_EACH

}  // namespace HWY_NAMESPACE
}  // namespace topofront
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topofront {

HWY_EXPORT(extend_rows);
HWY_EXPORT(pull_rows);
HWY_EXPORT(shorten_rows);

void extend_walks(const Sweep& sweep, const WalkWeights& weights, const std::uint8_t* starts,
                  const WalkSums& sums, FlowRow* all) {
  HWY_DYNAMIC_DISPATCH(extend_rows)(sweep, weights, starts, sums, all);
}

void pull_traffic(const Sweep& sweep, const WalkWeights& weights, const WalkSums& sums,
                  const WalkPulls& pulls, Count* loads) {
  HWY_DYNAMIC_DISPATCH(pull_rows)(sweep, weights, sums, pulls, loads);
}

bool shorten_distances(const Sweep& sweep, const Length* lengths, LengthRow* distances) {
  return HWY_DYNAMIC_DISPATCH(shorten_rows)(sweep, lengths, distances);
}

}  // namespace topofront
#endif
