// What a search gives.
#pragma once

#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "api/report.hpp"
#include "api/row.hpp"

namespace topofront::api {

namespace detail {
struct SearchState;
}  // namespace detail
/// What became of one family's candidates. All but `on_front` depend on the timing of threads.
struct Tally {
  std::string family;
  Count rejected = 0;
  Count pruned = 0;
  Count feasible = 0;
  Count on_front = 0;
  Count ranges = 0;  ///< that were ruled out whole, without counting their designs
};

/// One of the plain lines that a report opens with.
struct BriefLine {
  std::string heading;  ///< such as "Lowest cost"
  std::string text;
};

/// To one query.
class Answer {
 public:
  std::string name;
  /// The time limit cut it short. Its rows are feasible, but others may beat them, and may lack values.
  bool is_incomplete = false;
  Count front_size = 0;  ///< without the rows that the tolerance hides
  Count hidden = 0;
  Notes notes;
  std::vector<Tally> tallies;  ///< none after a merge
  std::string summary;         ///< the same as a table, in words
  std::string short_summary;   ///< with a line in place of the table

  /// By nodes, then family, then parameters. There are none if nothing is feasible. Another shard may beat
  /// those of one shard.
  [[nodiscard]] std::vector<Row> front() const;
  /// Every feasible design, if the search kept them all; else the exact front, whatever the tolerance.
  [[nodiscard]] std::vector<Row> rows() const;
  /// Feasible or not. Nothing if the query has none, or names a family that has nothing near.
  [[nodiscard]] std::optional<Row> baseline() const;

  Answer(std::shared_ptr<const detail::SearchState> state, size_t index);
  [[nodiscard]] const detail::SearchState& state() const { return *state_; }
  [[nodiscard]] size_t index() const { return index_; }

 private:
  std::shared_ptr<const detail::SearchState> state_;
  size_t index_;
};

class SearchResult {
 public:
  std::vector<Answer> answers;  ///< one for each query
  Notes notes;                  ///< those of all the answers, and then the caveat
  std::optional<Note> caveat;   ///< set if any answer is incomplete
  bool has_all = false;         ///< the dominated designs were kept
  bool has_by_family = false;
  Count cache_reused = 0;
  Count cache_stored = 0;

  /// Of all the fronts, with their baselines. Throws InputError for one shard of several.
  [[nodiscard]] Report report() const;
  /// With the dominated designs too, if they were kept, and a column on_front.
  [[nodiscard]] Report full_report() const;
  /// Each family's front or nearest miss, with on_front, dominated_by and misses. Throws InputError unless it
  /// was asked for.
  [[nodiscard]] Report family_report() const;
  /// The prices of parts at which the cheapest design would cost as much as the runner-up, or the baseline.
  [[nodiscard]] Report price_report() const;
  /// For each answer: the question, the winners, how they differ from the baseline, and what is not exact.
  [[nodiscard]] std::vector<std::vector<BriefLine>> briefs() const;
  /// The file that merge() reads.
  void write_shard(std::ostream& out) const;
  /// The version, inputs, counts and times, as JSON. Throws InputError for the result of a merge.
  void write_summary(std::ostream& out) const;

  explicit SearchResult(std::shared_ptr<const detail::SearchState> state);

 private:
  std::shared_ptr<const detail::SearchState> state_;
};

}  // namespace topofront::api
