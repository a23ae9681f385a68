// Does a search's tasks, one step each, and keeps what comes of them: the front so far, and the counts.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <vector>

#include "search/agenda.hpp"
#include "search/effort.hpp"
#include "search/running_front.hpp"
#include "search/screen.hpp"
#include "search/statistics.hpp"

namespace topofront {

/// Safe to use from several threads. What is left to do after a step is appended to `tasks`.
class Examiner {
 public:
  /// Whether a shape with these scores should make way before a costly stage.
  using Yields = std::function<bool(const Point&)>;
  static bool never_yield(const Point& /*hope*/) { return false; }

  /// The settings must be the scenario's.
  Examiner(const Candidates& candidates, const std::vector<const Metric*>& columns, const Settings& settings,
           const SearchOptions& options, Effort& effort);

  [[nodiscard]] const Screen& screen() const { return screen_; }

  /// Judges the outermost loops of a ranged section.
  void begin(size_t section, std::vector<Task>& tasks);
  /// Screens a shape as far as formulas and bounds go.
  void consider(const Offer& offer, std::vector<Task>& tasks);
  /// Opens a range, or does a shape's costly work.
  void advance(Task task, const Yields& yields, std::vector<Task>& tasks);

  /// While all shards take the same steps, each keeps only a share of the results, and prunes with all.
  /// Use it from one thread meanwhile.
  void set_in_step(bool is_in_step) { is_in_step_ = is_in_step; }

  /// In no order: the front, or every feasible design.
  std::vector<Row> take_rows();
  [[nodiscard]] Statistics statistics() const;
  [[nodiscard]] std::vector<Doubt> doubts() const;

 private:
  struct Findings {
    Statistics statistics;
    std::vector<Row> rows;
    std::vector<Doubt> doubts = {};
  };
  class Visit;

  /// Null if the next result is another shard's.
  Findings* findings();
  void take(size_t section, Opened opened, const Point& hope, std::vector<Task>& tasks);
  void count_range(size_t section, const Verdict& verdict);

  const Candidates& candidates_;
  const std::vector<const Metric*>& columns_;
  const Settings& settings_;
  const SearchOptions& options_;
  Effort& effort_;
  RunningFront front_;
  Screen screen_;
  bool favours_high_p_;
  tbb::enumerable_thread_specific<Findings> findings_;
  bool is_in_step_ = false;
  Count results_in_step_ = 0;
};

}  // namespace topofront
