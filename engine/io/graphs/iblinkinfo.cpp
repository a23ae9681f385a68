// The output of iblinkinfo(8), which has a line for each port, under a heading for each device:
//
//   Switch: 0x0002c903 leaf1:
//      3    1[  ] ==( 4X  53.125 Gbps Active/  LinkUp)==>   6    1[  ] "node01 mlx5_0" ( )
//
// With -l there are no headings. Each line then starts with its GUID and name, and has the far GUID too.
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/io/graphs/infiniband.hpp"
#include "engine/io/graphs/link_rate.hpp"

namespace topofront {
namespace {

using Role = Fabric::Role;

/// The text on one side of the link's state.
struct PortText {
  std::string_view guid;
  std::string_view lid;
  std::string_view port;
  std::optional<std::string_view> name;

  explicit PortText(std::string_view text) {
    const size_t open = text.find('"');
    const size_t close = text.rfind('"');
    if (open != close) name = trim(text.substr(open + 1, close - open - 1));
    for (const std::string_view part :
         {text.substr(0, open),
          open == close || text.find('[', close) == kNowhere ? "" : text.substr(close + 1)}) {
      if (!port.empty()) break;
      Words words(part.substr(0, part.find('[')));
      for (std::string_view word = words.next(); !word.empty(); word = words.next())
        (word.starts_with("0x") ? guid : (lid.empty() ? lid : port)) = word;
    }
  }
};

/// "4X 53.125 Gbps Active/ LinkUp" gives 4xHDR.
std::string speed_in(std::string_view state) {
  Words words(state);
  const std::string width = lowercase(words.next());
  const std::string_view lane = words.next();
  const std::string_view generation = state.find("FDR10") == kNowhere ? infiniband_generation(lane) : "FDR10";
  return generation.empty() ? fmt::format("{}{}G", width, lane) : width + std::string(generation);
}

class LinkReader {
 public:
  explicit LinkReader(const TextFile& file) : dump_(file) {}

  StoredGraph read(const ReadOptions& options) {
    while (dump_.next_line()) {
      if (dump_.lines.line().find("==(") == kNowhere) {
        read_heading();
      } else {
        read_port();
      }
    }
    // With -l, only a switch has several ports under one GUID.
    for (const Node device : std::vector(dump_.fabric.declared)) {
      if (device < lines_of_.size() && lines_of_[device] == 1)
        dump_.describe(device, Role::server, std::string(dump_.fabric.devices[device].description));
    }
    if (unreached_ > 0)
      dump_.fabric.notes.push_back(
          fmt::format("left out {} whose far end did not answer", counted(unreached_, "port")));
    if (dump_.fabric.cables.empty()) dump_.fail("no port has a cable; run iblinkinfo without --down");
    dump_.allow_unlisted_adapters();
    return dump_.finish(options);
  }

 private:
  [[noreturn]] void fail() const {
    dump_.fail(
        fmt::format("{} is not a line of iblinkinfo; the file may be cut short", quote(dump_.lines.line())));
  }

  void read_heading() {
    std::string_view rest = dump_.lines.line();
    const std::string_view kind = rest.substr(0, rest.find_first_of(": "));
    if ((kind != "Switch" && kind != "CA" && kind != "Router") || !rest.ends_with(':') ||
        rest.size() < kind.size() + 2)
      fail();
    role_ = kind == "Switch" ? Role::is_switch : (kind == "CA" ? Role::server : Role::other);
    rest = trim(rest.substr(kind.size() + 1, rest.size() - kind.size() - 2));
    heading_ = rest.starts_with("0x") ? trim(rest.substr(Words(rest).next().size())) : rest;
  }

  /// Without -l, a far end has no GUID, so a device is known by its LID and its name.
  Node device_at(const PortText& side, std::string_view name, bool by_guid) {
    return dump_.fabric.device(by_guid ? std::string(side.guid) : fmt::format("{} lid {}", name, side.lid));
  }

  void read_port() {
    const std::string_view line = dump_.lines.line();
    const size_t open = line.find("==(");
    const size_t close = line.find(")==>", open);
    if (close == kNowhere) fail();
    const PortText near(line.substr(0, open));
    const PortText far(line.substr(close + 4));
    const bool by_guid = near.name.has_value();
    if (near.port.empty() || !far.name || (by_guid ? near.guid.empty() : !role_)) fail();
    const std::string_view name = near.name.value_or(heading_);
    const Node device = device_at(near, name, by_guid);
    if (!dump_.fabric.devices[device].is_declared)
      dump_.describe(device, by_guid ? Role::is_switch : *role_, name);
    if (by_guid) {
      lines_of_.resize(dump_.fabric.devices.size());
      ++lines_of_[device];
    }
    if (far.port.empty()) {
      unreached_ += line.substr(open, close - open).find("Down") == kNowhere ? 1 : 0;
      return;
    }
    const Node other = device_at(far, *far.name, by_guid);
    dump_.mention_adapter(other, *far.name);
    const Fabric::End here = dump_.port(device, near.port);
    dump_.add(here, dump_.port(other, far.port), speed_in(line.substr(open + 3, close - open - 3)));
  }

  InfinibandDump dump_;
  std::optional<Role> role_;
  std::string_view heading_;
  std::vector<Count> lines_of_;
  Count unreached_ = 0;
};

}  // namespace

bool is_iblinkinfo(const TextFile& file) {
  return InfinibandDump::has_top_line(file,
                                      [](std::string_view line) { return line.find("] ==(") != kNowhere; });
}

StoredGraph parse_iblinkinfo(const TextFile& file, const ReadOptions& options) {
  return LinkReader(file).read(options);
}

}  // namespace topofront
