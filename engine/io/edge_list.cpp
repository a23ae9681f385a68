// Edge lists: one pair of nodes per line, as numbers or names, with anything after them ignored.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"
#include "engine/io/edge_fields.hpp"
#include "engine/io/graph_assembly.hpp"
#include "engine/io/lines.hpp"
#include "engine/plugin/space.hpp"

namespace topofront {
namespace {

constexpr Count kMostTitleLines = 20;

/// "7", and also "7.0" and "7,0" as spreadsheets and NumPy write it.
std::optional<Count> node_number(std::string_view field) {
  if (const auto plain = parse_integer(field)) return plain;
  if (field.empty() || field[0] < '0' || field[0] > '9' ||
      field.find_first_of(".,+") == std::string_view::npos)
    return {};
  if (field.size() <= 7 && field.size() >= 5 && field.find_first_of(".,") == field.size() - 4)
    return {};  // 1.000 may be a thousand
  const auto number = Rational::parse(replace_all(field, ",", "."));
  return number && number->is_integer() ? std::optional(number->floor()) : std::nullopt;
}

/// Such a row looks like a comment, and would take its link with it.
bool is_error_cell(std::string_view line) {
  constexpr std::array<std::string_view, 6> kErrors = {"#N/A",    "#REF!",  "#DIV/0!",
                                                       "#VALUE!", "#NAME?", "#NUM!"};
  return std::any_of(kErrors.begin(), kErrors.end(),
                     [&](std::string_view error) { return line.starts_with(error); });
}

class EdgeListReader {
 public:
  explicit EdgeListReader(const TextFile& file) : file_(file), directives_(file), start_(file.text) {}

  StoredGraph read() {
    find_start();
    if (!read_numbers()) read_names();
    if (has_more_columns_)
      result_.notes.push_back(
          fmt::format("read columns {} and {} as one link per line, and ignored the others", columns_[0] + 1,
                      columns_[1] + 1));
    link_pairs(result_, std::move(pairs_), nodes_, directives_.hosts_of(nodes_), Reversed::same_link);
    return std::move(result_);
  }

 private:
  /// Moves to the next line that has fields.
  bool advance(Lines& lines, std::optional<char> separator) {
    while (lines.next_content("%")) {
      if (lines.line().starts_with('#')) {
        if (is_error_cell(lines.line()))
          throw InputError({file_.name, lines.number()},
                           "this row starts with a spreadsheet's error value; correct the cell");
        continue;
      }
      const char used = separator ? *separator : edge_separator(lines.line());
      if (!split_edge_line(lines.line(), used, fields_) && separator) {
        throw InputError({file_.name, lines.number()},
                         "a quote or bracket does not close on this line; the file may be cut short");
      }
      if (!fields_.empty()) return true;
    }
    return false;
  }

  /// Whether a name of the header turns up again, as a node.
  bool names_recur(Lines lines, const std::array<std::string, 2>& names) {
    while (advance(lines, {})) {
      for (size_t i = 0; i < std::min<size_t>(2, fields_.size()); ++i) {
        if (fields_[i] == names[0] || fields_[i] == names[1]) return true;
      }
    }
    return false;
  }

  bool is_lone_pair(Lines lines) {
    const std::array names = {std::string(fields_[0]), std::string(fields_[1])};
    Lines after = lines;
    return advance(after, {}) && advance(after, {}) && !names_recur(lines, names);
  }

