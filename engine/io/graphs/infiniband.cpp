#include "engine/io/graphs/infiniband.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "engine/base/text.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/io/graphs/link_rate.hpp"
#include "engine/io/server_names.hpp"

namespace topofront {
namespace {

using Role = Fabric::Role;

constexpr Count kMaxLeadingLines = 50;
constexpr Count kMostAdapterPorts = 4;
constexpr Count kMostLanes = 12;

/// A managed switch calls itself "MF0;leaf1:MQM9700/U1", and a director's card "MF0;core:CS8500/L03/U1".
std::string switch_name(std::string_view description) {
  const size_t colon = description.find(':');
  if (!description.starts_with("MF0;") || colon == std::string_view::npos) return std::string(description);
  std::string name(description.substr(4, colon - 4));
  const auto places = split(description.substr(colon), "/");
  for (size_t i = 1; i < places.size(); ++i) name += places[i] == "U1" ? "" : fmt::format("-{}", places[i]);
  return name;
}

/// Until its server names it, an adapter has its maker's description.
bool is_factory_name(std::string_view description) {
  return std::ranges::any_of(
      std::array{"Mellanox", "ConnectX", "NVIDIA", "QLogic", "localhost"},
      [&](const char* word) { return description.find(word) != std::string_view::npos; });
}

/// A shell's, which people copy with the output.
bool is_prompt(std::string_view line) {
  if (line.size() > 200 || line.find_first_of("\"'=") != std::string_view::npos) return false;
  const size_t end = line.find_first_of("$#");
  return end != std::string_view::npos &&
         (line.substr(0, end).find('@') != std::string_view::npos || end == 0 ||
          line.substr(end).find(" ib") != std::string_view::npos);
}

}  // namespace

bool InfinibandDump::next_line() {
  while (lines.next_content("#")) {
    const std::string_view line = lines.line();
    const std::string_view first = Words(line).next();
    if (first != "ibwarn:" && first.find(".c:") == std::string_view::npos && first != "DR" &&
        !is_prompt(line))
      return true;
  }
  return false;
}

bool InfinibandDump::has_top_line(const TextFile& file, bool (*test)(std::string_view line)) {
  InfinibandDump dump(file);
  for (Count seen = 0; seen < kMaxLeadingLines && dump.next_line(); ++seen) {
    if (test(dump.lines.line())) return true;
  }
  return false;
}

void InfinibandDump::describe(Node device, Role role, std::string_view description) {
  description = trim(description);
  if (role == Role::server && description.find("Aggregation Node") != std::string_view::npos)
    role = Role::other;
  Fabric::Device& described = fabric.declare(device, role);
  described.description = description;
  described.name.clear();
  if (role == Role::is_switch) {
    described.name = switch_name(description);
  } else if (std::string_view host = Words(description).next();
             is_host_name(host) && !is_factory_name(description)) {
    // "Node 1 HCA-1" and "Node 2 HCA-1" are two servers.
    const std::string_view second = Words(description.substr(host.size())).next();
    if (!has_digits(host) && parse_integer(second))
      host = description.substr(0, description.find(second) + second.size());
    described.name = host;
    described.adapter = trim(description.substr(host.size()));
    if ((host.starts_with("HCA-") || host.starts_with("mlx")) && is_host_name(described.adapter))
      std::swap(described.name, described.adapter);
  }
}

Fabric::End InfinibandDump::port(Node device, std::string_view number, Count most) {
  const auto value = parse_integer(trim(number));
  if (!value || *value < 1 || *value > most)
    fail(fmt::format("{} is not a port from 1 to {}; correct it", quote(number), most));
  return fabric.end(device, fmt::format_int(*value).c_str());
}

void InfinibandDump::add(const Fabric::End& near, const Fabric::End& far, std::string_view speed) {
  if (!listed_at_.emplace(near.key(), fabric.cables.size()).second)
    fail(fmt::format("port {} is listed twice; keep one dump in the file, taken while a subnet manager runs",
                     fabric.ports[near.port]));
  std::optional<Node> known = fabric.speed_names.find(speed);
  if (const auto rate = known ? std::nullopt : parse_link_rate(speed))
    known = located({fabric.file, lines.number()}, [&] { return fabric.speed(speed, *rate); });
  if (const auto lanes = parse_integer(speed.substr(0, speed.find('x')));
      !known && lanes > 0 && lanes <= kMostLanes)
    bare_widths_.emplace_back(fabric.cables.size(), *lanes);
  fabric.cables.push_back({near, far, known.value_or(0), lines.number()});
}

/// A tool that is older than the fabric prints no lane rate, but a narrow link must still show.
void InfinibandDump::rate_bare_widths() {
  if (bare_widths_.empty()) return;
  std::vector<Count> uses(fabric.rates.size());
  for (const Fabric::Cable& cable : fabric.cables) uses[cable.speed] += cable.speed == 0 ? 0 : 1;
  const std::string usual(
      fabric.speed_names[static_cast<Node>(std::ranges::max_element(uses) - uses.begin())]);
  const auto is_as_wide = [&](const auto& entry) { return entry.second == bare_widths_[0].second; };
  if (usual.empty() && std::ranges::all_of(bare_widths_, is_as_wide)) return;
  const std::string lane = usual.empty() ? "SDR" : usual.substr(usual.find('x') + 1);
  for (const auto& [cable, lanes] : bare_widths_) {
    const std::string name = fmt::format("{}x{}", lanes, lane);
    if (const auto rate = parse_link_rate(name))
      fabric.cables[cable].speed =
          located({fabric.file, fabric.cables[cable].line}, [&] { return fabric.speed(name, *rate); });
  }
  fabric.notes.push_back(fmt::format("took the lanes of {} without a rate to run at {}",
                                     counted(std::ssize(bare_widths_), "port"), lane));
}

void InfinibandDump::mention_adapter(Node device, std::string_view description) {
  is_mentioned_.resize(fabric.devices.size());
  is_mentioned_[device] = true;
  if (!fabric.devices[device].is_declared) fabric.devices[device].description = description;
}

void InfinibandDump::allow_unlisted_adapters() {
  const auto is_adapter = [](const Fabric::Device& device) {
    return device.is_declared && device.role == Role::server;
  };
  if (std::ranges::any_of(fabric.devices, is_adapter)) return;
  // An adapter's port is a device of its own, so a far end with two cables, or a high port, is a lost switch.
  std::vector<Count> cables(fabric.devices.size());
  for (const Fabric::Cable& cable : fabric.cables)
    cables[cable.far.device] += parse_integer(fabric.ports[cable.far.port]) > kMostAdapterPorts ? 2 : 1;
  is_unlisted_.resize(cables.size());
  is_mentioned_.resize(cables.size());
  for (Node device = 0; device < cables.size(); ++device) {
    Fabric::Device& far = fabric.devices[device];
    is_unlisted_[device] = !far.is_declared && cables[device] == 1 && is_mentioned_[device];
    if (is_unlisted_[device]) describe(device, Role::server, std::string(far.description));
  }
  if (const Count unlisted = std::count(is_unlisted_.begin(), is_unlisted_.end(), true); unlisted > 0)
    fabric.notes.push_back(
        fmt::format("only switches are listed, so took {} for adapters", counted(unlisted, "other far end")));
}

StoredGraph InfinibandDump::finish(const ReadOptions& options) {
  rate_bare_widths();
  is_unlisted_.resize(fabric.devices.size());
  std::vector<Fabric::Cable> once;
  for (Fabric::Cable cable : fabric.cables) {
    const auto far = [&] { return quote(fabric.name_of(cable.far.device)); };
    if (!fabric.devices[cable.far.device].is_declared) {
      throw InputError(
          {fabric.file, cable.line},
          fmt::format("this port leads to {}, which the file never describes; it may be cut short", far()));
    }
    if (!is_unlisted_[cable.far.device]) {
      const auto back = listed_at_.find(cable.far.key());
      if (back == listed_at_.end() || fabric.cables[back->second].far != cable.near) {
        throw InputError(
            {fabric.file, cable.line},
            fmt::format("this port leads to port {} of {}, which does not lead back; the file may be cut "
                        "short, or the fabric changed during the dump",
                        fabric.ports[cable.far.port], far()));
      }
      if (cable.far.key() < cable.near.key()) continue;
      cable.speed = fabric.slower(cable.speed, fabric.cables[back->second].speed);
    }
    once.push_back(cable);
  }
  listed_at_ = KeyMap<size_t>();
  fabric.cables = std::move(once);
  if (fabric.declared.empty()) fail("the dump has no switches; is it the whole file?");
  std::unordered_set<std::string> nameless;
  for (Node device = 0; device < fabric.devices.size(); ++device) {
    if (fabric.devices[device].role == Role::server && fabric.devices[device].name.empty())
      nameless.emplace(fabric.ids[device]);
  }
  StoredGraph graph = build_fabric(std::move(fabric), options);
  const auto is_nameless = [&](const Cabling::Endpoint& endpoint) {
    return nameless.contains(endpoint.server);
  };
  if (const Count count = std::ranges::count_if(graph.cabling.endpoints, is_nameless); count > 0) {
    graph.notes.push_back(
        fmt::format("no server's name is known for {}, such as {}, which Slurm and launchers will not find; "
                    "name them with --hosts, or leave them out with --exclude",
                    counted(count, "endpoint"),
                    quote(std::ranges::find_if(graph.cabling.endpoints, is_nameless)->server)));
  }
  if (graph.endpoints.empty())
    graph.notes.emplace_back("the dump has no adapters, so every switch is given endpoints");
  return graph;
}

}  // namespace topofront
