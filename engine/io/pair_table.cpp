#include "engine/io/pair_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/io/column_names.hpp"

namespace topofront {
namespace {

using Subject = ColumnName::Subject;
using Texts = std::vector<std::string>;

constexpr size_t kMaxTextAboveNumbers = 20;

struct TopRow {
  Texts cells;
  Lines before;
  Lines after;
  std::string_view text;

  [[nodiscard]] Count line() const { return after.number(); }
  [[nodiscard]] size_t first_filled() const {
    return std::ranges::find_if_not(cells, &std::string::empty) - cells.begin();
  }
  [[nodiscard]] Count filled() const { return std::ssize(cells) - std::ranges::count(cells, ""); }
  [[nodiscard]] bool starts_with_numbers() const {
    return first_filled() + 1 < cells.size() && node_number(cells[first_filled()]) &&
           node_number(cells[first_filled() + 1]);
  }
};

std::vector<TopRow> top_rows(const TextFile& file, const Dialect& dialect, const Lines& start, size_t most) {
  std::vector<TopRow> rows;
  for (Records row(file, dialect, start); rows.size() < most && row.next_leniently();) {
    const std::string_view first = row.cell(0);
    const bool is_label = first == "#" || (is_number_like(first.substr(std::min<size_t>(1, first.size()))) &&
                                           !is_number_like(row.cell(1)));
    if (!is_rule(row.cells()) && (!first.starts_with('#') || is_label))
      rows.push_back({{row.cells().begin(), row.cells().end()}, row.before(), row.after(), row.text()});
  }
  return rows;
}

std::string without_digits(std::string text) {
  std::erase_if(text, is_digit);
  return text;
}

/// Whether the row's cells in these columns are like those of other rows: they are there too, or differ from
/// the next only in digits.
bool is_like_data(const TextFile& file, const Dialect& dialect, const Texts& cells, const Lines& after,
                  const std::vector<size_t>& columns) {
  bool is_next = true;
  bool follows_gap = false;
  bool follows_digits = false;
  for (Records row(file, dialect); row.next_leniently();) {
    const bool starts_section = std::exchange(follows_gap, row.cells().empty()) && follows_digits;
    if (row.cells().empty()) continue;
    follows_digits = has_digits(row.text());
    const auto is_name = [](std::string_view cell) { return ColumnName(cell).is_known; };
    if (starts_section && !follows_digits && std::ranges::all_of(row.cells(), is_name))
      continue;  // another table's header
    const auto is_alike = [&](size_t column) {
      return has_digits(cells[column]) &&
             without_digits(cells[column]) == without_digits(std::string(row.cell(column)));
    };
    if (row.line() > after.number() && std::exchange(is_next, false) &&
        std::ranges::all_of(columns, is_alike))
      return true;
    if (std::ranges::equal(row.cells(), cells)) continue;
    for (const size_t column : columns) {
      if (std::ranges::any_of(columns, [&](size_t other) { return row.cell(column) == cells[other]; }))
        return true;
    }
  }
  return false;
}

/// "Source" may stand over "Rack", "Name" and "Port", in cells that were merged.
void join_second_row(const TextFile& file, HeaderPlace& place) {
  const std::vector<TopRow> below = top_rows(file, place.dialect, place.after, 1);
  const auto is_name = [](const std::string& cell) {
    return cell.size() > 1 && !has_digits(cell) && ColumnName(cell).is_known;
  };
  if (below.empty() || below[0].filled() < 3 ||
      std::ranges::count_if(below[0].cells, is_name) * 4 < below[0].filled() * 3 ||
      std::ranges::any_of(below[0].cells, is_number_like))
    return;
  bool fills_gap = below[0].cells.size() > place.cells.size();
  for (size_t i = 0; i < std::min(below[0].cells.size(), place.cells.size()); ++i)
    fills_gap = fills_gap || (place.cells[i].empty() && !below[0].cells[i].empty());
  if (!fills_gap) return;
  place.cells.resize(std::max(place.cells.size(), below[0].cells.size()));
  std::string upper;
  for (size_t i = 0; i < below[0].cells.size(); ++i) {
    upper = place.cells[i].empty() ? upper : place.cells[i];
    place.cells[i] = trim(fmt::format("{} {}", upper, below[0].cells[i]));
  }
  place.after = below[0].after;
}

/// Whether a row names two ends, and is no link between devices that have such names.
bool names_ends(const TextFile& file, const Dialect& dialect, const TopRow& row,
                std::span<const TopRow> below) {
  const Texts& cells = row.cells;
  if (cells.size() > 1000 || std::ranges::any_of(cells, is_number_like)) return false;
  const std::vector<ColumnName> names = column_names(cells);
  const auto ends = find_ends(names);
  if (!ends) return false;
  const auto [near, far] = ends->columns;
  const bool is_in_words = dialect.separator == kBlanks;
  // Between blanks, the words of a title are cells too.
  if (is_in_words && near + far > 1 &&
      (below.empty() || below[0].cells.size() > cells.size() + 1 ||
       below[0].cells.size() <= std::max(near, far)))
    return false;
  if (ends->is_beyond_doubt) return true;
  const bool is_numbered = std::ranges::any_of(cells, has_digits);
  if (below.empty()) return ends->is_plain || (cells.size() > 2 && (!is_numbered || cells[0].empty()));
  // "a,b" and "sw1,sw2" are as likely a link, so a short list keeps them.
  const bool is_letter =
      names[near].words.size() == 1 && names[near].words[0].size() == 1 && cells[near] != "u";
  const bool is_faint = is_letter || (is_numbered && !names[near].has_any({"node", "vertex"}));
  if (is_faint && !below[0].starts_with_numbers() &&
      (is_in_words ? cells.size() == 2 || !std::ranges::all_of(names, &ColumnName::is_known)
                   : cells.size() == 2 && below.size() < 2))
    return false;
  return !is_like_data(file, dialect, cells, row.after, {near, far});
}

/// The first of the widest rows that do.
std::optional<HeaderPlace> find_known_header(const TextFile& file, Dialect dialect) {
  std::optional<HeaderPlace> best;
  Count best_width = 1;
  for (const char separator :
       file.is_made_csv ? std::string_view(",") : (dialect.separator == kBlanks ? ",;\t| " : kSeparators)) {
    dialect.separator = separator;
    const std::vector<TopRow> rows = top_rows(file, dialect, Lines(file.text), kMaxTitleLines + 2);
    Count widest_above = 0;
    for (size_t i = 0; i < std::min<size_t>(rows.size(), kMaxTitleLines); ++i) {
      const TopRow& row = rows[i];
      // Below rows that are as wide, the last row, or short names such as a and b, are one link among others.
      const auto is_short = [](const std::string& cell) { return cell.size() < 2 || has_digits(cell); };
      const bool is_among_links =
          std::exchange(widest_above, std::max(widest_above, row.filled())) >= row.filled() &&
          (std::ranges::all_of(row.cells, is_short) || i + 1 == rows.size());
      if (row.filled() <= best_width || is_among_links ||
          !names_ends(file, dialect, row, std::span(rows).subspan(i + 1)))
        continue;
      best = {dialect, row.after, row.line(), row.cells};
      best_width = row.filled();
    }
  }
  if (best && best->dialect.separator != kBlanks && std::ranges::count(best->cells, "") > 0)
    join_second_row(file, *best);
  return best;
}

std::optional<HeaderPlace> find_named_header(const TextFile& file, const Dialect& dialect,
                                             std::span<const std::optional<std::string>> named) {
  Texts wanted;
  for (const std::optional<std::string>& name : named) {
    if (name && !name->empty() && !parse_integer(*name)) wanted.push_back(identifier(*name));
  }
  if (wanted.empty()) return {};
  return find_header(file, ",;\t| ", dialect, [&](const Texts& cells) {
    return std::ranges::all_of(
        wanted, [&](const std::string& name) { return std::ranges::count(cells, name, identifier) > 0; });
  });
}

Count known_names(const Texts& cells) {
  return std::ranges::count_if(
      cells, [](const std::string& cell) { return ColumnName(cell).subject != Subject::unknown; });
}

/// pandas heads a table without names ",0,1". Without the index, only names below it show that it is a
/// header.
bool is_default_header(const TopRow& row, std::span<const TopRow> below) {
  const size_t first = row.first_filled();
  for (size_t i = first; i < row.cells.size(); ++i) {
    if (node_number(row.cells[i]) != static_cast<Count>(i - first)) return false;
  }
  const auto has_names = [](const TopRow& other) {
    return other.cells.size() > 1 && !node_number(other.cells[0]) && !node_number(other.cells[1]);
  };
  return first > 0 ? below[0].first_filled() < first
                   : below.size() > 2 && std::ranges::all_of(below, has_names);
}

/// R's write.table has no name above its row names.
bool has_row_names(std::string_view header_text, size_t header_cells, const TopRow& below) {
  return header_text.starts_with('"') && below.text.starts_with("\"1\"") &&
         below.cells.size() == header_cells + 1;
}

/// A link with another separator than the rest is no title.
void split_stray_links(std::vector<TopRow>& rows, char separator) {
  const auto is_cell = [&](std::string_view word) {
    return std::ranges::any_of(rows,
                               [&](const TopRow& row) { return std::ranges::count(row.cells, word) > 0; });
  };
  for (TopRow& row : rows) {
    const auto words = split(row.text, " \t,;");
    if (row.cells.size() != 1 || words.size() < 2) continue;
    if ((parse_integer(words[0]) && parse_integer(words[1])) ||
        (words.size() == 2 && separator == '\t' && std::ranges::any_of(words, is_cell)))
      row.cells = Texts(words.begin(), words.end());
  }
}

class StartFinder {
 public:
  StartFinder(const TextFile& file, const Dialect& dialect)
      : file_(file),
        table_{dialect, Lines(file.text)},
        rows_(top_rows(file, dialect, table_.start, kMaxTitleLines)) {
    split_stray_links(rows_, dialect.separator);
  }

