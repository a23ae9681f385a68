#include "engine/io/graphs/fabric_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "engine/base/text.hpp"
#include "engine/io/graphs/fabric_choice.hpp"
#include "engine/io/graphs/fabric_listings.hpp"
#include "engine/io/graphs/fabric_speeds.hpp"
#include "engine/io/host_ranges.hpp"

namespace topofront {
namespace {

using Cable = Fabric::Cable;
using Role = Fabric::Role;

class GraphMaker {
 public:
  explicit GraphMaker(Fabric& fabric) : fabric_(fabric) { result_.notes = std::move(fabric.notes); }

  StoredGraph make() {
    sort_cables();
    number_switches();
    name_switches();
    const std::vector<std::uint8_t> classes = classify_speeds(fabric_, links_, endpoints_, result_);
    rank_ports();
    add_links(classes);
    add_endpoints();
    return std::move(result_);
  }

 private:
  [[nodiscard]] Role role(const Fabric::End& end) const { return fabric_.devices[end.device].role; }
  [[nodiscard]] bool is_name(std::string_view name) const {
    return fabric_.numbers_are_names || !parse_integer(name);
  }

  /// An endpoint's cable has its switch at the near end.
  void sort_cables() {
    Count loops = 0;
    Count to_others = 0;
    Count between_servers = 0;
    for (Cable cable : std::exchange(fabric_.cables, {})) {
      if (role(cable.near) != Role::is_switch) std::swap(cable.near, cable.far);
      if (role(cable.near) == Role::other || role(cable.far) == Role::other) {
        ++to_others;
      } else if (role(cable.near) == Role::server) {
        ++between_servers;
      } else if (cable.near.device == cable.far.device) {
        ++loops;
      } else {
        (role(cable.far) == Role::server ? endpoints_ : links_).push_back(cable);
      }
    }
    if (loops > 0) result_.notes.push_back(loops_note(loops));
    if (to_others > 0)
      result_.notes.push_back(
          fmt::format("left out {} to routers and aggregation nodes", counted(to_others, "cable")));
    if (between_servers > 0)
      result_.notes.push_back(
          fmt::format("left out {} from a server to a server", counted(between_servers, "cable")));
  }

  void number_switches() {
    switches_ = fabric_.declared;
    for (Node device = 0; device < fabric_.devices.size(); ++device) {
      if (!fabric_.devices[device].is_declared) switches_.push_back(device);
    }
    std::erase_if(switches_, [&](Node device) { return role({device}) != Role::is_switch; });
    if (switches_.empty())
      throw InputError({fabric_.file},
                       "there is no switch; check that this is the whole file, and that --servers "
                       "and --exclude leave some");
    check_node_count(std::ssize(switches_), std::ssize(links_) + std::ssize(endpoints_), {fabric_.file});
    std::vector<Count> attached(fabric_.devices.size());
    for (const Cable& cable : endpoints_) ++attached[cable.near.device];
    const auto is_host = [&](Node device) {
      return endpoints_.empty() ? fabric_.devices[device].can_host : attached[device] > 0;
    };
    hosts_ = std::stable_partition(switches_.begin(), switches_.end(), is_host) - switches_.begin();
    if (hosts_ == 0) hosts_ = std::ssize(switches_);
    node_of_.resize(fabric_.devices.size());
    for (const Node device : switches_) {
      node_of_[device] = static_cast<Node>(result_.names.size());
      result_.names.emplace_back(fabric_.ids[device]);
      if (attached[device] > 0) result_.endpoints.push_back(attached[device]);
    }
    if (endpoints_.empty()) return;
    const auto [fewest, most] = std::ranges::minmax(result_.endpoints);
    if (fewest != most && most > kMostUnevenEndpoints)
      throw InputError({fabric_.file},
                       fmt::format("a switch has {}, past the limit of {} where switches differ; "
                                   "check the file",
                                   counted(most, "endpoint"), with_commas(kMostUnevenEndpoints)));
  }

