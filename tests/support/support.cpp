#include "tests/support/support.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/wait.h>

#include <bit>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "api/registry.hpp"
#include "engine/cuts/partition.hpp"
#include "reports/workbook/workbook.hpp"
#include "search/scenario/constraint_file.hpp"

namespace topofront::test {

namespace fs = std::filesystem;

const Registry& registry() {
  static const Registry families = builtin_families();
  return families;
}

const Settings& settings() {
  static const Settings usual;
  return usual;
}

const Settings& plain_settings() {
  static const Settings plain{.use_structure = false};
  return plain;
}

Design design(const std::string& name) { return parse_design(registry(), name); }

Analysis analyse(const std::string& name, const Settings& with) { return {design(name).shape, with}; }

std::string metric_of(const std::string& name, const std::string& metric, const Settings& with) {
  return evaluate(design(name), {&metric_named(metric)}, with).values[0]->str();
}

std::vector<const Metric*> every_metric() {
  std::vector<const Metric*> metrics;
  for (const Metric& metric : all_metrics()) metrics.push_back(&metric);
  return metrics;
}

Rational least_bisection(Analysis& analysis) {
  const Graph& graph = analysis.graph();
  const Capacities& capacities = analysis.capacities();
  std::vector<std::uint8_t> side(graph.nodes());
  Count least = kUnbounded;
  for (unsigned bits = 0; bits < 1U << graph.nodes(); ++bits) {
    if (std::popcount(bits % (1U << graph.hosts())) != static_cast<int>(graph.hosts() / 2)) continue;
    for (Node node = 0; node < graph.nodes(); ++node) side[node] = bits >> node & 1U;
    least = std::min(least, cut_weight(graph, capacities.weights, side));
  }
  return capacities.unit * least;
}

std::string text_of(const Histogram& histogram) { return fmt::format("{}", fmt::join(histogram, " ")); }

Scenario scenario(const std::string& toml) { return parse_constraint_file({"test.toml", toml}, registry()); }

std::vector<std::string> names_of(const std::vector<Row>& rows) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const Row& row : rows) names.push_back(row.design.name());
  return names;
}

std::vector<std::string> front_of(const std::string& toml) {
  return names_of(search(scenario(toml), {}, settings()).rows);
}

std::vector<std::string> feasible_of(const std::string& toml) {
  return names_of(search(scenario(toml), {}, settings(), {.keep_all = true}).rows);
}

std::string source_path(const std::string& relative) {
  return (fs::path(TOPOFRONT_SOURCE) / relative).string();
}

std::optional<std::string> extra_data() {
  if (const char* folder = std::getenv("TOPOFRONT_EXTRA_DATA")) return folder;
  WARN("SKIPPED: TOPOFRONT_EXTRA_DATA is not set");
  return {};
}

std::string read_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::vector<Record> records(const std::string& csv) {
  std::vector<std::vector<std::string>> lines = {{""}};
  bool quoted = false;
  for (size_t i = 0; i < csv.size(); ++i) {
    if (csv[i] == '"' && !(quoted && csv[i + 1] == '"')) {
      quoted = !quoted;
    } else if (!quoted && csv[i] == ',') {
      lines.back().emplace_back();
    } else if (!quoted && csv[i] == '\n') {
      lines.push_back({""});
    } else {
      lines.back().back() += csv[i];
      if (csv[i] == '"') ++i;
    }
  }
  std::vector<Record> result;
  for (size_t line = 1; line + 1 < lines.size(); ++line) {
    REQUIRE(lines[line].size() == lines[0].size());
    Record& record = result.emplace_back();
    for (size_t i = 0; i < lines[0].size(); ++i) record[lines[0][i]] = lines[line][i];
  }
  return result;
}

std::vector<Record> reference(const std::string& file) {
  std::vector<Record> rows = records(read_file(source_path("tests/data/" + file)));
  REQUIRE(!rows.empty());
  return rows;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

Sandbox::Sandbox() {
  std::string pattern = (fs::temp_directory_path() / "topofront-test-XXXXXX").string();
  REQUIRE(mkdtemp(pattern.data()) != nullptr);
  root_ = pattern;
  fs::create_directory(root_ / "work");
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Sandbox::write(const std::string& name, const std::string& content) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

std::vector<std::string> Sandbox::files() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(path("")))
    names.push_back(entry.path().filename().string());
  std::sort(names.begin(), names.end());
  return names;
}

Outcome Sandbox::shell(const std::string& command) const {
  const int status = std::system(fmt::format("cd '{}' && TOPOFRONT='{}' && ({}) >../out 2>../err </dev/null",
                                             path(""), TOPOFRONT_PROGRAM, command)
                                     .c_str());
  Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(root_ / "out"),
                  read_file(root_ / "err")};
  if (!kWritesWorkbooks && outcome.err.find("built without libxlsxwriter") != std::string::npos)
    WARN("SKIPPED: this build writes no workbooks");
  return outcome;
}

}  // namespace topofront::test