  PairTable find() {
    while (first_ < rows_.size() && rows_[first_].filled() < 2 &&
           !is_number_like(rows_[first_].text.substr(0, 1)))
      ++first_;
    if (first_ == rows_.size()) return table_;
    if (first_ + 1 < rows_.size() && is_default_header(rows_[first_], std::span(rows_).subspan(first_ + 1))) {
      table_.first_column = rows_[first_].first_filled();
      table_.start = rows_[first_].after;
      table_.notes.push_back(
          fmt::format("took line {} for a header{}", rows_[first_].line(),
                      table_.first_column > 0 ? ", and the column without a name for an index" : ""));
      return table_;
    }
    if (!skip_text_above_numbers() && is_unknown_header()) take_header(first_++);
    if (first_ > 0) table_.start = rows_[first_ - 1].after;
    if (first_ > 0 && table_.header.empty())
      table_.notes.push_back(fmt::format("took the text up to line {} for a header", table_.start.number()));
    table_.first_column = kMaxTableColumns;
    for (const TopRow& row : std::span(rows_).subspan(first_))
      table_.first_column = std::min(table_.first_column, row.first_filled());
    return table_;
  }

 private:
  void take_header(size_t row) {
    table_.header = rows_[row].cells;
    table_.header_line = rows_[row].line();
  }