  /// Skips a title and a header. A header has known column names, or is text above rows of numbers.
  void find_start() {
    Lines lines = start_;
    std::optional<Lines> before_numbers;
    bool saw_text = false;
    for (Lines before = lines; advance(lines, {}) && (lines.number() <= kMostTitleLines || !saw_text);
         before = lines) {
      if (const auto named = header_columns(fields_)) {
        const bool follows_links = before_numbers.has_value();
        const std::array names = {std::string(fields_[(*named)[0]]), std::string(fields_[(*named)[1]])};
        if (follows_links ||
            ((names[0] == "u" || names[0] == "start" || names[0].back() == '1') && names_recur(lines, names)))
          continue;
        start_ = lines;
        columns_ = *named;
        separator_ = edge_separator(lines.line());
        return;
      }
      const bool is_numbers = fields_.size() >= 2 && node_number(fields_[0]) && node_number(fields_[1]);
      if (is_numbers && !saw_text) break;
      if (is_numbers && !before_numbers) before_numbers = before;
      if (!is_numbers && before_numbers) {  // names and numbers mix
        before_numbers.reset();
        break;
      }
      saw_text = true;
    }
    if (before_numbers) {
      start_ = *before_numbers;
      result_.notes.push_back(fmt::format("took the text up to line {} for a header", start_.number()));
    }
    lines = start_;
    if (!advance(lines, {})) return;
    separator_ = edge_separator(lines.line());
    if (fields_.size() > 2 && fields_[1].find_first_not_of("<->") == std::string_view::npos)
      columns_ = {0, 2};  // a -- b
    // In a table, two words that never come back are column names rather than an island of two nodes.
    if (separator_ != ' ' && fields_.size() >= 2 && !node_number(fields_[0]) && is_lone_pair(lines)) {
      start_ = lines;
      result_.notes.push_back(
          fmt::format("took line {} for a header, as its names do not recur", lines.number()));
    }
  }

  /// Calls `visit(u, v, line)` until it returns false; returns whether it never did.
  template <typename Visit>
  bool each_pair(Visit visit) {
    size_t plain_columns = 0;
    bool any = false;
    Lines lines = start_;
    for (; advance(lines, separator_); any = true) {
      const auto fail = [&](std::string_view why) {
        throw InputError({file_.name, lines.number()}, fmt::format("{} {}", quote(lines.line()), why));
      };
      if (fields_.size() <= std::max(columns_[0], columns_[1]) || fields_[columns_[0]].empty() ||
          fields_[columns_[1]].empty()) {
        fail("does not name two nodes; give one link per line, as in 0 1 (the file may be cut short)");
      }
      if (fields_.size() > 2 && (separator_ == ' ' || start_.line().empty()) &&
          std::all_of(fields_.begin(), fields_.end(), parse_integer)) {
        if (fields_.size() > 4 || (plain_columns != 0 && plain_columns != fields_.size())) {
          fail(
              "looks like a row of neighbours or of a matrix, not one link; list one link per line under the "
              "header source,target, or end a METIS file's name in .graph");
        }
        plain_columns = fields_.size();
      }
      has_more_columns_ = has_more_columns_ || (fields_.size() > 2 && fields_.back() != "{}");
      if (!visit(fields_[columns_[0]], fields_[columns_[1]], lines.number())) return false;
    }
    if (!any && !directives_.nodes)
      throw InputError({file_.name, lines.number()}, "the file lists no links; give one per line, as in 0 1");
    return true;
  }

  /// Returns false if the nodes have names, or numbers so sparse that they are only labels.
  bool read_numbers() {
    std::array<Count, 2> first = {};
    Count first_line = 0;
    Interval rest{kUnbounded, -1};
    const auto keep = [&](std::string_view u, std::string_view v, Count line) {
      const std::array numbers = {node_number(u), node_number(v)};
      if (!numbers[0] || !numbers[1]) return refuse_stray_name(numbers[0] ? v : u, line);
      const auto [low, high] = std::minmax(*numbers[0], *numbers[1]);
      if (low < 0)
        throw InputError({file_.name, line},
                         fmt::format("node {} is negative; number the nodes from 0 or 1", low));
      if (directives_.nodes && high >= *directives_.nodes) {
        throw InputError({file_.name, line},
                         fmt::format("node {} is past the nodes={} above; correct or remove that comment",
                                     high, *directives_.nodes));
      }
      if (first_line == 0) {
        first = {*numbers[0], *numbers[1]};
        first_line = line;
      } else {
        rest = {std::min(rest.min, low), std::max(rest.max, high)};
      }
      pairs_.emplace_back(static_cast<Node>(*numbers[0]), static_cast<Node>(*numbers[1]));
      return true;
    };
    if (!each_pair(keep)) return false;
    if (directives_.nodes) return place_numbers(0, *directives_.nodes, directives_.where);
    if (is_size_line(first[0], first[1], rest, first_line)) {
      pairs_.erase(pairs_.begin());
      result_.notes.push_back(
          fmt::format("took line {} for a header that counts the nodes and links", first_line));
      return place_numbers(rest.max == first[0] ? 1 : 0, first[0], {file_.name, first_line});
    }
    const Count lowest = std::min({rest.min, first[0], first[1]});
    const Count highest = std::max({rest.max, first[0], first[1]});
    if (lowest > 1 || highest > 4 * std::ssize(pairs_) || 2 * count_used(highest) <= highest - lowest + 1) {
      result_.notes.emplace_back("the node numbers do not run from 0 or 1, so they are read as names");
      return false;
    }
    return place_numbers(lowest, highest - lowest + 1, {file_.name});
  }

