// Tables of designs, with what is known of the questions that they answer. They come from a search, from eval
// or from a saved report.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reports/tables/table.hpp"
#include "reports/tables/vocabulary.hpp"

namespace topofront {

inline constexpr std::string_view kVsBaseline = "_vs_baseline";

/// One scenario's question. Only a search has objectives.
struct Asked {
  std::string scenario = {};
  Vocabulary words = {};
  std::vector<const Metric*> leading =
      {};  ///< the objectives, the lead one first, and then the constrained metrics
  std::vector<Objective> objectives = {};  ///< in that order
  std::vector<Constraint> constraints = {};
  std::string prices = {};                 ///< where they are from, in a sentence or two
  std::vector<std::string> cautions = {};  ///< limits on work that may have changed the answer
};

struct FrontReport {
  std::string title;
  Table front;                         ///< with the baselines
  std::optional<Table> feasible = {};  ///< with a column on_front
  std::optional<Table> by_family = {};
  std::vector<std::pair<std::string, std::string>> about = {};  ///< the question, as its file has it
  std::vector<Asked> asked = {};

  /// The title, which says if the front is incomplete.
  [[nodiscard]] std::string heading() const { return front.is_incomplete() ? "Incomplete: " + title : title; }
  /// The table with the most designs.
  [[nodiscard]] const Table& all() const { return feasible ? *feasible : (by_family ? *by_family : front); }
};

/// What a column means, and its unit.
std::pair<std::string, std::string> column_help(const std::string& name);

/// Where the model's prices are from, and what they are good for.
std::string price_source(const Model& model);

/// One row of a table of designs, read by the names of its columns.
class DesignCells {
 public:
  DesignCells(const Table& table, size_t row) : table_(&table), cells_(table.row(row)) {}

  /// An empty one if the table has no such column.
  [[nodiscard]] const Cell& operator[](std::string_view column) const;
  [[nodiscard]] std::optional<double> number(const Metric& metric) const {
    return (*this)[metric.name].as_double();
  }
  [[nodiscard]] bool is_set(std::string_view column) const { return (*this)[column].text == "1"; }
  [[nodiscard]] bool is_estimate(const Metric& metric) const;
  [[nodiscard]] std::string figure(const Metric& metric, const Vocabulary& words, int more = 0) const {
    return words.figure(metric, (*this)[metric.name], is_estimate(metric), more);
  }

 private:
  const Table* table_;
  std::vector<Cell> cells_;
};

/// The table's metrics: the leading ones, and then the others by their prominence.
std::vector<const Metric*> reading_order(const Table& table, const std::vector<const Metric*>& leading);

}  // namespace topofront
