#include "cli/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "engine/base/text.hpp"
#include "engine/io/input_source.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

constexpr std::string_view kFilePrefix = "file:";

/// In the order in which they take a flag. The two of a diff both do.
constexpr std::array<std::array<const char*, 2>, 7> kInputs = {{{"DESIGN", "--start"},
                                                                {"TRAFFIC", "--traffic"},
                                                                {"FILE", ""},
                                                                {"--catalogue", ""},
                                                                {"--score", ""},
                                                                {"REPORT", ""},
                                                                {"OLD", "NEW"}}};

/// Nothing if the argument is a family's design or a pattern.
std::optional<std::string> path_in(std::string_view argument, std::string_view text) {
  if (argument == "DESIGN" || argument == "--start") {
    if (!same_name(text.substr(0, kFilePrefix.size()), kFilePrefix)) return {};
    text.remove_prefix(kFilePrefix.size());
    for (const std::string_view mark : {",p=", ",rails=", ",planes="}) {
      if (const size_t tail = text.rfind(mark);
          tail != std::string_view::npos && parse_integer(text.substr(tail + mark.size())))
        text = text.substr(0, tail);
    }
  }
  std::string path = InputSource::parse(trim(text)).path;
  std::error_code missing;
  return same_name(argument.substr(argument.find_first_not_of('-')), "traffic") &&
                 !std::filesystem::exists(path, missing) && std::filesystem::path(path).extension().empty()
             ? std::nullopt
             : std::optional(std::move(path));
}

bool is_named_as_table(const std::string& path, std::string_view key) {
  const std::string extension = lowercase(std::filesystem::path(path).extension().string());
  return extension.starts_with(".xls") || (key == "columns" && (extension == ".csv" || extension == ".tsv"));
}

/// Returns whether some input took it.
bool attach(Given& given, const ReadOption& option, const std::string& value, bool only_to_tables) {
  bool is_taken = false;
  for (size_t kind = 0; kind < kInputs.size() && !is_taken; ++kind) {
    for (const std::string argument : kInputs[kind]) {
      for (size_t i = 0; i < given.all(argument).size(); ++i) {
        std::string& text = given.slot(argument)[i];
        const std::optional<std::string> path = path_in(argument, text);
        const bool is_plan = argument == "FILE" && option.key == "columns";  // its columns have fixed names
        if (!path || (only_to_tables && (is_plan || !is_named_as_table(*path, option.key)))) continue;
        if ((InputSource::parse(text).options.*option.field).empty())
          text += fmt::format(",{}={}", option.key, value);
        is_taken = true;
      }
    }
  }
  return is_taken;
}

}  // namespace

Option sheet_option() { return {"--sheet", "NAME", "The sheet of a workbook that is read"}; }

Option hosts_option() {
  return {"--hosts", "FILE",
          "The servers, node by node: names, ranges such as cn[01-16], or NAME:COUNT (default: the design's "
          "own)"};
}

std::vector<Option> reading_options() {
  return {
      {"--from", "FORMAT",
       "The format of a file that is read, such as edges, adjacency or dot (default: by its text)"},
      sheet_option(),
      {"--columns", "A,B", "A table's two ends, by name or number; then any ports and speed, or the weight"},
      {"--servers", "NAMES", "The devices in a file that are servers, such as 'gpu*,cn[01-16]'",
       Option::Takes::many},
      {"--exclude", "NAMES", "Devices, adapters or ports in a file to leave out, such as 'mlx5_2,mgmt*'",
       Option::Takes::many}};
}

void attach_reading_options(Given& given) {
  for (const ReadOption& option : kReadOptions) {
    const std::string flag = fmt::format("--{}", option.key);
    if (!given.has(flag)) continue;
    const std::string value = join(given.all(flag), ",");
    if (trim(value).empty())
      throw InputError(fmt::format("{} is empty; give it a value, or leave it out", flag));
    const bool is_for_table = option.key == "sheet" || option.key == "columns";
    if (!(is_for_table && attach(given, option, value, true)) && !attach(given, option, value, false))
      throw InputError(fmt::format(
          "{} says how to read a file, and there is none; write a file's design as file:PATH", flag));
  }
}

std::vector<std::string> input_paths(const Given& given) {
  std::vector<std::string> paths;
  for (const char* argument : {"--plugin", "--hosts", "SHARD"})
    std::ranges::copy(given.all(argument), std::back_inserter(paths));
  for (const auto& kind : kInputs) {
    for (const char* argument : kind) {
      for (const std::string& text : given.all(argument)) {
        const std::optional<std::string> path = path_in(argument, text);
        if (path) paths.push_back(*path == "-" ? "/dev/stdin" : *path);
      }
    }
  }
  return paths;
}

}  // namespace topofront
