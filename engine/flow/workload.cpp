#include "engine/flow/workload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/base/digest.hpp"

namespace topofront {

Workload::Workload(Traffic traffic) : traffic_(std::move(traffic)), total_(traffic_.total()) {
  std::vector<Wide> row;
  for (size_t i = 0; i < traffic_.flows.size(); ++i) {
    row.push_back(traffic_.flows[i].weight);
    if (i + 1 < traffic_.flows.size() && traffic_.flows[i + 1].from == traffic_.flows[i].from) continue;
    std::sort(row.rbegin(), row.rend());
    heaviest_.resize(std::max(heaviest_.size(), row.size() + 1));
    for (size_t k = 0; k < row.size(); ++k) heaviest_[k + 1] += row[k];
    row.clear();
  }
  std::partial_sum(heaviest_.begin(), heaviest_.end(), heaviest_.begin());
}

Wide Workload::weight_beyond(Count partners) const {
  return total_ - heaviest_[std::min<Count>(partners, std::ssize(heaviest_) - 1)];
}

std::string Workload::digest_with(const std::string& options) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = digests_.find(options); known != digests_.end()) return known->second;
  std::string text = fmt::format("{} {} {}", traffic_.ranks, traffic_.unit.fraction(), options);
  for (const Flow& flow : traffic_.flows) {
    text += fmt::format(" {},{},{}", flow.from, flow.to, flow.weight);
    if (text.size() > 65536) text = digest(text);
  }
  return digests_[options] = digest(text);
}

}  // namespace topofront
