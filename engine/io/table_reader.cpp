#include "engine/io/table_reader.hpp"

#include <fmt/format.h>
#include <libfccp/csv.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

constexpr size_t kMaxTitleLines = 50;

std::vector<std::string> read_lines(const TextFile& file) {
  std::vector<std::string> lines;
  io::LineReader reader("", file.text.data(), file.text.data() + file.text.size());
  try {
    while (const char* line = reader.next_line()) lines.emplace_back(line);
  } catch (const io::error::line_length_limit_exceeded&) {
    throw InputError({file.name, std::ssize(lines) + 1},
                     "this line is longer than 16 MiB; is this the right file?");
  }
  return lines;
}

/// Splits lines into RFC 4180 records. A quoted cell may run over several lines.
class Splitter {
 public:
  Splitter(const std::string& file, const std::vector<std::string>& lines, size_t first, char separator)
      : file_(file), lines_(lines), next_(first), separator_(separator) {}

  [[nodiscard]] bool done() const { return next_ >= lines_.size(); }

  InputRow record() {
    rest_ = lines_[next_++];
    InputRow row{{file_, static_cast<Count>(next_)}, {}};
    for (Count column = 0;; ++column) {
      const size_t start = rest_.find_first_not_of(' ');
      const bool quoted = start != std::string_view::npos && rest_[start] == '"';
      const std::string inside = quoted ? take_quoted(start, row.where) : "";
      const size_t end = rest_.find(separator_);
      const std::string_view outside = trim(rest_.substr(0, end));
      if (quoted && !outside.empty()) {
        throw InputError(
            row.where,
            fmt::format("{} follows a closing quote; write a quote inside a cell as \"\"", quote(outside)));
      }
      if (const std::string_view cell = quoted ? trim(inside) : outside; !cell.empty()) {
        if (column >= kMaxTableColumns)
          throw InputError(row.where, "the row is past the limit of 16,384 columns; remove the rest");
        row.cells.resize(column);
        row.cells.emplace_back(cell);
      }
      if (end == std::string_view::npos) return row;
      rest_.remove_prefix(end + 1);
    }
  }

 private:
  std::string take_quoted(size_t start, const Location& where) {
    rest_.remove_prefix(start + 1);
    std::string cell;
    while (true) {
      const size_t mark = rest_.find('"');
      cell += rest_.substr(0, mark);
      if (mark == std::string_view::npos) {
        if (done()) throw InputError(where, "a quote opens in this row and never closes; add the closing \"");
        cell += '\n';
        rest_ = lines_[next_++];
        continue;
      }
      rest_.remove_prefix(mark + 1);
      if (!rest_.starts_with('"')) return cell;
      cell += '"';
      rest_.remove_prefix(1);
    }
  }

  const std::string& file_;
  const std::vector<std::string>& lines_;
  size_t next_;
  char separator_;
  std::string_view rest_;
};

struct HeaderPlace {
  size_t line = 0;
  char separator = ',';
  Count known_columns = 0;
};

/// None if no row starts at this line under this separator.
std::vector<std::string> cells_at(const TextFile& file, const std::vector<std::string>& lines, size_t line,
                                  char separator) {
  try {
    return Splitter(file.name, lines, line, separator).record().cells;
  } catch (const InputError&) {
    return {};
  }
}

HeaderPlace find_header(const TextFile& file, const std::vector<std::string>& lines,
                        const std::function<bool(const std::string&)>& is_column) {
  HeaderPlace best;
  for (size_t line = 0; line < std::min(lines.size(), kMaxTitleLines); ++line) {
    for (const char separator : {',', ';', '\t', '|'}) {
      const auto cells = cells_at(file, lines, line, separator);
      const Count known = std::count_if(cells.begin(), cells.end(),
                                        [&](const std::string& cell) { return is_column(identifier(cell)); });
      if (known > best.known_columns) best = {line, separator, known};
    }
  }
  return best;
}

/// Commas come last but for blanks, since beside semicolons or tabs they are decimal marks.
HeaderPlace find_numbers(const TextFile& file, const std::vector<std::string>& lines) {
  for (size_t line = 0; line < std::min(lines.size(), kMaxTitleLines); ++line) {
    for (const char separator : {';', '\t', '|', ',', ' '}) {
      const auto cells = cells_at(file, lines, line, separator);
      const auto is_label = [](const std::string& cell) { return !cell.empty() && !is_number_like(cell); };
      const Count numbers = std::count_if(cells.begin(), cells.end(), is_number_like);
      if (numbers < 2 || std::any_of(cells.begin() + 1, cells.end(), is_label)) continue;
      const bool has_labels =
          line > 0 && is_label(cells[0]) && cells_at(file, lines, line - 1, separator).size() == cells.size();
      return {line - (has_labels ? 1 : 0), separator, numbers};
    }
  }
  return {lines.size()};
}

/// Whether the marks in `whole` part it into thousands: 1,234,567.
bool grouped_by(std::string_view whole, char mark) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  const size_t first = whole.find(mark);
  if (first == 0 || first > 3 || whole[0] == '0' || (whole.size() - first) % 4 != 0) return false;
  for (size_t i = 0; i < whole.size(); ++i) {
    const bool is_mark_place = i >= first && (i - first) % 4 == 0;
    if (is_mark_place ? whole[i] != mark : (whole[i] < '0' || whole[i] > '9')) return false;
  }
  return true;
}

}  // namespace

