// The outputs of ibnetdiscover(8). Its topology file is also ibsim's net file:
//
//   Switch 36 "S-0002c903"   # "description" ...
//   [1]  "H-0002c904"[1](2c905)   # "description" lid 4 4xHDR
//
// With -p it has a line for each port:
//
//   SW 1 2 0x0002c903 4x HDR - CA 11 1 0x0002c905 ( 'leaf1' - 'node01 mlx5_0' )
#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/io/graphs/infiniband.hpp"

namespace topofront {
namespace {

using Role = Fabric::Role;

std::optional<Role> role_named(std::string_view word) {
  if (word == "Switch" || word == "SW") return Role::is_switch;
  if (word == "Ca" || word == "Hca" || word == "CA") return Role::server;
  return word == "Rt" || word == "RT" ? std::optional(Role::other) : std::nullopt;
}

/// From the first mark to the last; empty without two.
std::string_view between(std::string_view text, char mark) {
  const size_t first = text.find(mark);
  return first == text.rfind(mark) ? "" : text.substr(first + 1, text.rfind(mark) - first - 1);
}

class TopologyReader {
 public:
  explicit TopologyReader(const TextFile& file) : dump_(file) {}

  StoredGraph read(const ReadOptions& options) {
    while (dump_.next_line()) {
      const std::string_view first = Words(dump_.lines.line()).next();
      if (first.starts_with('[')) {
        read_cable();
      } else if (const auto role = role_named(first)) {
        read_device(*role, dump_.lines.line().substr(first.size()));
      } else if (!is_remark(first)) {
        dump_.fail(
            fmt::format("{} is not a line of an ibnetdiscover dump; remove it, or run ibnetdiscover again "
                        "without options",
                        quote(dump_.lines.line())));
      }
    }
    return dump_.finish(options);
  }

 private:
  /// Attributes, the headings of --grouping, and ibsim's commands.
  static bool is_remark(std::string_view first) {
    return first.find('=') != kNowhere || first == "Chassis" || first == "Non-Chassis" ||
           first == "Hostname:" || first == "do";
  }

  /// Takes the text between the next two marks off the front of `rest`.
  std::string_view take(std::string_view& rest, char open, char close, std::string_view what) const {
    const size_t start = rest.find(open);
    const size_t end = start == kNowhere ? start : rest.find(close, start + 1);
    if (end == kNowhere || rest.substr(0, start).find('#') != kNowhere)
      dump_.fail(fmt::format("{} is missing; the file may be cut short", what));
    const std::string_view inside = rest.substr(start + 1, end - start - 1);
    rest.remove_prefix(end + 1);
    return inside;
  }

  void read_device(Role role, std::string_view rest) {
    const std::string_view ports = Words(rest).next();
    const std::string_view id = take(rest, '"', '"', "the device's name in quotes");
    current_ = dump_.fabric.device(id);
    dump_.port(*current_, ports);
    ports_ = *parse_integer(trim(ports));
    if (dump_.fabric.devices[*current_].is_declared)
      dump_.fail(fmt::format("{} is described twice; keep one dump in the file", quote(id)));
    // ibsim's files have a description or a name where a real dump has a GUID.
    const bool is_guid = id.size() == 18 && id[1] == '-';
    dump_.describe(*current_, role, between(rest, '"').empty() && !is_guid ? id : between(rest, '"'));
  }

  void read_cable() {
    if (!current_)
      dump_.fail("a port comes before any Switch or Ca line; the start of the file may be missing");
    std::string_view rest = dump_.lines.line();
    const Fabric::End near = dump_.port(*current_, take(rest, '[', ']', "the port's number"), ports_);
    const Node device = dump_.fabric.device(take(rest, '"', '"', "the far device's name"));
    const Fabric::End far = dump_.port(device, take(rest, '[', ']', "the far port's number"));
    std::string_view speed;
    Words words(rest.substr(rest.rfind('"') + 1));
    for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
      if (word.find('x') <= 2 && parse_integer(word.substr(0, word.find('x')))) speed = word;
    }
    dump_.add(near, far, speed);
  }

  InfinibandDump dump_;
  std::optional<Node> current_;
  Count ports_ = 0;
};

/// "SW 1 2 0x0002c903".
struct PortFields {
  std::optional<Role> role;
  std::optional<Count> lid;
  std::string_view port;
  std::string_view guid;

  explicit PortFields(Words& words)
      : role(role_named(words.next())),
        lid(parse_integer(words.next())),
        port(words.next()),
        guid(words.next()) {}
  [[nodiscard]] bool is_whole() const { return role && lid && parse_integer(port) && guid.starts_with("0x"); }
  /// As the topology file has it.
  [[nodiscard]] std::string id() const {
    return fmt::format("{}-{}", "SHR"[static_cast<size_t>(*role)], guid.substr(2));
  }
};

void read_port_line(InfinibandDump& dump) {
  const std::string_view line = dump.lines.line();
  const auto fail = [&] {
    dump.fail(fmt::format("{} is not a line of ibnetdiscover -p; the file may be cut short", quote(line)));
  };
  Words words(line);
  const PortFields near(words);
  const std::string_view width = words.next();
  const std::string speed = fmt::format("{}{}", width, words.next());
  const std::string_view names = between(line, '\'');
  const size_t dash = names.find("' - '");
  const bool is_cabled = words.next() == "-";
  if (!near.is_whole() || !line.ends_with(is_cabled ? ')' : '\'') || (is_cabled && dash == kNowhere)) fail();
  const Node device = dump.fabric.device(near.id());
  if (!dump.fabric.devices[device].is_declared) dump.describe(device, *near.role, names.substr(0, dash));
  if (!is_cabled) return;
  const PortFields far(words);
  if (!far.is_whole()) fail();
  const Node other = dump.fabric.device(far.id());
  if (far.role == Role::server) dump.mention_adapter(other, names.substr(dash + 5));
  const Fabric::End here = dump.port(device, near.port);
  dump.add(here, dump.port(other, far.port), speed);
}

}  // namespace

bool is_ibnetdiscover(const TextFile& file) {
  return InfinibandDump::has_top_line(file, [](std::string_view line) {
    Words words(line);
    const bool is_device =
        role_named(words.next()) && parse_integer(words.next()) && words.next().starts_with('"');
    return is_device || line.starts_with("vendid=") || line.starts_with("switchguid=");
  });
}

StoredGraph parse_ibnetdiscover(const TextFile& file, const ReadOptions& options) {
  return TopologyReader(file).read(options);
}

bool is_ibnetdiscover_ports(const TextFile& file) {
  return InfinibandDump::has_top_line(file, [](std::string_view line) {
    Words words(line);
    return PortFields(words).is_whole();
  });
}

StoredGraph parse_ibnetdiscover_ports(const TextFile& file, const ReadOptions& options) {
  InfinibandDump dump(file);
  while (dump.next_line()) read_port_line(dump);
  dump.allow_unlisted_adapters();
  return dump.finish(options);
}

}  // namespace topofront