  void rank_ports() {
    std::vector<Node> order(fabric_.ports.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, naturally_before, [&](Node port) { return fabric_.ports[port]; });
    port_rank_.resize(order.size());
    for (Node rank = 0; rank < order.size(); ++rank) port_rank_[order[rank]] = rank;
  }

  void add_links(const std::vector<std::uint8_t>& class_of_speed) {
    for (Cable& link : links_) {
      if (node_of_[link.near.device] > node_of_[link.far.device]) std::swap(link.near, link.far);
    }
    std::ranges::stable_sort(links_, {}, [&](const Cable& link) {
      return std::tuple(node_of_[link.near.device], node_of_[link.far.device], class_of_speed[link.speed],
                        port_rank_[link.near.port]);
    });
    std::vector<Edge> pairs;
    std::vector<std::uint8_t> classes;
    for (const Cable& link : links_) {
      pairs.emplace_back(node_of_[link.near.device], node_of_[link.far.device]);
      classes.push_back(class_of_speed[link.speed]);
      if (fabric_.ports.size() > 1)
        result_.cabling.link_ports.push_back(
            {std::string(fabric_.ports[link.near.port]), std::string(fabric_.ports[link.far.port])});
    }
    result_.graph = Graph(std::ssize(switches_), pairs, hosts_, classes);
    // Where links have ports, parallel ones are no guess.
    if (std::ranges::any_of(links_,
                            [](const Cable& link) { return link.near.port == 0 || link.far.port == 0; }))
      note_parallel_links(result_);
  }

  void add_endpoints() {
    std::ranges::stable_sort(endpoints_, {}, [&](const Cable& cable) {
      return std::pair(node_of_[cable.near.device], port_rank_[cable.near.port]);
    });
    Cabling& cabling = result_.cabling;
    cabling.endpoints.reserve(endpoints_.size());
    for (const auto& [near, far, speed, line, has_id] : endpoints_) {
      cabling.endpoints.push_back({std::string(fabric_.ports[near.port]),
                                   std::string(fabric_.name_of(far.device)),
                                   fabric_.devices[far.device].adapter, std::string(fabric_.ports[far.port]),
                                   std::string(fabric_.speed_names[speed])});
      cabling.names_servers = cabling.names_servers || is_name(cabling.endpoints.back().server);
    }
  }

  /// Switches that share a name, as they do when they leave the factory, go by their ids.
  void name_switches() {
    NameMap<Count> uses;
    for (const Node device : switches_) ++uses[fabric_.name_of(device)];
    if (std::ranges::none_of(uses, [&](const auto& entry) { return is_name(entry.first); })) return;
    for (const Node device : switches_) {
      const std::string_view name = fabric_.name_of(device);
      result_.cabling.switch_names.emplace_back(uses[name] == 1 ? name : fabric_.ids[device]);
    }
    for (Node node = 0; node < switches_.size(); ++node)
      fabric_.devices[switches_[node]].name = result_.cabling.switch_names[node];
  }

  Fabric& fabric_;
  std::vector<Cable> links_;
  std::vector<Cable> endpoints_;
  std::vector<Node> switches_;
  Count hosts_ = 0;
  std::vector<Node> node_of_;
  std::vector<Node> port_rank_;
  StoredGraph result_;
};

}  // namespace

StoredGraph build_fabric(Fabric fabric, const ReadOptions& options) {
  choose_devices(fabric, options);
  merge_listings(fabric);
  return GraphMaker(fabric).make();
}

StoredGraph with_chosen_devices(StoredGraph graph, const std::string& file, const ReadOptions& options) {
  if (options.servers.empty() && options.exclude.empty()) {
    if (std::ranges::any_of(graph.names, [](const std::string& name) { return !parse_integer(name); }))
      graph.cabling.switch_names = graph.names;
    return graph;
  }
  Fabric fabric(file, graph);
  std::erase_if(fabric.notes, [](const std::string& note) { return note.ends_with(kParallelLinksNote); });
  StoredGraph chosen = build_fabric(std::move(fabric), options);
  chosen.columns = graph.columns;
  return chosen;
}

}  // namespace topofront
