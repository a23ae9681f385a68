// Invents a wiring with short paths, or improves one that is installed. docs/inventing.md is the guide.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "api/design.hpp"
#include "api/evaluate.hpp"
#include "api/number.hpp"
#include "api/report.hpp"

namespace topofront::api {

struct OptimizeOptions {
  /// Without a start, both are needed. With one, more nodes add hosts, and a degree gives each switch at
  /// least so many ports for links.
  std::optional<Count> nodes = {};
  std::optional<Count> degree = {};
  std::optional<Design> start = {};
  /// The most of the start's cables that may be unplugged. By default that is as many as new switches need;
  /// if there is neither a new switch nor a free port, all.
  std::optional<Count> max_moves = {};
  std::string objective = "diameter";  ///< and then the mean path; or "mean_path" or "throughput"
  Number effort = 1;                   ///< from 0 to 10,000; 1 takes about ten seconds of one core
  std::optional<Count> p = {};         ///< of the result, if there is no start
  std::string file = {};               ///< where the caller will save it; the result is then named file:PATH
  bool saves_edges = false;  ///< as a bare edge list, so a start with switches that are no hosts is refused
  /// Either ends the run with the best wiring so far. The second is polled from any thread.
  std::optional<std::chrono::milliseconds> time_limit = {};
  std::function<bool()> must_stop = {};
};

struct Optimized {
  Design design;             ///< its distances have been checked by plain BFS
  std::string method;        ///< how it was made, in words; empty if there was a start
  bool is_optimal = false;   ///< it meets the lower bound, so no wiring is better in the objective
  bool was_stopped = false;  ///< so another run may not repeat it
  Count removed = 0;         ///< of the start's cables
  Count added = 0;
  /// Those, as action,from_switch,from_port,to_switch,to_port. It has no rows if there was no start.
  Report changes;
  /// The start, but like the result without a family's rack groups and link classes; so the two compare
  /// fairly.
  std::optional<Design> before = {};
  Notes notes = {};
};

/// The context's seed decides the result, and its threads do not.
Optimized optimize(const Context& context, const OptimizeOptions& options);

struct Verdict {
  Evaluation evaluation;  ///< of the start, if there is one, and of the result
  Notes notes;            ///< what came of the run, and alerts; the context is not told of these
};

/// How a run with these options did. `given` has the model, and any further metrics.
Verdict weigh(const Context& context, const OptimizeOptions& options, const Optimized& result,
              EvaluateOptions given = {});

}  // namespace topofront::api
