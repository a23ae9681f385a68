// The rows of a table of links, each with its two ends. Any other row is left out with a note, or refused.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "engine/io/graphs/edge_columns.hpp"

namespace topofront {

class EdgeRows {
 public:
  /// Both must outlive it.
  EdgeRows(const TextFile& file, const EdgeColumns& columns);

  bool next();
  /// They last until the next row.
  [[nodiscard]] const std::array<std::string_view, 2>& ends() const { return ends_; }
  const Records* operator->() const { return &*rows_; }

  /// Of the rows so far.
  [[nodiscard]] std::vector<std::string> notes() const;
  [[nodiscard]] const std::vector<TableRows::Remark>& remarks() const { return rows_.remarks(); }

 private:
  struct Skipped {
    Count first_line;
    Count rows = 0;
  };

  /// Of all the rows, taken only when one is in doubt.
  struct Census {
    std::unordered_map<std::string, Count> uses;    // of each name, as an end
    std::unordered_set<std::string> beside_digits;  // the names without digits in rows that have some
    bool is_even = true;                            // all rows have as many cells
    bool has_numbers = false;                       // for ends, other than 0
  };

  [[noreturn]] void fail(std::string_view why) const;
  [[noreturn]] void fail_at_panel() const;
  bool is_other_header();
  bool skip(std::string_view what);
  bool is_comment();
  bool find_ends();
  bool carries_no_data();
  void check_guess();
  void tidy(size_t end);
  const Census& census();
  Count uses_of(std::string_view name);

  const TextFile& file_;
  const EdgeColumns& columns_;
  TableRows rows_;
  std::array<std::string_view, 2> ends_;
  std::array<std::string, 2> tidied_;
  std::map<std::string_view, Skipped> skipped_;
  std::optional<Census> census_;
  size_t number_cells_ = 0;  // of the rows that have only whole numbers, and more than two
  bool has_digits_ = false;  // in the last row
  bool has_more_cells_ = false;
  bool has_blank_in_name_ = false;
};

}  // namespace topofront
