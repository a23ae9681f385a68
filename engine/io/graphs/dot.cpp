// Graphviz's DOT, read with its own library, cgraph. The ports of "leaf1":"swp1" -- "spine1":"swp1" are kept,
// as in the cabling plans of Cumulus's PTM.
#include <cgraph.h>
#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <regex>

#include "engine/base/text.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/io/graphs/fabric_listings.hpp"
#include "engine/io/graphs/link_rate.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

/// {a b c} -- {d e f} stands for nine edges; this many beyond what the text could list one by one.
constexpr Count kMaxImpliedEdges = 2'000'000;

constexpr std::string_view kLastGraph = "topofront_end_of_file";

using DotGraph = std::unique_ptr<Agraph_t, int (*)(Agraph_t*)>;

/// cgraph's parser has global state, and its callbacks take no argument, so one file is read at a time.
struct Reading {
  std::mutex mutex;
  std::string_view rest;
  std::string messages;
  Count edges_left = 0;
  bool is_past_brace = false;
};

Reading& reading() {
  static Reading state;
  return state;
}

int read_piece(void* /*channel*/, char* buffer, int size) {
  // By lines and braces, so that what is left of the text tells where a graph ended. A newer cgraph drops
  // what it has read past that, so it gets one letter there.
  std::string_view& rest = reading().rest;
  const std::string_view piece = rest.substr(0, reading().is_past_brace ? 1 : size);
  const size_t length = reading().edges_left < 0
                            ? 0
                            : piece.copy(buffer, std::min(piece.find_first_of("\n}"), piece.size() - 1) + 1);
  reading().is_past_brace = piece.substr(0, length).ends_with('}');
  rest.remove_prefix(length);
  return static_cast<int>(length);
}

int keep_message(char* text) {  // NOLINT(readability-non-const-parameter): cgraph's type
  if (reading().messages.size() < 2000) reading().messages += text;
  return 0;
}

/// An edge without an id is not made.
auto give_id(void* state, int kind, char* name, IDTYPE* id, int creates)
    -> decltype(AgIdDisc.map(state, kind, name, id, creates)) {
  return kind == AGEDGE && creates != 0 && --reading().edges_left < 0
             ? 0
             : AgIdDisc.map(state, kind, name, id, creates);
}

/// The lexer outlives a file, so one that ends within a comment or a string would swallow the next.
void reset_lexer(const std::string& text, Agdisc_t& discipline) {
  const auto reads_after = [&](const std::string& start) {
    const std::string probe = fmt::format("{}\ngraph {} {{}}", start, kLastGraph);
    reading().rest = probe;
    reading().edges_left = 0;
    const DotGraph graph(agread(&reading(), &discipline), agclose);
    return graph && agnameof(graph.get()) == kLastGraph && reading().rest.empty();
  };
  for (const std::string& closer :
       {std::string("*/ ]"), std::string("\""), std::string(std::ranges::count(text, '<'), '>')}) {
    if (reads_after("")) return;
    reads_after(closer);
  }
}

DotGraph read_graph(const TextFile& file, Agdisc_t& discipline) {
  // A last graph of a known name shows that nothing else follows the first.
  // The directive before it starts cgraph's count of lines again.
  const std::string text = fmt::format("# 1\n{}\ngraph {} {{}}", file.text, kLastGraph);
  Reading& state = reading();
  state.rest = text;
  state.messages.clear();
  state.edges_left = std::ssize(text) + kMaxImpliedEdges;
  const agusererrf usual = agseterrf(keep_message);
  DotGraph graph(agread(&state, &discipline), agclose);
  const Count lines = std::count(text.data(), state.rest.data() - 1, '\n');
  const DotGraph next(graph ? agread(&state, &discipline) : nullptr, agclose);
  const bool is_whole = next && agnameof(next.get()) == kLastGraph && state.rest.empty();
  const bool is_too_large = state.edges_left < 0;
  const std::string messages = state.messages;
  if (!is_whole) reset_lexer(text, discipline);
  state.rest = {};
  agseterrf(usual);
  if (is_too_large)
    throw InputError({file.name, lines},
                     fmt::format("its subgraphs stand for more than the limit of {}; list the edges",
                                 counted(kMaxImpliedEdges, "edge")));
  if (is_whole && messages.empty()) return graph;
  if (graph && agnameof(graph.get()) != kLastGraph && messages.empty())
    throw InputError({file.name, lines + 1},
                     "a second graph, or other text, follows the first; keep one graph in the file");
  const Count last_line = std::ranges::count(file.text, '\n') + (file.text.ends_with('\n') ? 0 : 1);
  std::smatch line;
  std::regex_search(messages, line, std::regex("line ([0-9]{1,9})"));
  if (parse_integer(line.str(1)) > last_line)
    throw InputError({file.name, last_line}, "the graph does not close; the file may be cut short");
  throw InputError({file.name, parse_integer(line.str(1)).value_or(1)},
                   fmt::format("Graphviz does not read this as DOT ({}); correct it, and put names in quotes",
                               messages.empty() ? "there is no graph" : first_line(messages, "")));
}

