#include "engine/io/records.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// The place after the quote or bracket that closes the one at the start; 0 if none opens there, and kNowhere
/// if none closes it.
size_t group_length(std::string_view text) {
  const char open = text.empty() ? ' ' : text[0];
  if (open == '"') {
    size_t end = text.find('"', 1);
    while (end != kNowhere && text.substr(end).starts_with("\"\"")) end = text.find('"', end + 2);
    return end == kNowhere ? end : end + 1;
  }
  if (open != '(' && open != '{') return 0;
  Count depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    depth += text[at] == open ? 1 : 0;
    if (text[at] == (open == '(' ? ')' : '}') && --depth == 0) return at + 1;
  }
  return kNowhere;
}

bool starts_comment(std::string_view text) {
  return text[0] == '#' || text[0] == '%' || text.starts_with("//");
}

}  // namespace

bool Records::next() {
  before_ = lines_;
  cells_.clear();
  width_ = 0;
  if (!unquoted_.empty()) unquoted_.clear();
  if (!lines_.next()) return false;
  line_ = lines_.number();
  text_ = lines_.line();
  rest_ = lines_.whole_line();
  if (dialect_.separator == kBlanks) {
    split_at_blanks();
  } else if (!dialect_.has_comments || text_.empty() || !starts_comment(text_) ||
             (text_[0] == '#' && text_.size() > 1 && text_[1] != ' ' && text_[1] != '#')) {
    split_at_separator();
  }
  return true;
}

bool Records::next_leniently() {
  most_lines_ = 10;
  try {
    return next();
  } catch (const InputError&) {
    cells_.clear();
    lines_ = before_;
    return lines_.next();
  }
}

void Records::add(std::string_view cell) {
  if (!cell.empty()) {
    if (width_ >= kMaxTableColumns)
      throw InputError(where(), "the row is past the limit of 16,384 columns; remove the rest");
    cells_.resize(width_);
    cells_.push_back(cell);
  }
  ++width_;
}

void Records::split_at_separator() {
  bool keeps_brackets = dialect_.keeps_brackets;
  for (size_t end = 0; end != kNowhere;) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    const bool is_quoted = rest_.starts_with('"');
    const std::string_view inside = is_quoted ? take_quoted() : "";
    const size_t group = keeps_brackets && !is_quoted ? group_length(rest_) : 0;
    keeps_brackets = keeps_brackets && group != kNowhere;
    end = rest_.find(dialect_.separator, group == kNowhere ? 0 : group);
    const std::string_view outside = trim(rest_.substr(0, end));
    if (is_quoted && !outside.empty() && !(dialect_.has_comments && starts_comment(outside))) {
      throw InputError(where(), fmt::format("{} follows a closing quote; write a quote inside a cell as \"\"",
                                            quote(outside)));
    }
    add(is_quoted ? trim(inside) : outside);
    if (end != kNowhere) rest_.remove_prefix(end + 1);
  }
}

std::string_view Records::take_quoted() {
  rest_.remove_prefix(1);
  std::string* built = nullptr;
  while (true) {
    const size_t mark = rest_.find('"');
    const std::string_view piece = rest_.substr(0, mark);
    const bool closes = mark != kNowhere && !rest_.substr(mark).starts_with("\"\"");
    if (mark != kNowhere) rest_.remove_prefix(mark + (closes ? 1 : 2));
    if (closes) return built == nullptr ? piece : built->append(piece);
    if (built == nullptr) built = &unquoted_.emplace_back();
    built->append(piece).push_back(mark == kNowhere ? '\n' : '"');
    if (mark != kNowhere) continue;
    if (!lines_.next() || lines_.number() - line_ > most_lines_)
      throw InputError(where(), "a quote opens in this row and never closes; add the closing \"");
    rest_ = lines_.whole_line();
  }
}

void Records::split_at_blanks() {
  for (size_t at = 0; at < text_.size() && !starts_comment(text_.substr(at));) {
    const size_t start = at;
    while (at < text_.size() && !is_blank(text_[at])) {
      const char c = text_[at];
      const size_t group =
          c == '(' || c == '{' || (c == '"' && at == start) ? group_length(text_.substr(at)) : 1;
      if (group == kNowhere)
        throw InputError(where(),
                         "a quote or bracket does not close on this line; the file may be cut short");
      at += group;
    }
    std::string_view cell = trim(text_.substr(start, at - start));
    const bool is_quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
    if (is_quoted || !cell.empty()) add(is_quoted ? trim(cell.substr(1, cell.size() - 2)) : cell);
    while (at < text_.size() && is_blank(text_[at])) ++at;
  }
}

size_t count_filled(Cells cells) {
  return std::ranges::count_if(cells, [](std::string_view cell) { return !cell.empty(); });
}

size_t first_filled(Cells cells) {
  return std::ranges::find_if_not(cells, &std::string_view::empty) - cells.begin();
}

std::string_view without_point_zero(std::string_view cell) {
  return cell.ends_with(".0") && parse_real(cell) ? cell.substr(0, cell.size() - 2) : cell;
}

char separator_in(std::string_view line) {
  std::string outside;
  line = line.substr(0, 4096);
  for (size_t at = 0; at < line.size();) {
    const bool starts_cell = at == 0 || std::string_view(" \t,;|").find(line[at - 1]) != kNowhere;
    if (at > 0 && is_blank(line[at - 1]) && starts_comment(line.substr(at)) &&
        !(at + 1 < line.size() && is_digit(line[at + 1])))
      break;
    outside += line[at];
    const size_t group = starts_cell ? group_length(line.substr(at)) : 0;
    at += group == 0 || group == kNowhere ? 1 : group;
  }
  // In "0 1 0,5" the comma is a decimal one, and in "a|1 b|1" the bars are parts of names.
  const auto words = split(outside, " ");
  if (words.size() > 2 && parse_integer(words[0]) && parse_integer(words[1])) return kBlanks;
  for (const char separator : {'\t', ';', ','}) {
    if (outside.find(separator) != kNowhere) return separator;
  }
  const auto is_numbered = [](std::string_view word) {
    const auto parts = split(word, "|");
    return parts.size() == 2 && parse_integer(parts[1]);
  };
  const bool are_names = words.size() == 2 && std::ranges::all_of(words, is_numbered);
  return outside.find('|') != kNowhere && !are_names ? '|' : kBlanks;
}

void append_csv_row(std::string& text, const std::vector<std::string>& cells) {
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) text += ',';
    text += cell.find_first_of(",\"\n({%/") == kNowhere
                ? cell
                : fmt::format("\"{}\"", replace_all(cell, "\"", "\"\""));
  }
  text += '\n';
}

}  // namespace topofront
