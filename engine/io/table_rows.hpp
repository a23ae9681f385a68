// The rows below a table's header, without those that hold no data: empty rows, rules, repeated headers,
// totals and footers.
#pragma once

#include <string>
#include <vector>

#include "engine/io/records.hpp"

namespace topofront {

class TableRows {
 public:
  /// A total or a footer.
  struct Remark {
    Count line;
    std::string text;  ///< of its first cell that is not empty
  };

  /// `header` may be empty, and must outlive it.
  TableRows(const TextFile& file, Dialect dialect, Lines start, const std::vector<std::string>& header,
            bool keeps_totals = false)
      : records_(file, dialect, start), dialect_(dialect), header_(header), keeps_totals_(keeps_totals) {}

  bool next();
  const Records& operator*() const { return records_; }
  const Records* operator->() const { return &records_; }

  /// Whether an empty row or a rule stands above this one.
  [[nodiscard]] bool follows_gap() const { return follows_gap_; }

  /// Of the rows so far.
  [[nodiscard]] const std::vector<Remark>& remarks() const { return remarks_; }
  /// What was left out of them, but for empty rows and rules.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  [[nodiscard]] bool is_header() const;
  [[nodiscard]] bool is_remark(Cells cells) const;
  [[nodiscard]] bool is_remark_in_words() const;

  Records records_;
  Dialect dialect_;
  const std::vector<std::string>& header_;
  bool keeps_totals_;
  bool follows_gap_ = false;
  size_t last_width_ = 0;
  Count headers_ = 0;
  std::vector<Remark> remarks_;
};

/// Whether the cell has digits, and only what else a number may have.
bool is_number_like(std::string_view cell);

/// What people, pandas and R write for nothing: an empty cell, a dash, "n/a", "NaN".
bool is_no_value(std::string_view cell);

/// Whether it starts with a spreadsheet's #N/A or the like, which looks like a comment or a name.
bool is_error_cell(std::string_view cell);

/// "Total", "Grand total:", "Sum of all", and pandas's "All".
bool is_total_label(std::string_view cell);

/// Whether a row is only a line drawn with dashes or the like.
bool is_rule(Cells cells);

}  // namespace topofront
