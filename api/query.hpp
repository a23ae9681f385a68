// A question for the search, built in code or read from a file.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/model.hpp"
#include "api/number.hpp"

namespace topofront::api {

namespace detail {
struct QueryState;
}  // namespace detail

/// What a constraint file can say, but for [optimize]. Paths are from the working folder.
struct Question {
  /// Bounds are inclusive.
  struct Constraint {
    std::string metric;
    std::optional<Number> min = {};
    std::optional<Number> max = {};
  };
  /// Of every family that has the parameter, as "p", or of one, as "dragonfly.a".
  struct ParameterRange {
    std::string name;
    std::vector<std::string> values;  ///< such as "any", "8", "4..32:4", "helix" or a path
  };

  std::string name = {};  ///< needed only where several are searched together
  std::vector<Constraint> constraints = {};
  std::vector<std::string> minimize = {};
  std::vector<std::string> maximize = {};
  std::vector<std::string> families = {};  ///< by default all
  std::vector<ParameterRange> parameters = {};
  std::vector<std::string> metrics = {};  ///< to report for the front, beside the always-reported ones
  SettingList settings = {};
  std::string baseline = {};  ///< a design, or a family's name for its best design
  Number tolerance = 0;       ///< a share, within which one row of the front may stand for another
};

/// What a caller gives in place of a file's own baseline and tolerance.
struct Comparison {
  std::optional<std::string> baseline = {};  ///< an empty one takes the file's away
  std::optional<Number> tolerance = {};
};

/// A question that has been checked, with the files that it names read.
class Query {
 public:
  Query(const Context& context, const Question& question);
  /// A constraint file, or a table with one query per row; "-" is standard input. The capacities, catalogue,
  /// floor and hardware that `overrides` was given win over the file's.
  static std::vector<Query> read(const Context& context, const std::string& path, const Model& overrides = {},
                                 const Comparison& comparison = {});
  /// The text of a constraint file.
  static Query parse(const Context& context, const std::string& toml);
  static Query parse(const Context& context, const std::string& toml, const Model& overrides,
                     const Comparison& comparison = {});

  [[nodiscard]] const std::string& name() const;
  /// Several files need names to be searched together.
  [[nodiscard]] Query with_name(const std::string& name) const;
  /// Its own, and those of its catalogue, traffic and graphs.
  [[nodiscard]] const std::vector<std::string>& files() const;
  /// As Model::of_plan gives it.
  [[nodiscard]] Model model() const;
  /// On how it was read. A search tells them.
  [[nodiscard]] Notes notes() const;

  [[nodiscard]] const detail::QueryState& state() const { return *state_; }

 private:
  explicit Query(detail::QueryState state);

  std::shared_ptr<const detail::QueryState> state_;
};

}  // namespace topofront::api
