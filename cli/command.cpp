#include "cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/model.hpp"
#include "engine/base/option_values.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

std::vector<Option> options_of(const std::function<bool(const std::string& section)>& is_wanted) {
  std::vector<Option> options;
  for (const api::SettingFlag& setting : api::setting_flags()) {
    if (!is_wanted(setting.section)) continue;
    const Option::Takes takes = setting.repeats ? Option::Takes::many : Option::Takes::one;
    options.push_back({setting.flag, setting.value_name, setting.help,
                       setting.value_name.empty() ? Option::Takes::nothing : takes});
  }
  return options;
}

}  // namespace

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

std::vector<Option> setting_options(const std::vector<std::string_view>& left_out) {
  return options_of([&](const std::string& section) {
    return section != "workload" && std::ranges::count(left_out, section) == 0;
  });
}

std::vector<Option> workload_options() {
  return options_of([](const std::string& section) { return section == "workload"; });
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
  std::vector<Option> all;
  for (const std::vector<Option>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

std::vector<Option> common_options() {
  return {{"--format", "csv|json|table|markdown",
           "The form on standard output (default: table on a terminal, else csv)"},
          {"--csv-dialect", "excel|excel-eu",
           "CSV that Excel opens rightly; excel-eu has semicolons and decimal commas"},
          {"--threads", "N", "Threads to use (default: all cores, within any CPU quota)"},
          {"--memory", "SIZE",
           "Memory for graphs and their searches, such as 8G (default: 3/4 of what there is)"},
          {"--seed", "N", "Seed of sampled and heuristic metrics (default: 1)"},
          {"--plugin", "FILE.so", "Load more families; may be repeated", Option::Takes::many},
          flag("-q,--quiet", "No progress, notes or summary")};
}

Option cache_option() {
  return {"--cache", "FILE", "Keep costly results in this SQLite file, and reuse them"};
}

Option plan_option() {
  return {"--plan", "FILE",
          "Take the hardware, catalogue, floor and capacities from this constraint file; flags win over it"};
}

Option since_option() {
  return {"--since", "N", "Only what must be added once the first N endpoints are installed"};
}

Option price_flips_option() {
  return {"--price-flips", "FILE",
          "Also write the price of each part at which the cheapest design ties with the runner-up or the "
          "baseline"};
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

std::vector<std::string> Given::names(const std::string& name) const {
  std::vector<std::string> found;
  for (const std::string& list : all(name)) {
    for (const std::string_view word : split(list, ", ")) found.emplace_back(word);
  }
  return found;
}

std::optional<Count> Given::count(const std::string& name, Count least, Count most) const {
  if (!has(name)) return {};
  return parse_count(one(name), name, least, most);
}

std::optional<Rational> Given::share(const std::string& name) const {
  if (!has(name)) return {};
  return share_option(one(name), name);
}

std::optional<std::chrono::milliseconds> Given::duration(const std::string& name) const {
  if (!has(name)) return {};
  return duration_option(one(name), name);
}

Rational Given::number(const std::string& name) const { return number_option(one(name), name); }

std::string Given::choice(const std::string& name, const std::vector<std::string>& words) const {
  return words[has(name) ? choice_option(one(name), name, words) : 0];
}

}  // namespace topofront
