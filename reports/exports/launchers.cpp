#include "reports/exports/launchers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace topofront {

void write_rankfile(std::span<const Count> endpoints, const std::vector<std::string>& names,
                    std::ostream& out) {
  std::map<std::string_view, Count> seen;
  std::vector<Count> slot_on_server;
  slot_on_server.reserve(names.size());
  for (const std::string& name : names) slot_on_server.push_back(seen[name]++);
  for (size_t rank = 0; rank < endpoints.size(); ++rank)
    out << fmt::format("rank {}={} slot={}\n", rank, names[endpoints[rank]], slot_on_server[endpoints[rank]]);
}

void write_slurm_hostfile(std::span<const Count> endpoints, const std::vector<std::string>& names,
                          std::ostream& out) {
  for (const Count endpoint : endpoints) out << names[endpoint] << '\n';
}

void write_rank_order(std::span<const Count> endpoints, std::ostream& out) {
  std::vector<size_t> ranks(endpoints.size());
  std::iota(ranks.begin(), ranks.end(), 0);
  std::ranges::sort(ranks, {}, [&](size_t rank) { return endpoints[rank]; });
  out << fmt::format("{}\n", fmt::join(ranks, ","));
}

}  // namespace topofront
