#include "search/scenario/constraint_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"
#include "engine/io/input_file.hpp"
#include "search/scenario/scenario_table.hpp"

namespace topofront {
namespace {

constexpr int kMaxNesting = 32;

/// The length of the comment or string that starts `text`; 0 if none does.
size_t opaque_length(std::string_view text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  if (text[0] != '"' && text[0] != '\'') return 0;
  const bool is_long = text.starts_with(std::string(3, text[0]));
  const std::string_view mark = text.substr(0, is_long ? 3 : 1);
  size_t end = mark.size();
  while (end < text.size() && !text.substr(end).starts_with(mark))
    end += text[0] == '"' && text[end] == '\\' ? 2 : 1;
  end += mark.size();
  for (int extra = 0; is_long && extra < 2 && end < text.size() && text[end] == text[0]; ++extra) ++end;
  return std::min(end, text.size());
}

/// toml++ recurses once per part of a dotted key, without a limit of its own.
void check_nesting(const TextFile& file) {
  int depth = 0;
  int dots = 0;
  const std::string_view text = file.text;
  for (size_t at = 0; at < text.size(); at += std::max<size_t>(1, opaque_length(text.substr(at)))) {
    switch (text[at]) {
      case '[':
      case '{': ++depth; break;
      case ']':
      case '}': --depth; break;
      case '.': ++dots; break;
      case '=':
      case ',':
      case '\n': dots = 0; break;
      default: break;
    }
    if (depth + dots <= kMaxNesting) continue;
    throw InputError(
        {file.name, 1 + std::count(text.data(), text.data() + at, '\n')},
        fmt::format("this is nested past the limit of {} levels; a constraint file needs at most 3",
                    kMaxNesting));
  }
}

/// A scalar as the user might have typed it in a design's name.
std::string word_of(const toml::node& node, std::string_view what) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  throw InputError(fmt::format("{} must be a number or a word in quotes", what));
}

/// A word, or a list of them joined by commas.
std::string list_of(const toml::node& node, std::string_view what) {
  if (!node.is_array()) return word_of(node, what);
  std::vector<std::string> words;
  for (const toml::node& item : *node.as_array()) words.push_back(word_of(item, what));
  return join(words, ",");
}

Rational number_of(const toml::node& node, std::string_view what) {
  const std::string word = word_of(node, what);
  if (const auto number = Rational::parse(trim(word))) return *number;
  throw InputError(fmt::format("{} must be a number such as 64 or 0.5, not {}", what, quote(word)));
}

class TomlReader {
 public:
  TomlReader(const TextFile& file, const Registry& registry, Count memory, const Overrides& overrides)
      : file_(file), registry_(registry), builder_(registry, memory, {file.name}, "", overrides) {}

  Scenario read(const toml::table& root) {
    if (const toml::node* version = root.get("version")) {
      located(place(*version), [&] {
        ScenarioBuilder::check_version(parse_count(word_of(*version, "version"), "version", 1, kMaxNodes));
      });
    }
    if (root.empty())
      throw InputError(
          {file_.name, 1},
          "the file is empty; start it with [constraints] and a line such as nodes = { max = 1000 }");
    each(root, "the file",
         [&](const std::string& key, const toml::node& node) { section(lowercase(key), node); });
    return builder_.finish();
  }

 private:
  /// An InputError that has its place already.
  struct Placed : InputError {
    using InputError::InputError;
  };

  [[nodiscard]] Location place(const toml::node& node) const {
    return {file_.name, node.source().begin.line};
  }