  /// One word among many numbers is damage, not a name.
  [[nodiscard]] bool refuse_stray_name(std::string_view field, Count line) {
    Count names = 0;
    Count numbers = 0;
    each_pair([&](std::string_view u, std::string_view v, Count /*line*/) {
      ++(node_number(u) && node_number(v) ? numbers : names);
      return names <= 2;
    });
    const bool is_fraction = Rational::parse(replace_all(field, ",", ".")).has_value();
    if (names > 2 || (!is_fraction && numbers < 2 * names) || numbers == 0) return false;
    throw InputError(
        {file_.name, line},
        fmt::format("{} is not a node number, as the others are; correct it, or start the line with #",
                    quote(field)));
  }

  /// Whether the first line is "NODES LINKS" rather than a link.
  [[nodiscard]] bool is_size_line(Count nodes, Count links, const Interval& rest, Count line) const {
    const Count listed = std::ssize(pairs_) - 1;
    if (listed == 0 || rest.min > 1 || nodes < rest.max || (nodes == rest.max && rest.min == 0)) return false;
    if (links > rest.max && links == listed) {
      check_node_count(nodes, links, {file_.name, line});
      return true;
    }
    if (links == listed && nodes == rest.max - rest.min + 1) {
      throw InputError({file_.name, line}, fmt::format("'{} {}' is ambiguous: it may count the nodes and "
                                                       "links, or be a link; start it with # if it is a "
                                                       "header, or swap its two numbers",
                                                       nodes, links));
    }
    if (links > rest.max + 1 && links >= nodes - 1 && links != nodes + 1 && listed >= 3 &&
        rest.max < 4 * listed) {
      throw InputError({file_.name, line}, fmt::format("this line seems to promise {}, but {} follow; the "
                                                       "file may be cut short (if the line is a link, "
                                                       "move it down)",
                                                       counted(links, "link"), with_commas(listed)));
    }
    return false;
  }

  [[nodiscard]] Count count_used(Count highest) const {
    std::vector<char> used(highest + 1);
    for (const auto& [u, v] : pairs_) used[u] = used[v] = 1;
    return std::count(used.begin(), used.end(), 1);
  }

  bool place_numbers(Count first_number, Count nodes, const Location& where) {
    check_node_count(nodes, std::ssize(pairs_), where);
    if (const Count unused = nodes - count_used(nodes); unused > 0) {
      result_.notes.push_back(
          fmt::format("read {} that no line uses as nodes without links", counted(unused, "node number")));
    }
    for (Edge& pair : pairs_)
      pair = {static_cast<Node>(pair.first - first_number), static_cast<Node>(pair.second - first_number)};
    result_.first_number = first_number;
    nodes_ = nodes;
    return true;
  }

  void read_names() {
    pairs_.clear();
    NodeNames names;
    each_pair([&](std::string_view u, std::string_view v, Count /*line*/) {
      const Node first = names.number(u);
      pairs_.emplace_back(first, names.number(v));
      return true;
    });
    nodes_ = names.size();
    check_node_count(nodes_, std::ssize(pairs_), {file_.name});
    result_.names = names.list();
  }

  const TextFile& file_;
  Directives directives_;
  Lines start_;
  char separator_ = ' ';
  bool has_more_columns_ = false;
  std::array<size_t, 2> columns_ = {0, 1};
  std::vector<std::string_view> fields_;
  std::vector<Edge> pairs_;
  Count nodes_ = 0;
  StoredGraph result_;
};

}  // namespace

StoredGraph parse_edge_list(const TextFile& file) { return EdgeListReader(file).read(); }

}  // namespace topofront
