// Helpers that the tests share.
#pragma once

#include <filesystem>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "engine/analysis/analysis.hpp"
#include "search/search.hpp"
#include "tests/support/catch.hpp"

namespace topofront::test {

using Record = std::map<std::string, std::string>;

const Registry& registry();
const Settings& settings();
/// Ignores formulas and symmetry.
const Settings& plain_settings();

Design design(const std::string& name);
Analysis analyse(const std::string& name, const Settings& with = settings());
/// As a report would write it.
std::string metric_of(const std::string& name, const std::string& metric, const Settings& with = settings());
std::vector<const Metric*> every_metric();
/// By trying every assignment of the nodes.
Rational least_bisection(Analysis& analysis);
std::string text_of(const Histogram& histogram);

Scenario scenario(const std::string& toml);
std::vector<std::string> names_of(const std::vector<Row>& rows);
/// The names of the designs on the front, or of all feasible ones.
std::vector<std::string> front_of(const std::string& toml);
std::vector<std::string> feasible_of(const std::string& toml);

std::string source_path(const std::string& relative);
/// Where the public data files are; nothing, after reporting a skip, if TOPOFRONT_EXTRA_DATA is unset.
std::optional<std::string> extra_data();
std::string read_file(const std::string& path);
/// Plain RFC 4180, read without the product's help.
std::vector<Record> records(const std::string& csv);
std::vector<Record> reference(const std::string& file);

/// The message of the InputError that `action` throws, or a note that it threw none.
std::string refusal(const std::function<void()>& action);

/// Seeded, so that a failure repeats.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}
  Count operator()(Count least, Count most) {
    return least + static_cast<Count>(engine_() % static_cast<std::uint64_t>(most - least + 1));
  }
  bool one_in(Count n) { return (*this)(1, n) == 1; }

 private:
  std::mt19937_64 engine_;
};

struct Outcome {
  int code;
  std::string out;
  std::string err;
};

/// A temporary folder in which to run the program.
class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  [[nodiscard]] std::string path(const std::string& name) const { return (root_ / "work" / name).string(); }
  std::string write(const std::string& name, const std::string& content) const;
  [[nodiscard]] std::string read(const std::string& name) const { return read_file(path(name)); }
  [[nodiscard]] std::vector<std::string> files() const;
  /// Runs a shell command, in which $TOPOFRONT is the program.
  Outcome shell(const std::string& command) const;
  Outcome run(const std::string& arguments) const { return shell("\"$TOPOFRONT\" " + arguments); }

 private:
  std::filesystem::path root_;
};

}  // namespace topofront::test
