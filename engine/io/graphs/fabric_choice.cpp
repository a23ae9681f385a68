#include "engine/io/graphs/fabric_choice.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <unordered_map>

#include "engine/base/text.hpp"
#include "engine/io/host_ranges.hpp"

namespace topofront {
namespace {

using Cable = Fabric::Cable;
using End = Fabric::End;

constexpr Count kMaxWildcards = 1000;

class Patterns {
 public:
  Patterns(const std::string& list, std::string_view option, const Fabric& fabric)
      : items_(host_list_items(list, ",")), is_used_(items_.size()), option_(option), fabric_(fabric) {
    for (size_t item = 0; item < items_.size(); ++item) {
      const Count room = kMaxRangeNames - std::ssize(names_);
      for (const std::string& name :
           located({fabric.file}, [&] { return expand_host_range(items_[item], room); })) {
        if (name.find_first_of("*?") == std::string::npos) {
          names_.emplace(lowercase(name), item);
        } else {
          wildcards_.emplace_back(lowercase(name), item);
        }
      }
      if (std::ssize(wildcards_) > kMaxWildcards)
        throw InputError({fabric.file}, fmt::format("--{} has more than {} names with * or ?; use fewer",
                                                    option, with_commas(kMaxWildcards)));
    }
  }

  bool match(std::string_view name) {
    if (name.empty()) return false;
    const std::string plain = lowercase(name);
    const auto [first, last] = names_.equal_range(plain);
    bool found = first != last;
    for (auto entry = first; entry != last; ++entry) is_used_[entry->second] = true;
    for (const auto& [pattern, item] : wildcards_) {
      if (fnmatch(pattern.c_str(), plain.c_str(), FNM_NOESCAPE) == 0) found = is_used_[item] = true;
    }
    return found;
  }

  std::vector<bool> match_devices() {
    std::vector<bool> matched;
    for (Node node = 0; node < fabric_.devices.size(); ++node) {
      const Fabric::Device& device = fabric_.devices[node];
      const std::string both =
          device.adapter.empty() ? "" : fmt::format("{}:{}", device.name, device.adapter);
      bool found = match(fabric_.ids[node]);
      for (const std::string* name : {&device.name, &device.adapter, &device.description, &both})
        found = match(*name) || found;
      matched.push_back(found);
    }
    return matched;
  }

  void require_all_used() const {
    const auto unused = std::find(is_used_.begin(), is_used_.end(), false);
    if (unused == is_used_.end() || fabric_.devices.empty()) return;
    throw InputError(
        {fabric_.file},
        fmt::format("{} in --{} matches nothing; the devices have names such as {} and {}, and * "
                    "stands for any text",
                    quote(items_[unused - is_used_.begin()]), option_, quote(fabric_.name_of(0)),
                    quote(fabric_.name_of(static_cast<Node>(fabric_.devices.size() - 1)))));
  }

 private:
  std::vector<std::string_view> items_;
  std::vector<bool> is_used_;
  std::string_view option_;
  const Fabric& fabric_;
  std::unordered_multimap<std::string, size_t> names_;
  std::vector<std::pair<std::string, size_t>> wildcards_;
};

void exclude(Fabric& fabric, const std::string& list) {
  Patterns patterns(list, "exclude", fabric);
  const std::vector<bool> devices = patterns.match_devices();
  std::vector<bool> ports;
  // A bare number names a device, since every switch has such a port.
  for (Node port = 0; port < fabric.ports.size(); ++port)
    ports.push_back(!parse_integer(fabric.ports[port]) && patterns.match(fabric.ports[port]));
  const bool names_ends = list.find(':') != std::string::npos;
  const auto is_excluded = [&](const End& end) {
    return (names_ends && end.port != 0 &&
            patterns.match(fmt::format("{}:{}", fabric.name_of(end.device), fabric.ports[end.port]))) ||
           devices[end.device] || ports[end.port];
  };
  std::vector<bool> was_cabled(devices.size());
  for (const Cable& cable : fabric.cables)
    was_cabled[cable.near.device] = was_cabled[cable.far.device] = true;
  const auto dropped = static_cast<Count>(std::erase_if(fabric.cables, [&](const Cable& cable) {
    const bool near = is_excluded(cable.near);
    return is_excluded(cable.far) || near;
  }));
  patterns.require_all_used();
  // A device that has lost all its cables goes too, as the switch of a management network should.
  for (const Cable& cable : fabric.cables)
    was_cabled[cable.near.device] = was_cabled[cable.far.device] = false;
  Count gone = 0;
  for (Node device = 0; device < devices.size(); ++device) {
    if (!devices[device] && !was_cabled[device]) continue;
    fabric.devices[device].role = Fabric::Role::other;
    ++gone;
  }
  fabric.notes.push_back(
      fmt::format("excluded {} and {}", counted(gone, "device"), counted(dropped, "listed cable")));
}

}  // namespace

void choose_devices(Fabric& fabric, const ReadOptions& options) {
  if (!options.servers.empty()) {
    Patterns patterns(options.servers, "servers", fabric);
    const std::vector<bool> servers = patterns.match_devices();
    patterns.require_all_used();
    for (Node device = 0; device < servers.size(); ++device) {
      if (servers[device]) fabric.devices[device].role = Fabric::Role::server;
    }
  }
  if (!options.exclude.empty()) exclude(fabric, options.exclude);
}

}  // namespace topofront
