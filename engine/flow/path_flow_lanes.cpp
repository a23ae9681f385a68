#include "engine/flow/path_flow_lanes.hpp"

#include "engine/base/vector_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/flow/path_flow_lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topofront {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Doubles, up to four at a time.
struct Ops {
  using Tag = hn::CappedTag<double, 4>;
  using Part = hn::Vec<Tag>;
  static constexpr size_t kWidth = hn::MaxLanes(Tag());

  static HWY_INLINE Part all(double x) { return hn::Set(Tag(), x); }
  static HWY_INLINE Part load(const double* from) { return hn::Load(Tag(), from); }
  static HWY_INLINE void store(Part part, double* to) { hn::StoreU(part, Tag(), to); }
  static HWY_INLINE Part choose(unsigned lanes, Part yes, Part no) {
    const std::uint8_t bits[8] = {static_cast<std::uint8_t>(lanes % (1U << kWidth))};
    return hn::IfThenElse(hn::LoadMaskBits(Tag(), bits), yes, no);
  }
};

#define TOPOFRONT_EACH_PART(i) \
  _Pragma("GCC unroll 16") for (size_t i = 0; (i) < kFlowLanes / Ops::kWidth; ++(i))

void gather_rows(const FlowLevel& level) {
  constexpr size_t kWidth = Ops::kWidth;
  auto* fresh = level.fresh;
  for (const FlowVisit& visit : level.visits) {
    Ops::Part sum[kFlowLanes / kWidth];
    TOPOFRONT_EACH_PART(i) sum[i] = Ops::all(0);
    for (const Node other : level.graph.neighbours(visit.node)) {
      TOPOFRONT_EACH_PART(i) sum[i] = sum[i] + Ops::load(&level.paths[other].of[i * kWidth]);
    }
    const auto& old = level.paths[visit.node].of;
    TOPOFRONT_EACH_PART(i)
    Ops::store(Ops::choose(visit.lanes >> i * kWidth, sum[i], Ops::load(&old[i * kWidth])),
               &fresh->of[i * kWidth]);
    ++fresh;
  }
  for (size_t i = 0; i < level.visits.size(); ++i) level.paths[level.visits[i].node] = level.fresh[i];
}

/// Near the sources most visits have one lane, and it is quicker to read that alone.
HWY_INLINE void spread_lane(const FlowLevel& level, const FlowVisit& visit, double wanted, double factor,
                            Wide* loads, FlowRow& fresh) {
  const size_t lane = hwy::Num0BitsBelowLS1Bit_Nonzero32(visit.lanes);
  const double own = level.paths[visit.node].of[lane];
  double sum = 0;
  Wide* load = loads + level.graph.first_arc(visit.node);
  for (const Node other : level.graph.neighbours(visit.node)) {
    const double further = level.pull[other].of[lane];
    sum += further;
    *load++ += static_cast<std::uint64_t>(static_cast<Count>(own * further * factor));
  }
  fresh = level.pull[visit.node];
  fresh.of[lane] = sum + wanted / own;
}

void spread_rows(const FlowLevel& level, const FlowWeights& weights, Wide* loads) {
  constexpr size_t kWidth = Ops::kWidth;
  const FlowRow* const pull = level.pull;
  const double factor = weights.factor;
  auto* fresh = level.fresh;
  for (const FlowVisit& visit : level.visits) {
    const double wanted = visit.node < weights.demand.size() ? weights.demand[visit.node] * weights.share : 0;
    if ((visit.lanes & (visit.lanes - 1)) == 0) {
      spread_lane(level, visit, wanted, factor, loads, *fresh++);
      continue;
    }
    Ops::Part own[kFlowLanes / kWidth];
    Ops::Part sum[kFlowLanes / kWidth];
    TOPOFRONT_EACH_PART(i) {
      own[i] = Ops::choose(visit.lanes >> i * kWidth, Ops::load(&level.paths[visit.node].of[i * kWidth]),
                           Ops::all(0));
      sum[i] = Ops::all(0);
    }
    Wide* load = loads + level.graph.first_arc(visit.node);
    for (const Node other : weights.is_last ? std::span<const Node>() : level.graph.neighbours(visit.node)) {
      Ops::Part traffic[4 / kWidth];
      TOPOFRONT_EACH_PART(i) {
        const auto further = Ops::load(&pull[other].of[i * kWidth]);
        sum[i] = sum[i] + further;
        traffic[i % (4 / kWidth)] =
            i < 4 / kWidth ? own[i] * further : traffic[i % (4 / kWidth)] + own[i] * further;
      }
      double four[4];
      for (size_t i = 0; i < 4 / kWidth; ++i) Ops::store(traffic[i], four + i * kWidth);
      *load++ += static_cast<std::uint64_t>(
          static_cast<Count>(((four[0] + four[2]) + (four[1] + four[3])) * factor));
    }
    TOPOFRONT_EACH_PART(i) {
      const unsigned lanes = visit.lanes >> i * kWidth;
      const auto pulled = sum[i] + Ops::all(wanted) / Ops::choose(lanes, own[i], Ops::all(1));
      Ops::store(Ops::choose(lanes, pulled, Ops::load(&pull[visit.node].of[i * kWidth])),
                 &fresh->of[i * kWidth]);
    }
    ++fresh;
  }
  for (size_t i = 0; i < level.visits.size(); ++i) level.pull[level.visits[i].node] = level.fresh[i];
}

#undef TOPOFRONT_EACH_PART

}  // namespace HWY_NAMESPACE
}  // namespace topofront
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topofront {

HWY_EXPORT(gather_rows);
HWY_EXPORT(spread_rows);

void gather_paths(const FlowLevel& level) { HWY_DYNAMIC_DISPATCH(gather_rows)(level); }

void spread_traffic(const FlowLevel& level, const FlowWeights& weights, Wide* loads) {
  HWY_DYNAMIC_DISPATCH(spread_rows)(level, weights, loads);
}

}  // namespace topofront
#endif
