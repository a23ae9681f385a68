// What the opening lines, the page, the picture and the workbook's summary all show: for each scenario its
// designs, how each of them stands, and why.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "reports/tables/front_report.hpp"
#include "reports/tables/study_lines.hpp"
#include "search/decision/price_flips.hpp"

namespace topofront {

/// In the order of a table.
enum class Standing {
  front,
  listed,      ///< nothing is known, as in eval
  hidden,      ///< on the front, but another row stands for it
  unsearched,  ///< feasible and not dominated, but no candidate of the search
  beaten,
  infeasible,
};

struct Entry {
  size_t row;  ///< in the overview's table
  std::string design;
  std::string family;
  Standing standing;
  bool is_baseline = false;
  std::string reason = {};                ///< why it stands so, as in "beaten by NAME"
  const Row* found = nullptr;             ///< null for a saved report
  std::vector<std::string> aliases = {};  ///< other names of its graph, which have no entry

  /// Whether the report is about it, so that a chart must show it.
  [[nodiscard]] bool is_main() const { return standing <= Standing::listed || is_baseline; }
};

struct BriefLine {
  std::string heading;
  std::string text;
};

struct ScenarioView {
  Asked asked;
  const Study::Part* part = nullptr;  ///< null unless it is a search's
  std::vector<Entry> entries = {};    ///< the front first, as a buyer reads it, and then the baseline
  PriceAdvice prices = {};
  std::vector<BriefLine> brief = {};

  /// Null if there is none.
  [[nodiscard]] const Entry* baseline() const;
  /// For each row of the exact front that has them all, its values in the objectives of `asked`.
  [[nodiscard]] std::vector<std::vector<double>> exact_front() const;
  [[nodiscard]] bool has_answer() const {
    return !entries.empty() && entries[0].standing <= Standing::listed;
  }
};

struct Overview {
  std::string title;
  Table table;
  std::vector<ScenarioView> views;
};

/// What takes more work than the search, and so is found only for the forms that show it.
struct Advice {
  std::span<const JudgedRow> misses = {};  ///< if nothing is feasible
  PriceAdvice prices = {};
};

/// The report is the study's, and there is advice for each part. The study and the misses must outlive the
/// result.
Overview study_overview(const Study& study, const FrontReport& report, const std::vector<Advice>& advice,
                        const Listed& listed);

/// By the columns of the table alone. `rows` are those of eval, or none for a saved report.
Overview table_overview(const FrontReport& report, const std::vector<Row>& rows = {});

}  // namespace topofront
