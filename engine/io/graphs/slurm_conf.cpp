// Slurm's topology.conf(5), and what `scontrol show topology` prints of it:
//
//   SwitchName=leaf1 Nodes=cn[01-16]
//   SwitchName=root Level=1 LinkSpeed=1 Nodes=cn[01-32] Switches=leaf[1-2]
#include <fmt/format.h>

#include <map>
#include <set>

#include "engine/base/text.hpp"
#include "engine/io/graphs/slurm_tree.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

using SwitchLine = std::map<std::string, std::string_view>;

std::string first_key(std::string_view line) {
  return line.find('=') == std::string_view::npos ? "" : lowercase(trim(line.substr(0, line.find('='))));
}

/// Keys ignore case, blanks may stand around =, and a value may be in quotes.
SwitchLine settings_in(std::string_view line) {
  SwitchLine settings;
  for (std::string_view rest = trim(line); !rest.empty(); rest = trim(rest)) {
    const std::string key = first_key(rest);
    if (key != "switchname" && key != "switches" && key != "nodes" && key != "linkspeed" && key != "level") {
      throw InputError(
          fmt::format("{} is not a setting of Slurm's tree; write SwitchName=NAME with Nodes=LIST or "
                      "Switches=LIST, and put the lines of any Include in its place",
                      quote(rest)));
    }
    rest = trim(rest.substr(rest.find('=') + 1));
    const bool is_quoted = rest.starts_with('"');
    const size_t end = is_quoted ? rest.find('"', 1) : std::min(rest.find_first_of(" \t"), rest.size());
    if (end == std::string_view::npos) throw InputError("a quote does not close; the file may be cut short");
    const std::string_view value = rest.substr(0, end).substr(is_quoted ? 1 : 0);
    if (value.find('=') != std::string_view::npos || (value.empty() && !is_quoted))
      throw InputError(fmt::format("{} has no value; give it one, as the file may be cut short", key));
    if (!settings.emplace(key, value == "(null)" ? "" : value).second)
      throw InputError(fmt::format("{} is given twice; start a new line for each switch", key));
    rest.remove_prefix(is_quoted ? end + 1 : end);
  }
  return settings;
}

/// The line without its comment, and with those that a backslash joins to it.
std::string whole_line(Lines& lines) {
  std::string text;
  do {
    if (text.ends_with('\\')) text.pop_back();
    text += trim(lines.line().substr(0, lines.line().find('#')));
  } while (text.ends_with('\\') && lines.next());
  return text;
}

}  // namespace

bool is_slurm_conf(const TextFile& file) {
  return any_top_line(file.text, "#", 20, [](std::string_view line) {
    const std::string key = first_key(line.substr(0, 40));
    return key == "switchname" || key == "blockname" || key == "ringname";
  });
}

StoredGraph parse_slurm_conf(const TextFile& file, const ReadOptions& options) {
  SlurmTree tree(file.name);
  std::set<std::string> speeds;
  for (Lines lines(file.text); lines.next_content("#");) {
    const Location where{file.name, lines.number()};
    const std::string line = whole_line(lines);
    if (const std::string key = first_key(line); key.starts_with("block") || key == "ringname")
      throw SlurmTree::no_links(where, key == "ringname" ? "ring" : "block");
    if (line.empty() || line.find(" scontrol show topo") != std::string::npos) continue;
    SwitchLine settings = located(where, [&] { return settings_in(line); });
    if (!settings.contains("nodes") && !settings.contains("switches"))
      throw InputError(where,
                       "the switch has neither Nodes nor Switches; add one, as the file may be cut short");
    if (settings.contains("linkspeed")) speeds.emplace(settings["linkspeed"]);
    // scontrol lists all the servers below a switch, however far down.
    const bool lists_all_below = settings.contains("level") && !settings["switches"].empty();
    tree.add_switch(settings["switchname"], settings["switches"], lists_all_below ? "" : settings["nodes"],
                    where.line);
  }
  StoredGraph graph = tree.finish(options);
  if (speeds.size() > 1) graph.notes.emplace_back("ignored LinkSpeed, as Slurm does");
  return graph;
}

}  // namespace topofront
