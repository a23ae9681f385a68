#include "reports/exports/launchers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace topofront {
namespace {

Count endpoint_of(const Seating& seating, std::span<const Count> first_slot, size_t rank) {
  return first_slot[seating.nodes[rank]] + seating.slots[rank];
}

}  // namespace

void write_rankfile(const Seating& seating, std::span<const Count> first_slot,
                    const std::vector<std::string>& names, std::ostream& out) {
  std::map<std::string_view, Count> seen;
  std::vector<Count> slot_on_server;
  slot_on_server.reserve(names.size());
  for (const std::string& name : names) slot_on_server.push_back(seen[name]++);
  for (size_t rank = 0; rank < seating.nodes.size(); ++rank) {
    const Count endpoint = endpoint_of(seating, first_slot, rank);
    out << fmt::format("rank {}={} slot={}\n", rank, names[endpoint], slot_on_server[endpoint]);
  }
}

void write_slurm_hostfile(const Seating& seating, std::span<const Count> first_slot,
                          const std::vector<std::string>& names, std::ostream& out) {
  for (size_t rank = 0; rank < seating.nodes.size(); ++rank)
    out << names[endpoint_of(seating, first_slot, rank)] << '\n';
}

void write_rank_order(const Seating& seating, std::span<const Count> first_slot, std::ostream& out) {
  std::vector<size_t> ranks(seating.nodes.size());
  std::iota(ranks.begin(), ranks.end(), 0);
  std::sort(ranks.begin(), ranks.end(), [&](size_t a, size_t b) {
    return endpoint_of(seating, first_slot, a) < endpoint_of(seating, first_slot, b);
  });
  out << fmt::format("{}\n", fmt::join(ranks, ","));
}

}  // namespace topofront
