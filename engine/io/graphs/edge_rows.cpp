#include "engine/io/graphs/edge_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/io/column_names.hpp"

namespace topofront {
namespace {

/// No such word ends in a digit, as most devices' names do, and this runs for every row.
bool is_any_of(std::string_view cell, std::initializer_list<std::string_view> words) {
  return !cell.empty() && !is_digit(cell.back()) && is_one_of(cell, words);
}

/// What people write where a port has no cable, and would not call a device.
bool is_no_device(std::string_view cell) {
  return (!cell.empty() && cell != "NA" && is_no_value(cell)) ||
         is_any_of(cell, {"n/c", "n.c.", "(empty)", "(blank)", "(none)", "not connected", "unconnected",
                          "disconnected", "not used"});
}

bool is_spare(std::string_view cell) { return is_any_of(cell, {"spare", "unused"}); }

/// The same, with the words that could be a node's name in another table.
bool is_nothing(std::string_view cell) {
  return cell.empty() || is_no_device(cell) || is_spare(cell) ||
         is_any_of(cell,
                   {"na", "nc", "none", "null", "empty", "free", "open", "reserved", "future", "available"});
}

bool is_panel_port(std::string_view port) {
  const std::string name = lowercase(port.substr(0, 6));
  return (name.starts_with("front") || name.starts_with("rear")) && !name.starts_with("fronte");
}

bool is_power_or_console_port(std::string_view port) {
  return is_any_of(trim(port.substr(0, port.find_first_of("0123456789-"))),
                   {"con", "console", "psu", "pwr", "outlet"});
}

/// The place of a blank with #, % or // after it.
size_t comment_in(std::string_view cell) {
  return std::min({cell.find(" #"), cell.find(" %"), cell.find(" //"), cell.find("\t#")});
}

}  // namespace

EdgeRows::EdgeRows(const TextFile& file, const EdgeColumns& columns)
    : file_(file),
      columns_(columns),
      rows_(file, columns.table.dialect, columns.table.start, columns.table.header) {}

void EdgeRows::fail(std::string_view why) const {
  throw InputError(rows_->where(), fmt::format("{} {}", quote(rows_->text()), why));
}

bool EdgeRows::skip(std::string_view what) {
  ++skipped_.try_emplace(what, Skipped{rows_->line()}).first->second.rows;
  return false;
}

/// "#7" in a column of labels, or beside a name, starts no comment.
bool EdgeRows::is_comment() {
  const std::string_view text = rows_->text();
  if (!text.starts_with('#')) return false;
  if (is_error_cell(text))
    throw InputError(rows_->where(), "this row starts with a spreadsheet's error value; correct the cell");
  const bool is_end = std::min(columns_.ends[0], columns_.ends[1]) == 0;
  const std::string_view other = rows_->cell(std::max(columns_.ends[0], columns_.ends[1]));
  if (other.empty()) return true;
  if (text.size() > 1 && is_digit(text[1]) && (!is_end || !node_number(other))) return false;
  return !skip("that a # makes a comment");
}

void EdgeRows::fail_at_panel() const {
  fail(
      "ends at a patch panel, which is no switch; list each path from device to device, as NetBox's "
      "interface connections do");
}

/// A sheet may have sections, each under a header of its own.
bool EdgeRows::is_other_header() {
  const Cells cells = rows_->cells();
  const std::vector<std::string>& header = columns_.table.header;
  if (header.empty()) return false;
  const bool starts_section = std::exchange(has_digits_, has_digits(rows_->text())) && rows_.follows_gap();
  // A column that was added later, such as a file's name, has no heading there.
  const auto is_repeated = [&](size_t i) { return i < header.size() && rows_->cell(i) == header[i]; };
  if (std::ranges::all_of(columns_.ends, is_repeated) &&
      std::ranges::none_of(cells.subspan(std::min(columns_.ends[0], cells.size())), is_number_like))
    return !skip("with another header");
  if (cells.size() > 100 || has_digits_) return false;
  const std::vector<ColumnName> names(cells.begin(), cells.end());
  const auto ends = topofront::find_ends(names);
  const auto is_unknown = [](const ColumnName& name) { return !name.is_known; };
  if (!ends || std::ranges::any_of(names, is_unknown)) return false;
  if (!ends->is_beyond_doubt && count_filled(cells) < 4 &&
      !(starts_section && names[ends->columns[0]].is_explicit))
    return false;
  const auto is_device = [&](size_t i) {
    return census().beside_digits.contains(std::string(rows_->cell(i)));
  };
  if (!ends->is_beyond_doubt && std::ranges::any_of(columns_.ends, is_device)) return false;
  const bool is_alike =
      std::ranges::equal(names, column_names(header), {}, &ColumnName::subject, &ColumnName::subject);
  if (!is_alike)
    fail("seems to be the header of a second table, with other columns; put all the cables under one header");
  return !skip("with another header");
}

bool EdgeRows::find_ends() {
  const Records& row = *rows_;
  ends_ = {row.cell(columns_.ends[0]), row.cell(columns_.ends[1])};
  if (row.cells().size() == 1 &&
      columns_.ends == std::array<size_t, 2>{0, 1}) {  // a line with another separator
    const auto words = split(ends_[0].substr(0, comment_in(ends_[0])), " \t,;");
    const bool are_numbers = words.size() >= 2 && parse_integer(words[0]) && parse_integer(words[1]);
    if (row.width() == 1 && (are_numbers || (words.size() == 2 && columns_.table.dialect.separator == '\t' &&
                                             !has_blank_in_name_)))
      ends_ = {words[0], words[1]};
  }
  const std::vector<std::string>& header = columns_.table.header;
  const bool is_cut = row.width() < header.size() && !file_.is_made_csv;
  const auto has_port = [&](size_t end) {
    return !columns_.ports[end].empty() && !is_nothing(row.cell(columns_.ports[end].back()));
  };
  if (ends_[0].empty() && ends_[1].empty() && !has_port(0) && !has_port(1) && !header.empty() && !is_cut)
    return skip("without a device");
  for (const size_t end : {0, 1}) {
    if (is_nothing(ends_[end]) && !has_port(end) && has_port(1 - end) && !is_cut)
      return skip("for a port without a cable");
    // A spreadsheet's lookup gives 0 for an empty cell.
    const bool is_zero = ends_[end] == "0" && has_port(end) && row.cell(columns_.ports[end].back()) == "0" &&
                         !census().has_numbers;
    if ((is_no_device(ends_[end]) || is_zero || (header.size() > 2 && is_spare(ends_[end]))) &&
        !header.empty() && !node_number(ends_[1 - end]))
      return skip("for a port without a cable");
    if (has_port(end) && is_panel_port(row.cell(columns_.ports[end].back()))) fail_at_panel();
    if (is_any_of(ends_[end], {"\"", "\u3003", "ditto", "''"}))
      fail("has a ditto mark; write the device in each row");
    if (!header.empty() && ends_[end].ends_with(']') &&
        ends_[end].find('-', ends_[end].rfind('[')) != kNowhere)
      fail("has a range of devices; give each cable a row of its own");
    if (is_error_cell(ends_[end])) fail("has a spreadsheet's error value for a device; correct the cell");
    if (!ends_[end].empty()) continue;
    fail(has_port(end) ? "has a port but no device; fill in each row, also where cells were merged"
                       : "does not name two nodes; give one link per line, as in 0 1, or start a remark with "
                         "# (the file may be cut short)");
  }
  if (!header.empty() && row.cells().size() > header.size() && !file_.is_made_csv &&
      (columns_.ends[0] + columns_.ends[1] > 1 || columns_.has_ports() || !columns_.speeds.empty()))
    throw nameless_cell(row.where(), row.cells().size() - 1, row.cells().back(),
                        columns_.table.dialect.separator);
  // Between blanks, an empty cell moves those after it.
  if (columns_.table.dialect.separator == kBlanks && is_cut && (columns_.ends[0] + columns_.ends[1] > 1))
    fail("has fewer cells than the header; fill each, and write names without blanks");
  return true;
}

bool EdgeRows::carries_no_data() {
  for (const size_t column : columns_.kinds) {
    // NetBox writes dcim.powerport, or "DCIM | power port".
    const std::string_view cell = rows_->cell(column);
    const std::string kind = replace_all(identifier(cell.substr(cell.find_last_of(".|") + 1)), "_", "");
    if (kind == "frontport" || kind == "rearport") fail_at_panel();
    if (is_any_of(kind, {"power", "powerport", "poweroutlet", "powerfeed", "powercable", "powercord",
                         "console", "consoleport", "consoleserverport", "consolecable"}))
      return !skip("for power or a console");
    if (kind == "circuittermination") return !skip("for a provider's circuit");
  }
  for (const std::vector<size_t>& ports : columns_.ports) {
    if (!ports.empty() && is_power_or_console_port(rows_->cell(ports.back())))
      return !skip("for power or a console");
  }
  return false;
}

void EdgeRows::check_guess() {
  const Cells cells = rows_->cells().subspan(std::min(columns_.ends[0], rows_->cells().size()));
  if (cells.size() > 2 && std::all_of(cells.begin(), cells.end(), parse_integer)) {
    if (cells.size() > 4 || (number_cells_ != 0 && number_cells_ != cells.size())) {
      fail(
          "looks like a row of neighbours or of a matrix, not one link; list one link per line under the "
          "header source,target, "
          "or name the format with --from");
    }
    number_cells_ = cells.size();
  }
  if (columns_.table.dialect.separator != kBlanks ||
      (cells.size() == 2 && is_digit(ends_[0].back()) && is_digit(ends_[0][0])))
    return;
  const auto is_syntax = [](std::string_view end) {
    return end[0] != '(' &&
           (end.find_first_of("={}<>") != kNowhere || end.ends_with(':') || end == "[" || end == "]");
  };
  const auto is_word = [](std::string_view cell) { return !is_number_like(cell) && !cell.starts_with('{'); };
  const Cells more = rows_->cells().subspan(std::min(columns_.ends[1] + 1, rows_->cells().size()));
  const bool are_numbers = node_number(ends_[0]) && node_number(ends_[1]);
  // Words after a link are its attributes if every line has as many, or if they follow a known node, and are
  // none.
  const auto are_attributes = [&] {
    return (std::ranges::none_of(more, [&](std::string_view word) { return uses_of(word) > 0; }) &&
            uses_of(ends_[0]) + uses_of(ends_[1]) > 2) ||
           census().is_even;
  };
  if (std::ranges::any_of(ends_, is_syntax) ||
      (!are_numbers && std::ranges::any_of(more, is_word) && !are_attributes()))
    fail(
        "does not seem to be a link; give one per line, as in a b, start a remark with #, or name the format "
        "with --from");
}

const EdgeRows::Census& EdgeRows::census() {
  if (census_) return *census_;
  census_ = Census{};
  for (TableRows row = columns_.table.rows(file_); row.next();) {
    for (const size_t column : columns_.ends) {
      const std::string_view name = row->cell(column);
      ++census_->uses[std::string(name)];
      if (!has_digits(name) && has_digits(row->text())) census_->beside_digits.emplace(name);
      census_->has_numbers = census_->has_numbers || node_number(name) > 0;
    }
    census_->is_even = census_->is_even && row->cells().size() == columns_.table.width;
  }
  return *census_;
}

Count EdgeRows::uses_of(std::string_view name) {
  const auto found = census().uses.find(std::string(name));
  return found == census().uses.end() ? 0 : found->second;
}

void EdgeRows::tidy(size_t end) {
  std::string_view& name = ends_[end];
  if (std::ranges::all_of(name, [](char c) { return c > ' '; })) return;
  // "b # uplink" has a comment, and "Leaf #1" has none.
  if (const size_t mark = comment_in(name);
      mark != kNowhere && !file_.is_made_csv && !rows_->text().ends_with('"')) {
    const std::string_view stem = trim(name.substr(0, mark));
    const std::string_view tail = trim(name.substr(mark + 2));
    const bool is_serial = !tail.empty() && is_digit(tail[0]) && tail.find(' ') == kNowhere;
    const bool is_last = columns_.ends[end] > columns_.ends[1 - end];
    if (is_last && (node_number(stem) || (!is_serial && (tail.empty() || name[mark + 2] == ' ' ||
                                                         name[mark + 1] == '/' || uses_of(stem) > 0))))
      name = stem;
  }
  std::string plain = replace_all(replace_all(replace_all(name, "\u00A0", " "), "\u202F", " "), "\u200B", "");
  tidied_[end] = fmt::format("{}", fmt::join(split(plain, " \t\n"), " "));
  name = tidied_[end];
  has_blank_in_name_ = has_blank_in_name_ || name.find(' ') != kNowhere;
}

bool EdgeRows::next() {
  while (rows_.next()) {
    // The usual line, quickly: two plain numbers and nothing else.
    const auto is_plain = [](std::string_view cell) {
      return !cell.empty() && std::ranges::all_of(cell, is_digit);
    };
    if (columns_.table.header.size() <= 2 && columns_.ends == std::array<size_t, 2>{0, 1} &&
        rows_->width() == 2 && is_plain(rows_->cell(0)) && is_plain(rows_->cell(1))) {
      ends_ = {rows_->cell(0), rows_->cell(1)};
      return true;
    }
    if (is_comment() || is_other_header() || carries_no_data() || !find_ends()) continue;
    if (columns_.is_guess) check_guess();
    has_more_cells_ =
        has_more_cells_ ||
        (rows_->cells().size() > std::max<size_t>(columns_.ends[1] + 1, columns_.table.header.size()) &&
         rows_->cells().back() != "{}");
    tidy(0);
    tidy(1);
    return true;
  }
  return false;
}

std::vector<std::string> EdgeRows::notes() const {
  std::vector<std::string> notes = rows_.notes();
  for (const auto& [what, skipped] : skipped_)
    notes.push_back(fmt::format("left out {} {}, the first on line {}", counted(skipped.rows, "row"), what,
                                skipped.first_line));
  if (const auto ignored = columns_.ignored(); !ignored.empty())
    notes.push_back(fmt::format(
        "ignored the other columns: {}{}",
        fmt::join(std::span(ignored).first(std::min<size_t>(ignored.size(), 30)), ", "), columns_.hint()));
  if (has_more_cells_)
    notes.push_back(fmt::format("read columns {} and {} as one link per line, and ignored the others",
                                columns_.ends[0] + 1, columns_.ends[1] + 1));
  return notes;
}

}  // namespace topofront