  /// Visits a table's entries in the order of the file, and gives errors the line of their entry.
  void each(const toml::node& node, std::string_view what,
            const std::function<void(const std::string&, const toml::node&)>& visit) const {
    const toml::table* table = node.as_table();
    if (table == nullptr)
      throw InputError(fmt::format("{0} must be a table; write [{0}] on a line of its own", what));
    std::vector<std::pair<std::string, const toml::node*>> entries;
    for (const auto& [key, value] : *table) entries.emplace_back(key.str(), &value);
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
      return a.second->source().begin < b.second->source().begin;
    });
    std::set<std::string> seen;
    for (const auto& [key, value] : entries) {
      try {
        if (!seen.insert(lowercase(key)).second)
          throw InputError(fmt::format("{} is given twice, as names ignore case; remove one", quote(key)));
        visit(key, *value);
      } catch (const Placed&) {
        throw;
      } catch (const InputError& error) {
        throw Placed(place(*value), error.what());
      }
    }
  }

  /// Visits a list of names, or a string of them.
  void each_name(const toml::node& node, std::string_view what,
                 const std::function<void(std::string_view)>& visit) const {
    if (const toml::array* items = node.as_array()) {
      for (const toml::node& item : *items) {
        try {
          visit(word_of(item, fmt::format("each item of {}", what)));
        } catch (const InputError& error) {
          throw Placed(place(item), error.what());
        }
      }
    } else {
      const std::string names = word_of(node, what);
      if (split(names, " ,").empty())
        throw InputError(fmt::format("{} is empty; name something, or leave it out", what));
      for (const std::string_view name : split(names, " ,")) visit(name);
    }
  }

  void section(const std::string& name, const toml::node& node) {
    if (name == "constraints") {
      each(node, name,
           [&](const std::string& key, const toml::node& value) { constraint(metric_named(key), value); });
    } else if (name == "objectives") {
      each(node, name, [&](const std::string& key, const toml::node& value) {
        if (same_name(key, "tolerance")) return builder_.tolerance(parse_tolerance(word_of(value, key)));
        if (!same_name(key, "minimize") && !same_name(key, "maximize"))
          throw InputError(unknown_name("key", key, {"minimize", "maximize", "tolerance"}));
        each_name(value, key,
                  [&](std::string_view metric) { builder_.objective(metric, same_name(key, "maximize")); });
      });
    } else if (name == "families") {
      families(node);
    } else if (name == "parameters") {
      each(node, name, [&](const std::string& key, const toml::node& value) {
        builder_.shared_range(key, range_maker(value), place(value));
      });
    } else if (name == "report") {
      each(node, name, [&](const std::string& key, const toml::node& value) {
        if (same_name(key, "baseline")) return builder_.baseline(word_of(value, key), place(value));
        if (!same_name(key, "metrics")) throw InputError(unknown_name("key", key, {"metrics", "baseline"}));
        each_name(value, key, [&](std::string_view metric) { builder_.report(metric); });
      });
    } else if (name == "optimize") {
      invention(node);
    } else if (const SettingGroup* group = group_named(name);
               group != nullptr && (node.is_table() || find_metric(name) == nullptr)) {
      each(node, name, [&](const std::string& key, const toml::node& value) { setting(*group, key, value); });
    } else if (find_metric(name) != nullptr || registry_.find(name) != nullptr) {
      throw InputError(fmt::format(
          "{} is out of place; put it under {}", quote(name),
          registry_.find(name) != nullptr ? fmt::format("[families.{}]", name) : "[constraints]"));
    } else if (name != "version") {
      std::vector<std::string> sections = {"constraints", "objectives", "families",
                                           "parameters",  "report",     "optimize"};
      for (const SettingGroup* known : kSettingGroups) sections.emplace_back(known->section);
      throw InputError(unknown_name("section", name, sections));
    }
  }

  void invention(const toml::node& node) {
    InventionSettings& settings = builder_.invention(place(node));
    each(node, "optimize", [&](const std::string& given, const toml::node& value) {
      const std::string key = lowercase(given);
      if (!builder_.invention_range(
              key, [&] { return range_maker(value); }, place(value)))
        settings.set(
            key, word_of(value, key), [&] { return number_of(value, key); }, file_.name);
    });
  }

  void setting(const SettingGroup& group, const std::string& key, const toml::node& node) {
    const ModelSetting& setting = setting_in(group, key);
    SettingValue value{setting.key.empty() ? key : identifier(key)};
    if (setting.kind == ModelSetting::Kind::number) {
      value.number = number_of(node, setting.key.empty() ? fmt::format("a {}", group.section) : value.name);
    } else if (setting.kind == ModelSetting::Kind::truth && node.is_boolean()) {
      value.text = fmt::format("{}", node.as_boolean()->get());
    } else {
      value.text = word_of(node, key);
    }
    builder_.set(setting, std::move(value), place(node));
  }

  void constraint(const Metric& metric, const toml::node& node) {
    if (!node.is_table() || node.as_table()->empty()) {
      const std::string given = node.is_number() ? word_of(node, metric.name) : "64";
      throw InputError(
          fmt::format("{0} needs a min, a max or both; write {0} = {{ min = {1} }}, {{ max = {1} }} or {{ "
                      "min = {1}, max = {1} }}",
                      metric.name, given));
    }
    each(node, metric.name, [&](const std::string& key, const toml::node& value) {
      if (!same_name(key, "min") && !same_name(key, "max"))
        throw InputError(unknown_name("key", key, {"min", "max"}));
      builder_.bound(metric, same_name(key, "max"),
                     number_of(value, fmt::format("the {} of {}", key, metric.name)));
    });
  }

  void families(const toml::node& node) {
    if (!node.is_table())
      return each_name(node, "families", [&](std::string_view name) { builder_.family(registry_.at(name)); });
    each(node, "families", [&](const std::string& name, const toml::node& ranges) {
      const Family& family = registry_.at(name);
      builder_.family(family);
      each(ranges, fmt::format("families.{}", family.name()),
           [&](const std::string& key, const toml::node& value) {
             if (!builder_.read_files_with(family, key, [&] { return list_of(value, key); }))
               builder_.range(family, key, range_maker(value), place(value));
           });
    });
  }

  [[nodiscard]] ScenarioBuilder::RangeMaker range_maker(const toml::node& node) const {
    if (node.is_table()) {
      Range::Span span;
      each(node, "range", [&](const std::string& key, const toml::node& value) {
        const std::string name = lowercase(key);
        if (name != "min" && name != "max" && name != "step")
          throw InputError(unknown_name("key", key, {"min", "max", "step"}));
        const Count number = parse_count(word_of(value, name), name, name == "step" ? 1 : 0, kMaxNodes);
        if (name == "step") {
          span.step = number;
        } else {
          (name == "min" ? span.min : span.max) = number;
        }
      });
      return [span](const Parameter& parameter) { return Range::between(parameter, span); };
    }
    std::vector<std::string> words;
    if (node.is_array()) {
      each_name(node, "the list", [&](std::string_view word) { words.emplace_back(word); });
    } else {
      words = {word_of(node, "a parameter's value")};
    }
    return [words](const Parameter& parameter) { return Range::parse(parameter, words); };
  }

  const TextFile& file_;
  const Registry& registry_;
  ScenarioBuilder builder_;
};

