#include "engine/flow/traffic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "engine/base/random.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

constexpr long double kMaxWeight = 1e24L;

void sort_flows(std::vector<Flow>& flows) {
  const auto by_pair = [](const Flow& a, const Flow& b) {
    return std::tie(a.from, a.to) < std::tie(b.from, b.to);
  };
  if (!std::is_sorted(flows.begin(), flows.end(), by_pair)) std::sort(flows.begin(), flows.end(), by_pair);
}

}  // namespace

std::vector<Flow> merged_flows(std::vector<Flow> flows) {
  std::erase_if(flows, [](const Flow& flow) { return flow.from == flow.to; });
  sort_flows(flows);
  size_t kept = 0;
  for (const Flow& flow : flows) {
    if (kept > 0 && flows[kept - 1].to == flow.to && flows[kept - 1].from == flow.from) {
      flows[kept - 1].weight += flow.weight;
    } else {
      flows[kept++] = flow;
    }
  }
  flows.resize(kept);
  return flows;
}

Wide Traffic::total() const {
  return std::accumulate(flows.begin(), flows.end(), Wide{0},
                         [](Wide sum, const Flow& flow) { return sum + flow.weight; });
}

void TrafficBuilder::add(Count from, Count to, long double weight, Count line) {
  if (std::min(from, to) < 0 || std::max(from, to) >= kMaxRanks) {
    throw InputError({file_, line}, fmt::format("ranks run from 0 up to the limit of {}; correct this line",
                                                with_commas(kMaxRanks)));
  }
  if (!ignores_weights_ && (weight < 0 || weight > kMaxWeight)) {
    throw InputError(
        {file_, line},
        fmt::format("the weight {} is {}; correct it, or use --pattern to give every pair weight 1", weight,
                    weight < 0 ? "negative" : "past the limit of 10^24"));
  }
  if (std::ssize(entries_) == kMaxFlows)
    throw InputError({file_, line},
                     fmt::format("the traffic is past the limit of {}", counted(kMaxFlows, "pair")));
  ranks_ = std::max({ranks_, from + 1, to + 1});
  if (weight == 0) return;
  if (from == to) {
    ++to_self_;
  } else {
    entries_.push_back({static_cast<Node>(from), static_cast<Node>(to), ignores_weights_ ? 1 : weight});
  }
}

Traffic TrafficBuilder::finish(Count ranks) {
  Traffic traffic{std::max(ranks, ranks_)};
  if (traffic.ranks > kMaxRanks)
    throw InputError({file_}, fmt::format("the traffic is past the limit of {}", counted(kMaxRanks, "rank")));
  if (entries_.empty())
    throw InputError({file_}, "no rank sends anything to another; is this the right file?");
  long double most = 0;
  for (const Entry& entry : entries_) most = std::max(most, entry.weight);
  long double scale = 1;
  for (const Entry& entry : entries_) {
    const auto is_whole = [&] {
      return std::abs(entry.weight * scale - std::round(entry.weight * scale)) <=
             1e-15L * entry.weight * scale;
    };
    for (; !is_whole() && most * scale * 10 <= kMaxWeight && scale < 1e300L; scale *= 10)
      traffic.unit = traffic.unit / 10;
  }
  std::vector<Flow> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_)
    all.push_back(
        {entry.from, entry.to, std::max<Wide>(1, static_cast<Wide>(std::round(entry.weight * scale)))});
  entries_ = {};
  traffic.flows = merged_flows(std::move(all));
  if (ignores_weights_) {
    for (Flow& flow : traffic.flows) flow.weight = 1;
  }
  if (std::none_of(traffic.flows.begin(), traffic.flows.end(),
                   [](const Flow& flow) { return flow.from == 0 || flow.to == 0; })) {
    traffic.notes.emplace_back("rank 0 has no traffic, but takes a slot; ranks count from 0");
  }
  if (to_self_ > 0)
    traffic.notes.push_back(fmt::format("left out {} from a rank to itself", counted(to_self_, "weight")));
  return traffic;
}

Traffic shuffled(Traffic traffic, Count seed) {
  std::vector<Node> label(traffic.ranks);
  std::iota(label.begin(), label.end(), 0);
  Random(seed).shuffle(label);
  for (Flow& flow : traffic.flows) flow = {label[flow.from], label[flow.to], flow.weight};
  sort_flows(traffic.flows);
  return traffic;
}

}  // namespace topofront