std::string_view attribute(void* object, std::string name) {
  const char* value = agget(object, name.data());
  return value == nullptr ? "" : value;
}

/// Without the compass point, which says where a drawing puts the edge.
std::string_view port_of(Agedge_t* edge, const char* end) {
  constexpr std::array<std::string_view, 10> kCompass = {"n",  "ne", "e",  "se", "s",
                                                         "sw", "w",  "nw", "c",  "_"};
  const std::string_view port = attribute(edge, end);
  const size_t colon = port.rfind(':');
  if (std::ranges::count(kCompass, port.substr(colon + 1)) == 0) return port;
  return colon == std::string_view::npos ? "" : port.substr(0, colon);
}

Fabric fabric_of(Agraph_t* graph, const std::string& file) {
  Fabric fabric(file);
  fabric.reversed = agisdirected(graph) != 0 ? Reversed::same_link : Reversed::other_link;
  // topofront's export is named for its design, and draws the nodes without endpoints as boxes.
  const std::string_view title = agnameof(graph);
  const bool is_export =
      std::regex_search(std::string(title.substr(0, 80)), std::regex("^[a-z][a-z0-9_]*:[^ ]"));
  for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
    const bool is_box = is_export && attribute(node, "shape") == "box" && parse_integer(agnameof(node));
    fabric.devices[fabric.device(agnameof(node))].can_host =
        parse_truth(attribute(node, "host")).value_or(!is_box);
  }
  Count invisible = 0;
  Count unread = 0;
  for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
    const Node tail = fabric.device(agnameof(node));
    for (Agedge_t* edge = agfstout(graph, node); edge != nullptr; edge = agnxtout(graph, edge)) {
      if (attribute(edge, "style").find("invis") != std::string_view::npos) {
        ++invisible;
        continue;
      }
      const std::string_view speed = attribute(edge, "speed");
      const auto rate = parse_link_rate(speed);
      unread += !rate && !(speed.empty() && attribute(edge, "bandwidth").empty() &&
                           attribute(edge, "capacity").empty())
                    ? 1
                    : 0;
      fabric.cables.push_back({fabric.end(tail, port_of(edge, "tailport")),
                               fabric.end(fabric.device(agnameof(aghead(edge))), port_of(edge, "headport")),
                               rate ? located({file}, [&] { return fabric.speed(speed, *rate); }) : 0});
    }
  }
  if (invisible > 0) fabric.notes.push_back(fmt::format("left out {}", counted(invisible, "invisible edge")));
  if (unread > 0)
    fabric.notes.push_back(
        fmt::format("ignored the speed, bandwidth or capacity of {}; write it as speed=\"100G\"",
                    counted(unread, "edge")));
  return fabric;
}

Fabric read_fabric(const TextFile& file) {
  const std::lock_guard lock(reading().mutex);
  Agiddisc_t ids = AgIdDisc;
  ids.map = give_id;
  Agiodisc_t input = AgIoDisc;
  input.afread = read_piece;
  Agdisc_t discipline = AgDefaultDisc;
  discipline.id = &ids;
  discipline.io = &input;
  return fabric_of(read_graph(file, discipline).get(), file.name);
}

}  // namespace

bool is_dot(const TextFile& file) {
  std::string_view text = trim(file.text);
  while (text.starts_with('#') || text.starts_with("//") || text.starts_with("/*")) {
    const std::string_view end = text.starts_with("/*") ? "*/" : "\n";
    text = trim(text.substr(std::min(text.find(end), text.size() - end.size()) + end.size()));
  }
  static const std::regex start(R"((strict\s+)?(di)?graph(\s*"[^"]*"|\s+[^\s{]+)?\s*\{)", std::regex::icase);
  return std::regex_search(std::string(text.substr(0, 1000)), start, std::regex_constants::match_continuous);
}

StoredGraph parse_dot(const TextFile& file, const ReadOptions& options) {
  Fabric fabric = read_fabric(file);
  if (reuses_ports(fabric)) {
    for (Fabric::Cable& cable : fabric.cables) cable.near.port = cable.far.port = 0;
    fabric.notes.emplace_back("ignored the ports, as some have several edges");
  }
  return build_fabric(std::move(fabric), options);
}

}  // namespace topofront
