#include "engine/base/control_group.hpp"

#include <algorithm>
#include <fstream>
#include <map>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

using Path = std::filesystem::path;

/// A file's word at that place; "max", -1 and a missing file all mean no limit.
Count limit_in(const Path& file, size_t place = 0) {
  std::string line;
  std::ifstream stream(file);
  std::getline(stream, line);
  const std::vector<std::string_view> words = split(line, " ");
  const Count value = place < words.size() ? parse_integer(words[place]).value_or(0) : 0;
  return value > 0 ? value : kUnbounded;
}

void tighten(GroupLimits& limits, const Path& group) {
  limits.bytes =
      std::min({limits.bytes, limit_in(group / "memory.max"), limit_in(group / "memory.limit_in_bytes")});
  for (const auto& [quota, period] :
       {std::pair(limit_in(group / "cpu.max"), limit_in(group / "cpu.max", 1)),
        std::pair(limit_in(group / "cpu.cfs_quota_us"), limit_in(group / "cpu.cfs_period_us"))}) {
    if (quota < kUnbounded && period < kUnbounded)
      limits.processors = std::min(limits.processors, ceil_div(quota, period));
  }
}

/// This process's group under each controller. Version 2 has one for all, under "".
std::map<std::string, Path> own_groups(const Path& root) {
  std::map<std::string, Path> groups;
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string id, controllers, group;
       std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, group);) {
    if (controllers.empty()) groups[""] = group;
    for (const std::string_view controller : split(controllers, ",")) groups[std::string(controller)] = group;
  }
  return groups;
}

}  // namespace

GroupLimits control_group_limits(const Path& root) {
  GroupLimits limits;
  const std::map<std::string, Path> groups = own_groups(root);
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    // Fields 3 and 4 are the group that is mounted, and where. The last three are its type, source and
    // options.
    const std::vector<std::string_view> fields = split(line, " ");
    if (fields.size() < 10 || !fields[fields.size() - 3].starts_with("cgroup")) continue;
    const bool is_unified = fields[fields.size() - 3] == "cgroup2";
    for (const std::string_view controller :
         is_unified ? std::vector<std::string_view>{""} : split(fields.back(), ",")) {
      const auto own = groups.find(std::string(controller));
      if (own == groups.end() || (!is_unified && controller != "memory" && controller != "cpu")) continue;
      Path group = root / Path(fields[4]).relative_path();
      tighten(limits, group);
      for (const Path& below : own->second.lexically_relative(fields[3])) tighten(limits, group /= below);
    }
  }
  return limits;
}

}  // namespace topofront
