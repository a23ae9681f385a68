// The topology file of ASTRA-sim's ns-3 back end: NODES SWITCHES LINKS, the numbers of the switches, and then
// "0 4 400Gbps 0.0005ms 0" for each link. SimAI's starts NODES GPUS_PER_SERVER NVSWITCHES SWITCHES LINKS GPU,
// and lists the NVSwitches before the switches.
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/io/graphs/link_rate.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

struct Sizes {
  Count nodes;
  Count nvswitches;
  Count switches;
  Count links;
};

std::optional<Sizes> sizes_in(std::string_view line) {
  const auto words = split(line.substr(0, 200), " \t");
  if (words.size() != 3 && words.size() != 6) return {};
  std::vector<Count> numbers;
  for (const std::string_view word : std::span(words).first(std::min<size_t>(words.size(), 5))) {
    numbers.push_back(parse_integer(word).value_or(-1));
    if (numbers.back() < 0 || numbers.back() > kMaxNodes) return {};
  }
  return words.size() == 3 ? Sizes{numbers[0], 0, numbers[1], numbers[2]}
                           : Sizes{numbers[0], numbers[2], numbers[3], numbers[4]};
}

bool is_link_line(std::string_view line) {
  Words words(line);
  return parse_integer(words.next()) && parse_integer(words.next()) && parse_link_rate(words.next()) &&
         !words.next().empty() && parse_real(words.next()) && words.next().empty();
}

class Ns3Reader {
 public:
  explicit Ns3Reader(const TextFile& file) : fabric_(file.name), lines_(file.text) {}

  StoredGraph read(const ReadOptions& options) {
    const auto sizes = sizes_in(lines_.next_content("#") ? lines_.line() : "");
    if (!sizes) fail("the first line must count the nodes, the switches and the links");
    sizes_ = *sizes;
    read_switches();
    for (Count done = 0; done < sizes_.links; ++done) {
      if (!lines_.next_content("#"))
        fail(fmt::format("the file ends after {} of its {}; it may be cut short", done,
                         counted(sizes_.links, "link")));
      read_link();
    }
    read_tail();
    if (to_nvswitches_ > 0)
      fabric_.notes.push_back(fmt::format("left out {} to NVSwitches, which are within servers",
                                          counted(to_nvswitches_, "link")));
    if (const Count lone = sizes_.nodes - fabric_.ids.size(); lone > 0)
      fabric_.notes.push_back(fmt::format("left out {} that no link reaches", counted(lone, "server")));
    fabric_.order_by_number();
    return build_fabric(std::move(fabric_), options);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw InputError({fabric_.file, lines_.number()}, message);
  }

  Node device(std::string_view word, Fabric::Role if_new) {
    const auto number = parse_integer(word);
    if (!number || *number < 0 || *number >= sizes_.nodes)
      fail(fmt::format("{} is not a node from 0 to {}; correct it, or the first line", quote(word),
                       sizes_.nodes - 1));
    const Count known = fabric_.ids.size();
    const Node found = fabric_.device(std::to_string(*number));
    if (found == known) fabric_.devices[found].role = if_new;
    return found;
  }

  void read_switches() {
    const Count all = sizes_.nvswitches + sizes_.switches;
    while (fabric_.ids.size() < all) {
      if (!lines_.next_content("#") || is_link_line(lines_.line()))
        fail(fmt::format("only {} of the {} switches are listed; correct the list, or the first line",
                         fabric_.ids.size(), all));
      for (const std::string_view word : split(lines_.line(), " \t")) {
        const Count listed = fabric_.ids.size();
        if (device(word, listed < sizes_.nvswitches ? Fabric::Role::other : Fabric::Role::is_switch) !=
                listed ||
            listed == all)
          fail(fmt::format("switch {} is listed twice, or is past the count in the first line; correct one",
                           word));
      }
    }
  }

  void read_link() {
    if (!is_link_line(lines_.line()))
      fail(fmt::format("{} is not a link such as 0 4 400Gbps 0.001ms 0; the file may be cut short",
                       quote(lines_.line())));
    Words words(lines_.line());
    const Node from = device(words.next(), Fabric::Role::server);
    const Node to = device(words.next(), Fabric::Role::server);
    const std::string_view rate = words.next();
    const Node speed =
        located({fabric_.file, lines_.number()}, [&] { return fabric_.speed(rate, *parse_link_rate(rate)); });
    if (std::min(from, to) < sizes_.nvswitches) {
      ++to_nvswitches_;
    } else {
      fabric_.cables.push_back({{from}, {to}, speed, lines_.number()});
    }
  }

  /// The simulator stops after the last link, and its examples explain themselves below that.
  void read_tail() {
    fabric_.reversed = Reversed::other_link;
    if (!lines_.next_content("#")) return;
    fabric_.notes.push_back(
        fmt::format("left out the text from line {} on, as the simulator does", lines_.number()));
    do {
      if (is_link_line(lines_.line()))
        fail(fmt::format("this link is past the {} that the first line counts; correct one",
                         with_commas(sizes_.links)));
    } while (lines_.next_content("#"));
  }

  Fabric fabric_;
  Lines lines_;
  Sizes sizes_{};
  Count to_nvswitches_ = 0;
};

}  // namespace

bool is_ns3_topology(const TextFile& file) {
  return sizes_in(first_line(file.text, "#")) && any_top_line(file.text, "#", 1000, is_link_line);
}

StoredGraph parse_ns3_topology(const TextFile& file, const ReadOptions& options) {
  return Ns3Reader(file).read(options);
}

}  // namespace topofront