Rational InputTable::number(std::string_view cell, std::string_view what) const {
  std::string text = replace_all(replace_all(cell, "\u2212", "-"), "\u2019", "'");
  text = replace_all(replace_all(text, "\u00A0", " "), "\u202F", " ");
  const bool percent = text.ends_with('%');
  if (percent) text = std::string(trim(text.substr(0, text.size() - 1)));

  size_t point = text.find_last_of(".,");
  if (point != std::string::npos && grouped_by(text, text[point])) {
    const bool lone = text.find(text[point]) == point;
    // A comma-separated file comes from a country that writes decimal points.
    if (lone && (text[point] == ',' || separator != ',')) {
      throw InputError(fmt::format(
          "{} is {}, which is ambiguous: the '{}' may mark thousands or decimals; write {} or {}0", what,
          quote(cell), text[point], replace_all(text, text.substr(point, 1), ""), text));
    }
    if (!lone) point = std::string::npos;
  }
  std::string whole = text.substr(0, point);
  for (const char mark : {',', '.', ' ', '\'', '_'}) {
    if (grouped_by(whole, mark)) std::erase(whole, mark);
  }
  const auto value = Rational::parse(
      point == std::string::npos ? whole : fmt::format("{}.{}", whole, text.substr(point + 1)));
  if (!value)
    throw InputError(fmt::format("{} must be a number such as 64 or 0.5, not {}", what, quote(cell)));
  return percent ? *value / 100 : *value;
}

Count InputTable::count(std::string_view cell, std::string_view what, Count most) const {
  const auto plain = parse_integer(cell);
  return plain && *plain >= 0 && *plain <= most ? *plain
                                                : parse_count(number(cell, what).str(), what, 0, most);
}

std::optional<size_t> InputTable::column(std::string_view name) const {
  for (size_t i = 0; i < header.cells.size(); ++i) {
    if (identifier(header.cells[i]) == name) return i;
  }
  return {};
}

bool is_number_like(std::string_view cell) {
  return cell.find_first_of("0123456789") != std::string_view::npos &&
         cell.find_first_not_of("0123456789.,+-eE") == std::string_view::npos;
}

InputTable read_number_grid(const TextFile& file) {
  const std::vector<std::string> lines = read_lines(file);
  const HeaderPlace place = find_numbers(file, lines);
  InputTable table{{{file.name, 1}, {}}, {}, place.separator == ' ' ? ',' : place.separator};
  for (Splitter splitter(file.name, lines, place.line, place.separator); !splitter.done();) {
    InputRow row = splitter.record();
    if (place.separator == ' ') std::erase(row.cells, "");
    if (row.cells.empty() || row.cells[0].starts_with("# ")) continue;
    if (!table.rows.empty() && row.cells.size() != table.rows[0].cells.size()) {
      throw InputError(
          row.where, fmt::format("this row has {}, and the first has {}; fill every cell, with 0 for nothing",
                                 counted(std::ssize(row.cells), "cell"), table.rows[0].cells.size()));
    }
    table.rows.push_back(std::move(row));
  }
  if (table.rows.empty())
    throw InputError(table.header.where, "found no rows of numbers; is this the right file?");
  return table;
}

InputTable read_table(const TextFile& file, const std::function<bool(const std::string&)>& is_column,
                      std::string_view example) {
  if (auto table = try_read_table(file, is_column, 1)) return *std::move(table);
  throw InputError({file.name, 1},
                   fmt::format("found no header row; start the table with column names such as {}", example));
}

std::optional<InputTable> try_read_table(const TextFile& file,
                                         const std::function<bool(const std::string&)>& is_column,
                                         Count least_known) {
  const std::vector<std::string> lines = read_lines(file);
  const HeaderPlace place = find_header(file, lines, is_column);
  if (place.known_columns < least_known) return {};
  Splitter splitter(file.name, lines, place.line, place.separator);
  const InputRow header = splitter.record();
  InputTable table{{header.where, {}}, {}, place.separator};
  std::set<std::string> names;
  for (const std::string& name : header.cells) {
    if (name.empty()) continue;
    if (!names.insert(identifier(name)).second)
      throw InputError(header.where, fmt::format("column {} appears twice; remove one", quote(name)));
    table.header.cells.push_back(name);
  }
  while (!splitter.done()) {
    InputRow record = splitter.record();
    if (record.cells.empty() || record.cells == header.cells) continue;
    record.cells.resize(std::max(record.cells.size(), header.cells.size()));
    InputRow& row = table.rows.emplace_back(InputRow{record.where, {}});
    for (size_t i = 0; i < record.cells.size(); ++i) {
      if (i < header.cells.size() && !header.cells[i].empty()) {
        row.cells.push_back(std::move(record.cells[i]));
      } else if (!record.cells[i].empty()) {
        throw InputError(record.where,
                         fmt::format("cell {}, {}, has no column name above it; name the column, or quote "
                                     "any cell that holds a {}",
                                     i + 1, quote(record.cells[i]), quote(std::string(1, place.separator))));
      }
    }
  }
  return table;
}

}  // namespace topofront
