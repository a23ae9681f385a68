#include "cli/command.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {

Option flag(std::string names, std::string help) {
  return {std::move(names), "", std::move(help), Option::Takes::nothing};
}

Option output_option(const std::string& more_forms) {
  const std::string forms = more_forms + (more_forms.empty() ? "" : ", ") + ".csv, .xlsx, .json, .md or .txt";
  return {"-o,--output", "FILE",
          std::string("Write here instead of standard output, as ").append(forms).append("; may be repeated"),
          Option::Takes::many};
}

Option designs_option() {
  return {"DESIGN", "", "Designs such as slimfly:q=5; `topofront families` lists them", Option::Takes::many};
}

Option p_option() { return {"--p", "N", "Endpoints per hosting node, for designs that give no p"}; }

Option method_option() {
  return {"--method", "auto|bfs", "bfs builds the graph and ignores formulas and symmetry"};
}

Option capacity_option() {
  return {"--capacity", "CLASS=X", "The capacity of a class of links, such as global=2; may be repeated",
          Option::Takes::many};
}

Option catalogue_option() {
  return {"--catalogue", "FILE", "A CSV table of switches and cables, for cost and power"};
}

Option floor_option() {
  return {"--floor", "KEY=X", "A setting of the floor layout, such as rack_endpoints=64; may be repeated",
          Option::Takes::many};
}

std::vector<Option> mapping_options() {
  return {{"--objective", "dilation|congestion", "What the placement minimizes (default: dilation)"},
          {"--routing", "paths|ecmp|valiant",
           "Even over all shortest paths (default), even at each hop, or through a random host"},
          {"--effort", "N", "How long to refine; time grows in proportion (default: 1)"},
          flag("--pattern", "Give every pair that communicates weight 1")};
}

std::vector<Command> all_commands() {
  return {init_command(),    search_command(), report_command(),   eval_command(),    hist_command(),
          explain_command(), bom_command(),    faults_command(),   map_command(),     export_command(),
          diff_command(),    merge_command(),  families_command(), metrics_command(), manual_command()};
}

Option cache_option() {
  return {"--cache", "FILE", "Keep costly results in this SQLite file, and reuse them"};
}

void Given::substitute(std::string_view mark, const std::string& text) {
  for (auto& entry : values_) {
    for (std::string& value : entry.second) value = replace_all(value, mark, text);
  }
}

const std::vector<std::string>& Given::all(const std::string& name) const {
  static const std::vector<std::string> none;
  const auto found = values_.find(name);
  return found == values_.end() ? none : found->second;
}

std::optional<Count> Given::count(const std::string& name, Count least, Count most) const {
  if (!has(name)) return {};
  return parse_count(one(name), name, least, most);
}

std::string Given::choice(const std::string& name, const std::vector<std::string>& words) const {
  if (!has(name)) return words[0];
  std::string word = lowercase(one(name));
  if (std::find(words.begin(), words.end(), word) == words.end())
    throw InputError(unknown_name(name, one(name), words));
  return word;
}

}  // namespace topofront
