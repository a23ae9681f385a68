#include "engine/flow/path_flow.hpp"

#include <algorithm>
#include <limits>

namespace topofront {

PathFlow::PathFlow(const Graph& graph, std::span<const double> demand, bool far_end)
    : lanes_(graph), demand_(demand), far_end_(far_end), pull_(graph.nodes()) {}

bool PathFlow::run(std::span<const Node> sources, double scale, std::vector<Wide>& loads) {
  if (!lanes_.count(sources, std::numeric_limits<double>::max() / 1e18)) return false;
  std::fill(pull_.begin(), pull_.end(), FlowRow{});
  for (size_t level = lanes_.levels(); level-- > 0;) {
    const auto hops = static_cast<double>(level);
    spread_traffic(lanes_.at(level, pull_.data()),
                   {demand_, far_end_ ? 1 / std::max(hops - 1, 1.0) : 1, far_end_ ? scale * hops : scale,
                    level + 1 == lanes_.levels()},
                   loads.data());
  }
  return true;
}

}  // namespace topofront
