// Reading a fabric in each kind of file, at ten thousand to a million cables.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <sstream>

#include "api/export.hpp"
#include "engine/io/graphs/graph_formats.hpp"
#include "engine/io/input_file.hpp"

namespace topofront {
namespace {

/// A torus has three links for each switch, and here seven endpoints.
constexpr Count kCablesPerSwitch = 10;

std::string exported(const std::string& format, Count cables) {
  const api::Context context;
  const api::Design design(context, fmt::format("torus:dims=10x10x{}", cables / kCablesPerSwitch / 100),
                           kCablesPerSwitch - 3);
  std::ostringstream text;
  api::export_design(context, design, format == "xlsx" ? "cables" : format, text,
                     {.table_format = format == "xlsx" ? api::Format::xlsx : api::Format::csv});
  return text.str();
}

/// Each switch has a cable to the next, the 31st and the 977th, and the others to servers.
std::string listed(const std::string& format, Count cables) {
  const Count switches = cables / kCablesPerSwitch;
  std::string text = format == "table" ? "ID,Rack,Device A,Port A,Device B,Port B,Speed\n" : "";
  for (Count cable = 0; cable < cables; ++cable) {
    const Count from = cable / kCablesPerSwitch;
    const Count port = cable % kCablesPerSwitch;
    const bool is_link = port < 3;
    const Count to = is_link ? (from + std::array{1, 31, 977}[port]) % switches : switches + cable;
    const std::array names = {fmt::format("switch{}", from),
                              fmt::format("{}{}", is_link ? "switch" : "server", to)};
    const std::array<Count, 2> ports = {port + 1, is_link ? port + 11 : 1};
    if (format == "table")
      text += fmt::format("{},R{},{},{},{},{},400G\n", cable, from, names[0], ports[0], names[1], ports[1]);
    if (format == "dot") text += fmt::format("{}:{} -- {}:{}\n", names[0], ports[0], names[1], ports[1]);
    const std::array ends = {fmt::format("SW 1 {} {:#018x}", ports[0], from),
                             fmt::format("{} 1 {} {:#018x}", is_link ? "SW" : "CA", ports[1], to)};
    for (size_t near = 0; near < 2 && format == "ibnetdiscover-p"; ++near)
      text += fmt::format("{} 4x NDR - {} ( '{}' - '{}' )\n", ends[near], ends[1 - near], names[near],
                          names[1 - near]);
  }
  return format == "dot" ? fmt::format("graph {{\n{}}}\n", text) : text;
}

void reading(benchmark::State& state, const std::string& format) {
  const Count cables = state.range(0);
  const bool is_listed = format == "table" || format == "dot" || format == "ibnetdiscover-p";
  const std::string bytes = is_listed ? listed(format, cables) : exported(format, cables);
  const ReadOptions options{.servers = format == "table" || format == "dot" ? "server*" : ""};
  Count found = 0;
  for ([[maybe_unused]] auto round : state) {
    const StoredGraph graph =
        parse_graph(open_input({"f"}, bytes, Count{1} << 30, {is_cabling_table}), options);
    found = graph.graph.arcs() / 2 + std::ssize(graph.cabling.endpoints);
  }
  state.counters["cables"] = static_cast<double>(found);
}

const bool kRegistered = [] {
  for (const std::string format :
       {"table", "cables", "xlsx", "ibsim", "ibnetdiscover-p", "dot", "slurm", "booksim", "simgrid"}) {
    benchmark::RegisterBenchmark(("reading/" + format).c_str(), reading, format)
        ->RangeMultiplier(10)
        ->Range(10'000, 1'000'000)
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace topofront