bool looks_like_toml(std::string_view text) {
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with('#')) continue;
    return line.starts_with('[') || (line.find('=') != std::string_view::npos && !line.starts_with("sep="));
  }
  return true;
}

}  // namespace

Scenario parse_constraint_file(const TextFile& file, const Registry& registry, Count memory,
                               const Overrides& overrides) {
  check_nesting(file);
  toml::table root;
  try {
    root = toml::parse(file.text);
  } catch (const toml::parse_error& error) {
    const std::string_view cause = error.description();
    throw InputError({file.name, error.source().begin.line},
                     fmt::format("this is not valid TOML at column {} ({}); write lines like radix = {{ max "
                                 "= 64 }}, with words in straight "
                                 "quotes and numbers like 10_000 or 0.5",
                                 error.source().begin.column, cause));
  }
  return TomlReader(file, registry, memory, overrides).read(root);
}

std::vector<Scenario> read_scenarios(const std::string& source, const Registry& registry, Count memory,
                                     Overrides overrides) {
  InputSource input = InputSource::parse(source);
  const std::string extension = lowercase(std::filesystem::path(input.path).extension().string());
  ReadOptions reading = std::exchange(input.options, {});
  if (extension.starts_with(".xls")) std::swap(reading.sheet, input.options.sheet);
  const bool is_piped = input.path == "-";
  if (is_piped) input.path = kStandardInput;
  const std::string bytes =
      is_piped ? read_standard_input(kMaxConstraintBytes) : read_bytes(input.path, kMaxConstraintBytes);
  const TextFile file =
      open_input(input, bytes, kMaxConstraintBytes,
                 {[&](const TextFile& sheet) { return has_scenario_header(sheet, registry); }});
  overrides.reading = reading;
  const bool is_table = file.is_made_csv || extension == ".csv" || extension == ".tsv" ||
                        (extension != ".toml" && !looks_like_toml(file.text));
  std::vector<Scenario> scenarios =
      is_table ? parse_scenario_table(file, registry, memory, overrides)
               : std::vector{parse_constraint_file(file, registry, memory, overrides)};
  const auto has_graph_files = [](const Scenario& scenario) {
    const Design* baseline = scenario.baseline ? std::get_if<Design>(&*scenario.baseline) : nullptr;
    return (baseline != nullptr && baseline->shape.family->name() == kFileFamily) ||
           std::ranges::any_of(scenario.selections,
                               [](const Selection& one) { return one.family->name() == kFileFamily; });
  };
  if (std::ranges::none_of(scenarios, has_graph_files))
    reading.allow_only({}, input.path, "a search without graph files");
  for (Scenario& scenario : scenarios) {
    if (is_piped) {
      scenario.piped_digest = digest(bytes);
    } else {
      scenario.files.push_back(input.path);
    }
  }
  return scenarios;
}

}  // namespace topofront