  bool skip_text_above_numbers() {
    const auto top = std::span(rows_).subspan(first_, std::min(rows_.size() - first_, kMaxTextAboveNumbers));
    const auto numbers = std::ranges::find_if(top, &TopRow::starts_with_numbers);
    if (numbers == top.begin()) return true;
    const auto is_pair_of_names = [](const TopRow& row) {
      return !row.starts_with_numbers() && row.filled() == 2 && !is_total_label(row.text);
    };
    if (numbers == top.end() || std::any_of(numbers, top.end(), [&](const TopRow& row) {
          return is_pair_of_names(row) && row.cells != numbers[-1].cells;
        }))
      return false;
    const auto is_half_link = [&](const TopRow& row) {
      return row.cells.size() == numbers->cells.size() && node_number(row.cells[1]);
    };
    if (std::count_if(top.begin(), numbers, is_half_link) > 1) return false;
    first_ += numbers - top.begin();
    const Texts& above = rows_[first_ - 1].cells;
    const Count more = std::ssize(numbers->cells) - std::ssize(above);
    if (table_.dialect.separator == kBlanks
            ? (more == 0 || more == 1) && known_names(above) * 2 > std::ssize(above)
            : more <= 1 && rows_[first_ - 1].filled() > 1)
      take_header(first_ - 1);
    return true;
  }

