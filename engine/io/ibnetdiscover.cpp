// The topology file of ibnetdiscover(8), which is also ibsim's net file. Switches become nodes, and
// each adapter port that is cabled to one becomes an endpoint.
//
//   Switch 36 "S-0002c903"   # "description" ...
//   [1]  "H-0002c904"[1](2c905)   # ...
#include <fmt/format.h>

#include <map>

#include "engine/base/text.hpp"
#include "engine/io/graph_assembly.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

using Socket = std::pair<Node, Count>;  // a device and one of its ports

struct Device {
  enum class Kind { undeclared, is_switch, adapter, other };
  Kind kind = Kind::undeclared;
  Count ports = 0;
};

class FabricReader {
 public:
  explicit FabricReader(const TextFile& file) : file_(file), lines_(file.text) {}

  StoredGraph read() {
    while (lines_.next_content("#")) {
      const std::string_view first = Words(lines_.line()).next();
      if (first.starts_with('[')) {
        read_cable();
      } else if (first == "Switch" || first == "Ca" || first == "Hca" || first == "Rt") {
        read_device(first);
      } else if (!is_remark(first)) {
        fail(
            fmt::format("{} is not a line of an ibnetdiscover dump; remove it, or run ibnetdiscover again "
                        "without options",
                        quote(lines_.line())));
      }
    }
    return build();
  }

 private:
  struct Cable {
    Socket far;
    Count line;
  };

  [[noreturn]] void fail(const std::string& message) const {
    throw InputError({file_.name, lines_.number()}, message);
  }

  /// Attributes, the headings of --grouping, warnings from the tool, and ibsim's commands.
  static bool is_remark(std::string_view first) {
    return first.find('=') != std::string_view::npos || first == "Chassis" || first == "Non-Chassis" ||
           first == "Hostname:" || first == "ibwarn:" || first.starts_with("src/") || first == "DR" ||
           first == "do";
  }

  /// Takes the text between the next two marks off the front of `rest`.
  std::string_view take(std::string_view& rest, char open, char close, std::string_view what) const {
    const size_t start = rest.find(open);
    const size_t end = start == std::string_view::npos ? start : rest.find(close, start + 1);
    if (end == std::string_view::npos || rest.substr(0, start).find('#') != std::string_view::npos)
      fail(fmt::format("{} is missing; the file may be cut short", what));
    const std::string_view inside = rest.substr(start + 1, end - start - 1);
    rest.remove_prefix(end + 1);
    return inside;
  }

  Count port_number(std::string_view text, Count most) const {
    const auto number = parse_integer(trim(text));
    if (!number || *number < 1 || *number > most)
      fail(fmt::format("{} is not a port from 1 to {}; correct it", quote(text), most));
    return *number;
  }

  Node device_named(std::string_view name) {
    const Node device = names_.number(name);
    devices_.resize(names_.size());
    return device;
  }

  void read_device(std::string_view keyword) {
    std::string_view rest = lines_.line().substr(keyword.size());
    const Count ports = port_number(Words(rest).next(), kMaxFileNodes);
    const std::string_view name = take(rest, '"', '"', "the device's name in quotes");
    current_ = device_named(name);
    if (devices_[*current_].kind != Device::Kind::undeclared)
      fail(fmt::format("{} is described twice; keep one dump in the file", quote(name)));
    // Switches that can reduce data show an adapter of their own, which is no server.
    const bool is_server = keyword != "Rt" && rest.find("Aggregation Node") == std::string_view::npos;
    devices_[*current_] = {keyword == "Switch" ? Device::Kind::is_switch
                                               : (is_server ? Device::Kind::adapter : Device::Kind::other),
                           ports};
    if (keyword == "Switch") switches_.push_back(*current_);
  }

  void read_cable() {
    if (!current_) fail("a port comes before any Switch or Ca line; the start of the file may be missing");
    std::string_view rest = lines_.line();
    const Count port = port_number(take(rest, '[', ']', "the port's number"), devices_[*current_].ports);
    const Node far = device_named(take(rest, '"', '"', "the far device's name"));
    const Count far_port = port_number(take(rest, '[', ']', "the far port's number"), kMaxFileNodes);
    if (!cables_.emplace(Socket{*current_, port}, Cable{{far, far_port}, lines_.number()}).second)
      fail(fmt::format("port {} is listed twice; remove one", port));
  }

  void check_cable(const Socket& near, const Cable& cable, const std::vector<std::string>& names) const {
    const std::string far = quote(names[cable.far.first]);
    if (devices_[cable.far.first].kind == Device::Kind::undeclared) {
      throw InputError(
          {file_.name, cable.line},
          fmt::format("this port leads to {}, which the file never describes; it may be cut short", far));
    }
    if (const auto back = cables_.find(cable.far); back == cables_.end() || back->second.far != near) {
      throw InputError({file_.name, cable.line},
                       fmt::format("this port leads to port {} of {}, which does not lead back; the file may "
                                   "be cut short, or the fabric changed during the dump",
                                   cable.far.second, far));
    }
  }

  StoredGraph build() {
    const std::vector<std::string> names = names_.list();
    StoredGraph result;
    std::vector<Node> node_of(devices_.size());
    for (const Node device : switches_) {
      node_of[device] = static_cast<Node>(result.names.size());
      result.names.push_back(names[device]);
    }
    result.endpoints.resize(switches_.size());
    std::vector<Edge> pairs;
    Count left_out = 0;
    for (const auto& [near, cable] : cables_) {
      check_cable(near, cable, names);
      if (devices_[near.first].kind != Device::Kind::is_switch) continue;
      const Device::Kind far = devices_[cable.far.first].kind;
      if (far == Device::Kind::is_switch && near < cable.far)
        pairs.emplace_back(node_of[near.first], node_of[cable.far.first]);
      if (far == Device::Kind::adapter) ++result.endpoints[node_of[near.first]];
      if (far == Device::Kind::other) ++left_out;
    }
    if (switches_.empty()) fail("the dump has no switches; is it the whole file?");
    if (left_out > 0)
      result.notes.push_back(
          fmt::format("left out {} to routers and aggregation nodes", counted(left_out, "cable")));
    const Count hosts = put_hosts_first(pairs, result.names, result.endpoints);
    if (result.endpoints.empty())
      result.notes.emplace_back("the dump has no adapters, so every switch is given endpoints");
    link_pairs(result, std::move(pairs), std::ssize(switches_), hosts, Reversed::other_link);
    return result;
  }

  const TextFile& file_;
  Lines lines_;
  NodeNames names_;
  std::vector<Device> devices_;
  std::vector<Node> switches_;
  std::optional<Node> current_;
  std::map<Socket, Cable> cables_;
};

}  // namespace

StoredGraph parse_ibnetdiscover(const TextFile& file) { return FabricReader(file).read(); }

}  // namespace topofront
