#include "engine/io/graphs/other_files.hpp"

#include <fmt/format.h>

#include <array>
#include <regex>

#include "engine/base/text.hpp"
#include "engine/io/lines.hpp"
#include "engine/io/xml_reader.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

constexpr Count kTopLines = 30;
constexpr std::string_view kConvert = "save the graph as an edge list, GraphML or DOT";

struct OtherFile {
  std::regex line;
  std::string_view what;
  std::string_view way_out = kConvert;
  bool is_first_line = false;
};

const std::vector<OtherFile>& other_files() {
  const auto starting = [](const char* pattern) { return std::regex(pattern, std::regex::icase); };
  static const std::vector<OtherFile> all = {
      {starting(R"(\{\s*("|$)|\[\s*([\[{]|$))"), "JSON or a printed array", kConvert, true},
      {starting(R"(graph\s*(\[|$)|creator\s+")"), "GML"},
      {starting(R"(\*(vertices|network)\b)"), "a Pajek network"},
      {starting(R"(p\s+(edge|col|sp|max|min|tw)\s+\d+\s+\d+)"), "a DIMACS graph"},
      {starting(R"(@(nodes|arcs|edges)\b|dl\s+n\s*=|nodedef>|leda\.graph|\(tlp\b)"),
       "a graph in another tool's format"},
      {starting(R"((ca|switch|router)\s+: 0x)"), "a list of InfiniBand devices, without their cables",
       "run ibnetdiscover without options, or iblinkinfo"},
      {starting(R"((nodename|clustername|partitionname)\s*=)"), "Slurm's list of nodes, which has no links",
       "give topology.conf, or the output of scontrol show topology"},
      {starting(R"(\[(constraints|objectives|families|parameters)\b)"), "a constraint file",
       "give it to topofront search"},
      {starting(R"((chassisid|sysname):\s|interface:\s.*\bvia: |device id:\s)"),
       "one switch's list of LLDP neighbours",
       "gather all the switches' into a table with the columns device, port, peer and peer port"},
      {starting(R"([\w.-]+: +(sw|ca)\s+\d+\s+\d+ 0x)"),
       "ibnetdiscover's output with a host's name before each line", "remove the names, as pdsh -N does"},
      {starting(R"(-\s+endpoints:\s)"), "a containerlab topology"},
      {starting(R"([a-z_][\w-]*: +\[|---$)"), "YAML", kConvert, true},
      {starting(R"(%pdf-)"), "a PDF", "save its table as CSV", true},
  };
  return all;
}

}  // namespace

void refuse_other_files(const TextFile& file) {
  if (const std::string_view root = xml_root(file.text); !root.empty())
    throw InputError({file.name, 1}, fmt::format("this is XML that starts with {}, and not GraphML; {}",
                                                 quote(root), kConvert));
  Lines lines(file.text);
  for (Count seen = 0; seen < kTopLines && lines.next_content("#"); ++seen) {
    const std::string line(lines.line().substr(0, 200));
    for (const OtherFile& other : other_files()) {
      if ((seen == 0 || !other.is_first_line) &&
          std::regex_search(line, other.line, std::regex_constants::match_continuous))
        throw InputError({file.name, lines.number()},
                         fmt::format("this seems to be {}, which is not read as a network; {}", other.what,
                                     other.way_out));
    }
  }
}

}  // namespace topofront
