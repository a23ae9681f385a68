// The answers to all scenarios of a file, or one shard's part of them, with all that a report needs.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "search/breach.hpp"
#include "search/search.hpp"

namespace topofront {

/// The next cheapest feasible design, behind a front that has one price.
struct RunnerUp {
  Rational above;          ///< the front's price
  std::optional<Row> row;  ///< none if nothing feasible is dearer
};

/// A merge cannot search, so shards bring what its reports would hunt for.
struct Brought {
  std::vector<JudgedRow> misses = {};
  std::optional<RunnerUp> runner_up = {};
  bool ran_out_of_time = false;  ///< for the runner-up
};

struct Study {
  struct Part {
    std::string name;
    std::vector<Objective> objectives;
    std::vector<const Metric*> tested;  ///< by a constraint or an objective
    SearchResult result;
    std::vector<Constraint> heuristic_floors = {};  ///< the scenario's
    std::vector<Constraint> constraints = {};
    std::optional<Model> model = {};  ///< a shard of the first release has neither of these two
    Rational tolerance = 0;
    std::string baseline_family = {};  ///< if the question names only that
    std::optional<JudgedRow> baseline = {};
    std::vector<JudgedRow> by_family = {};  ///< each family's front, or its nearest miss
    Count hidden_by_family = 0;             ///< rows of those that the tolerance hid
    Brought brought = {};
  };

  std::string title;
  std::string fingerprint;  ///< of everything that decides the rows, but not of the shard
  Shard shard;
  bool has_all = false;  ///< the dominated designs are kept too
  std::vector<const Metric*> metrics;
  std::vector<const Family*> families;
  std::vector<std::pair<std::string, std::string>> about;  ///< the question, in words
  std::vector<Part> parts;
  /// That the question names, of those that a report lacks until they are used: planes, rails and late ones.
  std::set<std::string> extra_parameters = {};
  bool has_by_family = false;

  [[nodiscard]] bool is_incomplete() const;
  /// Whether any scenario asks for one.
  [[nodiscard]] bool has_baseline() const;
};

/// A study without results.
Study plan_study(const std::string& path, const std::vector<Scenario>& scenarios, const Registry& registry,
                 const Settings& settings, const SearchOptions& options, bool by_family = false);

}  // namespace topofront
