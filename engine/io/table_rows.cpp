#include "engine/io/table_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0; }

/// Whether the cell is one of the phrases, or goes on after one with a blank or a colon.
bool opens_with(std::string_view cell, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) {
    return same_name(cell.substr(0, phrase.size()), phrase) &&
           (cell.size() == phrase.size() || cell[phrase.size()] == ' ' || cell[phrase.size()] == ':');
  });
}

bool is_footer_phrase(std::string_view cell) {
  return opens_with(cell, {"checked by", "approved by", "exported", "generated", "printed", "created",
                           "prepared", "updated", "last updated", "page", "note", "notes", "source", "end of",
                           "confidential", "copyright", "\u00A9"});
}

/// "(12 rows)", as databases end their output.
bool is_row_count(std::string_view cell) {
  if (is_digit(cell.back())) return false;
  const auto words = split(cell, " ()");
  return words.size() == 2 && parse_integer(words[0]) && opens_with(words[1], {"row", "rows", "records"});
}

bool is_amount(std::string_view cell) {
  return cell.empty() || (cell.find_first_of(kDigits) < 5 && !is_letter(cell[0])) || cell.starts_with('=') ||
         (cell[0] & 0x80) != 0;
}

}  // namespace

bool is_number_like(std::string_view cell) {
  return has_digits(cell) && cell.find_first_not_of("0123456789.,+-eE") == std::string_view::npos &&
         !is_letter(cell[0]);
}

bool is_no_value(std::string_view cell) {
  return cell.empty() || cell == "NA" || cell == "NaN" || cell == "nan" ||
         (!is_digit(cell.back()) && is_one_of(cell, {"-", "--", "\u2013", "\u2014", "?", "n/a", "tbd"}));
}

bool is_error_cell(std::string_view cell) {
  constexpr std::array<std::string_view, 7> kErrors = {"#N/A",   "#REF!", "#DIV/0!", "#VALUE!",
                                                       "#NAME?", "#NUM!", "#NULL!"};
  return cell.starts_with('#') &&
         std::ranges::any_of(kErrors, [&](std::string_view error) { return cell.starts_with(error); });
}

bool is_total_label(std::string_view cell) {
  return cell == "All" || opens_with(cell, {"total", "totals", "subtotal", "grand total", "sum", "count"});
}

bool is_rule(Cells cells) {
  return std::ranges::all_of(cells, [](std::string_view cell) {
    return cell.empty() || (cell.size() >= 2 && !is_digit(cell[0]) &&
                            cell.find_first_not_of("-=:+_ ") == std::string_view::npos);
  });
}

bool TableRows::is_header() const {
  return !header_.empty() &&
         std::ranges::equal(records_.cells(), header_, [](std::string_view cell, std::string_view name) {
           return same_name(cell, name);
         });
}

/// Each word is a cell, and "source a 5" is a link.
bool TableRows::is_remark_in_words() const {
  const Cells words = records_.cells();
  const std::string_view text = records_.text();
  if (is_row_count(text)) return true;
  if (is_digit(text[0])) return false;
  const bool is_marked = words[0].ends_with(':');
  if (is_total_label(text))
    return is_marked || (text[0] == 'T' && std::ranges::all_of(words.subspan(1), is_amount));
  const bool could_be_node = opens_with(text, {"source", "note", "notes"}) && !is_marked;
  return is_footer_phrase(text) && !could_be_node &&
         (is_marked || (words.size() > 2 && last_width_ > 0 && words.size() != last_width_));
}

bool TableRows::is_remark(Cells cells) const {
  if (dialect_.separator == kBlanks) return is_remark_in_words();
  cells = cells.subspan(first_filled(cells));
  const std::string_view first = cells[0];
  if (cells.size() > 1 && is_digit(first[0])) return false;
  if (first == "All" && cells.size() <= 3) return false;  // too short for a matrix's totals
  if (is_total_label(first)) return !keeps_totals_ && std::ranges::all_of(cells.subspan(1), is_amount);
  if (cells.size() > 1) {
    const bool is_set_apart = follows_gap_ || cells.size() < header_.size();
    const bool is_key = first.ends_with(':') || first.ends_with(" by") || opens_with(first, {"number of"}) ||
                        (follows_gap_ && is_one_of(first, {"author", "date", "revision", "version"}));
    return (cells.size() == 2 && is_key) ||
           (is_set_apart && is_footer_phrase(first) && first.find_first_of(" :") != std::string_view::npos);
  }
  if (header_.size() == 1 || std::ranges::none_of(first, is_letter)) return false;
  // "Rack 1" heads a section, and "Pod 1 Leaf 3" is the start of a row that was cut short.
  const size_t words = split(first, " ").size();
  const bool is_section =
      words == 2 && records_.width() > 1 && opens_with(first, {"rack", "row", "pod", "hall", "room"});
  const size_t least_words = follows_gap_ ? 2 : (has_digits(first) ? 6 : 3);
  return is_footer_phrase(first) || is_row_count(first) || is_section || words >= least_words;
}

bool TableRows::next() {
  follows_gap_ = false;
  while (records_.next()) {
    const Cells cells = records_.cells();
    if (is_rule(cells)) {
      follows_gap_ = true;
    } else if (is_header()) {
      ++headers_;
    } else if (is_remark(cells)) {
      remarks_.push_back(
          {records_.line(),
           std::string(dialect_.separator == kBlanks ? records_.text() : cells[first_filled(cells)])});
    } else {
      last_width_ = cells.size();
      return true;
    }
  }
  return false;
}

std::vector<std::string> TableRows::notes() const {
  std::vector<std::string> notes;
  if (headers_ > 0) notes.push_back(fmt::format("left out {}", counted(headers_, "repeated header")));
  if (remarks_.empty()) return notes;
  notes.push_back(fmt::format("left out line {}, {}, as a total, a heading or a footer", remarks_[0].line,
                              quote(remarks_[0].text)));
  if (remarks_.size() > 1)
    notes.back() += fmt::format(", and {} more up to line {}", with_commas(std::ssize(remarks_) - 1),
                                remarks_.back().line);
  return notes;
}

}  // namespace topofront