  /// In a table, words that never come back are column names rather than an island of two nodes.
  [[nodiscard]] bool is_unknown_header() const {
    const TopRow& row = rows_[first_];
    const size_t below = rows_.size() - first_ - 1;
    if (below == 0 || std::ranges::any_of(row.cells, is_number_like)) return false;
    if (has_row_names(row.text, row.cells.size(), rows_[first_ + 1])) return true;
    const auto is_name = [](const std::string& cell) {
      return cell.size() > 1 && !has_digits(cell) && ColumnName(cell).subject != Subject::unknown;
    };
    if (const Count names = std::ranges::count_if(row.cells, is_name);
        names >= 3 && 2 * names >= row.filled() && row.filled() > 3)
      return true;
    if (table_.dialect.separator == kBlanks) return false;
    if (below == 1 && (row.filled() == 2 || (known_names(row.cells) * 2 <= std::ssize(row.cells) &&
                                             std::ranges::none_of(rows_.back().cells, is_number_like))))
      return false;
    std::vector<size_t> columns;
    for (size_t i = 0; i < row.cells.size() && columns.size() < 4; ++i) {
      if (!row.cells[i].empty()) columns.push_back(i);
    }
    return !is_like_data(file_, table_.dialect, row.cells, row.after, columns);
  }

  const TextFile& file_;
  PairTable table_;
  std::vector<TopRow> rows_;
  size_t first_ = 0;
};

Dialect usual_dialect(const TextFile& file) { return {usual_separator(file), !file.is_made_csv, true}; }

}  // namespace

void PairTable::require_names(const TextFile& file, size_t near, size_t far) const {
  if (is_number_like(header[near]) || is_number_like(header[far]))
    throw InputError({file.name, header_line},
                     "this row is neither a header nor a pair; give it both ends, or names such as src,dst");
}

std::optional<Count> node_number(std::string_view cell) {
  if (const auto plain = parse_integer(cell)) return plain;
  if (cell.empty() || !is_digit(cell[0]) || cell.find_first_of(".,+") == std::string_view::npos) return {};
  if (cell.size() <= 7 && cell.size() >= 5 && cell.find_first_of(".,") == cell.size() - 4)
    return {};  // 1.000 may be a thousand
  const auto number = Rational::parse(replace_all(cell, ",", "."));
  return number && number->is_integer() ? std::optional(number->floor()) : std::nullopt;
}

char usual_separator(const TextFile& file) {
  if (file.is_made_csv) return ',';
  std::map<char, Count> votes;
  Lines lines(file.text);
  for (Count seen = 0; seen < 200 && lines.next_content("#%"); ++seen) {
    const std::string_view line = lines.line().substr(0, 4096);
    if (line.starts_with("//") || line.starts_with("sep=")) continue;
    const char separator = separator_in(line);
    const size_t words = split(line, " ").size();
    // A title or a footer has blanks too.
    const bool is_list = words > 1 && words < 3 && has_digits(line);
    if (separator != kBlanks || words > 1)
      votes[separator] += separator != kBlanks || is_number_like(Words(line).next()) ? 4 : (is_list ? 3 : 1);
  }
  char best = kBlanks;
  for (const char separator : {'|', ',', ';', '\t'})
    best = votes[separator] > 0 && votes[separator] >= votes[best] ? separator : best;
  return best;
}

bool names_two_ends(const TextFile& file) { return find_known_header(file, usual_dialect(file)).has_value(); }

PairTable find_pair_table(const TextFile& file, std::span<const std::optional<std::string>> named) {
  const Dialect dialect = usual_dialect(file);
  std::optional<HeaderPlace> place = find_named_header(file, dialect, named);
  if (!place) place = find_known_header(file, dialect);
  PairTable table = place ? PairTable{place->dialect, place->after, std::move(place->cells), place->line}
                          : StartFinder(file, dialect).find();
  const std::vector<TopRow> data = top_rows(file, table.dialect, table.start, 1);
  if (data.empty()) return table;
  table.width = data[0].cells.size();
  if (!table.header.empty() && has_row_names(table.start.line(), table.header.size(), data[0]))
    table.header.insert(table.header.begin(), "");
  return table;
}

}  // namespace topofront
