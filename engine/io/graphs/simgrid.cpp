// A SimGrid platform in which each route is one cable, as its Dijkstra and Floyd zones have it. Routers are
// switches, and hosts are servers.
#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/io/graphs/link_rate.hpp"
#include "engine/io/xml_reader.hpp"

namespace topofront {
namespace {

class PlatformReader : public XmlReader {
 public:
  explicit PlatformReader(const TextFile& file) : XmlReader(file.name), fabric(file.name) {}

  Fabric fabric;

 private:
  [[noreturn]] void fail_with(std::string_view what) const {
    fail(fmt::format(
        "this SimGrid platform has {}; only one zone of hosts, routers, and routes of one link each is "
        "read, so list the cables that way, or in a table",
        what));
  }

  Node known_device(std::string_view id) {
    const auto device = fabric.ids.find(id);
    if (!device)
      fail(fmt::format("the route names {}, which is no host or router; declare it first", quote(id)));
    return *device;
  }

  void open(std::string_view name, const Attributes& attribute) override {
    if (name == "host" || name == "router") {
      fabric.declare(fabric.device(attribute["id"]),
                     name == "host" ? Fabric::Role::server : Fabric::Role::is_switch);
    } else if (name == "link") {
      const auto rate = parse_link_rate(attribute["bandwidth"]);
      if (!rate)
        fail(fmt::format("the bandwidth {} is not understood; write one like 100Gbps",
                         quote(attribute["bandwidth"])));
      speeds_[std::string(attribute["id"])] =
          located(where(), [&] { return fabric.speed(attribute["bandwidth"], *rate); });
    } else if (name == "route") {
      route_ = {{known_device(attribute["src"])}, {known_device(attribute["dst"])}, 0, line()};
    } else if (name == "link_ctn" && parent() == "route") {
      const auto speed = speeds_.find(std::string(attribute["id"]));
      if (speed == speeds_.end())
        fail(fmt::format("there is no link {}; declare it first", quote(attribute["id"])));
      if (std::exchange(route_.speed, speed->second) != 0) fail_with("a route of several links");
      fabric.cables.push_back(route_);
    } else if (name == "zone" || name == "AS") {
      if (std::exchange(has_zone_, true)) fail_with("several zones");
    } else if (name != "platform" && name != "prop" && name != "config" && name != "disk") {
      fail_with(fmt::format("a <{}>", name));
    }
  }

  tsl::robin_map<std::string, Node> speeds_;
  Fabric::Cable route_{};
  bool has_zone_ = false;
};

}  // namespace

bool is_simgrid(const TextFile& file) { return xml_root(file.text) == "platform"; }

StoredGraph parse_simgrid(const TextFile& file, const ReadOptions& options) {
  PlatformReader reader(file);
  reader.parse(file.text);
  return build_fabric(std::move(reader.fabric), options);
}

}  // namespace topofront
