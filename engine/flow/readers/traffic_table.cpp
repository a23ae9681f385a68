#include "engine/flow/readers/traffic_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/io/column_names.hpp"
#include "engine/io/pair_table.hpp"
#include "engine/io/square_table.hpp"

namespace topofront {
namespace {

using Subject = ColumnName::Subject;
using Columns = std::array<size_t, 3>;

constexpr std::array<std::string_view, 3> kTrafficRoles = {"src", "dst", "bytes"};

long double weight_in(const Dialect& dialect, std::string_view cell, const Location& where) {
  if (cell.find_first_not_of(kDigits) == std::string::npos && !cell.empty() && cell.size() < 30)
    return parse_real(cell).value();
  return parse_real(located(where, [&] { return cell_number(cell, dialect.separator, "a weight"); }).str(18))
      .value();
}

/// How surely a column holds all that a pair sends: 2 for "bytes", 1 for "size" or "count", which may be of
/// one message or of all, and 0 if it does not.
int weight_rank(const ColumnName& name) {
  if (name.has_any({"avg", "average", "mean", "min", "max", "per", "time", "percent"})) return 0;
  if (name.has_any({"recv", "received", "rx"})) return 1;
  if (name.has_any(
          {"bytes", "byte", "octets", "weight", "volume", "traffic", "kb", "mb", "gb", "kib", "mib", "gib"}))
    return 2;
  return name.subject == Subject::weight || name.subject == Subject::speed ? 1 : 0;
}

/// For names with words that are not known, such as "dst_gpu".
int nearness(const ColumnName& name) {
  return name.is_plain ? (name.side == ColumnName::Side::near ? 1 : -1) : 0;
}

/// A corner, and then ranks.
bool is_pivot_header(std::span<const std::string> header) {
  if (header.size() > 2 && is_total_label(header.back())) header = header.first(header.size() - 1);
  return header.size() > 1 && !is_number_like(header[0]) &&
         std::ranges::all_of(header.subspan(1), is_number_like);
}

InputError uneven_pivot(const Location& where) {
  return {where,
          "this seems to head a matrix whose rows and columns differ; give every rank a row and a column, or "
          "list src,dst,bytes under that header. If it is a title, remove it"};
}

/// Its header, and first rows with empty cells, may have been passed over as a title.
void refuse_pivot(const TextFile& file, const PairTable& table) {
  const bool has_names = !table.header.empty() && !is_number_like(table.header[0]);
  size_t widest = 0;
  for (Records row(file, table.dialect); row.next_leniently() && row.line() <= table.start.number();) {
    const std::vector<std::string> cells(row.cells().begin(), row.cells().end());
    if (std::exchange(widest, std::max(widest, cells.size())) >= cells.size()) continue;
    const bool may_be_header =
        row.line() == table.header_line ||
        (!has_names && table.dialect.separator != kBlanks && cells.size() > 2 && !cells[0].empty());
    if (may_be_header && is_pivot_header(cells)) throw uneven_pivot(row.where());
  }
}

Columns columns_by_name(const TextFile& file, const PairTable& table,
                        const std::vector<std::optional<size_t>>& given) {
  const auto fail = [&](std::string_view what) {
    throw InputError({file.name, table.header_line},
                     fmt::format("it is not clear which {}. The columns are {}; {}", what,
                                 list_columns(table.header), offer_columns("SRC,DST,BYTES")));
  };
  const std::vector<ColumnName> names = column_names(table.header);
  const auto ends = find_ends(names, Ends::ranks);
  std::vector<size_t> open;
  for (size_t i = 0; i < names.size(); ++i) {
    if (weight_rank(names[i]) == 0 &&
        (names[i].subject == Subject::unknown || names[i].subject == Subject::device))
      open.push_back(i);
  }
  if (const auto pair = find_numbered_pair(names)) open = {(*pair)[0], (*pair)[1]};
  if (open.size() == 2 && nearness(names[open[0]]) < nearness(names[open[1]])) std::swap(open[0], open[1]);
  if (!given[0] && (ends ? !ends->is_unique : open.size() != 2))
    fail("columns hold the sender and the receiver");
  Columns columns = given[0]
                        ? Columns{*given[0], *given[1]}
                        : (ends ? Columns{ends->columns[0], ends->columns[1]} : Columns{open[0], open[1]});
  if (!given[0]) table.require_names(file, columns[0], columns[1]);
  if (given[2]) return {columns[0], columns[1], *given[2]};
  std::array<std::vector<size_t>, 3> by_rank;
  for (size_t i = 0; i < names.size(); ++i) {
    // A number after the ends is no index, nor is the column that pandas calls 0.
    const bool is_index =
        names[i].subject == Subject::index &&
        (i < columns[1] || !(names[i].has_any({"number", "num"}) || table.header[i] == "0"));
    const bool is_of_an_end =
        names[i].subject == Subject::device && ends && (names[i].is_explicit || names[i].is_plain);
    if (i != columns[0] && i != columns[1] && !is_index && !is_of_an_end)
      by_rank[weight_rank(names[i])].push_back(i);
  }
  const auto [others, likely, sure] = by_rank;
  // A count of messages is the weight only if nothing else could be. So is any third column after i and j.
  const bool is_third = others.size() == 1 && likely.empty() && others[0] > columns[1] &&
                        (table.header[others[0]] == "0" || !(ends && names[columns[1]].is_plain));
  const bool has_rival = std::ranges::any_of(others, [&](size_t i) {
    return names[i].subject != Subject::other || names[i].has_any({"len", "length"});
  });
  if (sure.size() == 1) return {columns[0], columns[1], sure[0]};
  if (sure.empty() && likely.size() == 1 && !has_rival) return {columns[0], columns[1], likely[0]};
  if (sure.empty() && is_third) return {columns[0], columns[1], others[0]};
  if (sure.size() + likely.size() + others.size() > 0) fail("column holds what each pair sends");
  return {columns[0], columns[1], kNoColumn};
}

Columns list_columns_of(const TextFile& file, const PairTable& table, const ReadOptions& options) {
  const Location where{file.name, table.header_line};
  const auto given = located(
      where, [&] { return given_columns(options.columns, kTrafficRoles, table.header, table.width); });
  if (given[0].has_value() != given[1].has_value() || given[0] == kNoColumn || given[1] == kNoColumn)
    throw InputError(where, "--columns names one end; name both, as in --columns SRC,DST,BYTES");
  if (!given[0]) refuse_pivot(file, table);
  if (!table.header.empty()) return columns_by_name(file, table, given);
  const size_t first = table.first_column;
  if (given[0]) return {*given[0], *given[1], given[2].value_or(kNoColumn)};
  if (table.width > first + 3 && !given[2])
    throw InputError({file.name, table.start.number()},
                     "there is no header, and more than three columns; " + offer_columns("SRC,DST,BYTES"));
  return {first, first + 1, given[2].value_or(table.width > first + 2 ? first + 2 : kNoColumn)};
}

/// Whether the header names a weight.
bool names_weights(const TextFile& file) {
  const auto is_weight = [](const std::string& name) { return weight_rank(ColumnName(name)) == 2; };
  return std::ranges::any_of(find_pair_table(file).header, is_weight);
}

/// Of each row of a matrix. Labels such as rank0, rank1, rank10, rank2 give them; otherwise they go by place.
std::vector<Count> ranks_of(const SquareTable& table) {
  std::vector<Count> places(table.size);
  std::iota(places.begin(), places.end(), 0);
  std::vector<Count> ranks;
  for (const std::string& label : table.labels) {
    const size_t stem = table.labels[0].find_last_not_of(kDigits) + 1;
    const auto number =
        label.starts_with(table.labels[0].substr(0, stem)) ? parse_integer(label.substr(stem)) : std::nullopt;
    if (!number || *number < 0) return places;
    ranks.push_back(*number);
  }
  if (ranks.size() != places.size()) return places;
  const Count first = std::min<Count>(std::ranges::min(ranks), 1);
  for (Count& rank : ranks) rank -= first;
  std::vector<Count> sorted = ranks;
  std::ranges::sort(sorted);
  return sorted == places ? ranks : places;
}

struct Equation {
  std::optional<Count> from;
  std::optional<Count> to;
  std::optional<long double> weight;

  explicit Equation(std::string_view line) {
    const size_t equals = line.find('=');
    const std::string pair = replace_all(line.substr(0, std::min<size_t>(equals, 100)), "->", " ");
    std::vector<std::string_view> ends = split(pair, ", \t()>");
    // Between two ranks a dash joins them; before one it is a sign.
    if (ends.size() != 2 || !parse_integer(ends[0])) ends = split(pair, ", \t()->");
    if (equals == std::string_view::npos || ends.size() != 2 || line.starts_with('-')) return;
    from = parse_integer(ends[0]);
    to = parse_integer(ends[1]);
    weight = parse_real(trim(line.substr(equals + 1)));
  }
  [[nodiscard]] bool is_whole() const { return from && to && weight; }
};

}  // namespace

bool is_traffic_matrix(const TextFile& file) {
  const std::optional<SquareTable> table = find_square_table(file);
  if (!table || ((!table->has_row_labels || table->size == 2) && names_two_ends(file) && names_weights(file)))
    return false;
  const std::vector<ColumnName> names = column_names(table->labels);
  const auto ends = find_ends(names);
  const auto is_weight = [](const std::string& label) {
    return !has_digits(label) && weight_rank(ColumnName(label)) > 0;
  };
  if (!table->has_row_labels && is_pivot_header(table->labels)) return false;
  if ((ends && ends->is_plain) || std::ranges::any_of(table->labels, is_weight)) return false;
  if (table->size != 3 || table->has_row_labels) return table->size > 2 || !ends || table->has_row_labels;
  bool has_diagonal = false;
  table->each_row(file, [&](size_t row, Cells cells, const Records& /*record*/) {
    has_diagonal = has_diagonal || parse_real(replace_all(cells[row], ",", ".")) != 0;
  });
  const bool has_number_labels = !table->labels.empty() && is_number_like(table->labels[0]);
  if (has_diagonal ? !table->labels.empty() : !has_number_labels) return !has_diagonal;
  throw InputError({file.name, table->line},
                   "these rows of three are ambiguous: they could be a list of src,dst,bytes or a matrix; "
                   "add that header to a list, or say which with --from list or --from matrix");
}

Traffic parse_traffic_matrix(const TextFile& file, const ReadOptions& /*options*/, TrafficBuilder& builder) {
  const SquareTable table =
      require_square_table(file, "give a row and a column per rank, or the header src,dst,bytes");
  const std::vector<Count> ranks = ranks_of(table);
  const auto first = table.labels.empty() ? std::nullopt : node_number(table.labels[0]);
  bool starts_with_name = false;
  const auto notes = table.each_row(file, [&](size_t from, Cells cells, const Records& row) {
    const Location where = row.where();
    if (table.has_row_labels && table.labels.empty() && from < 2) {
      // A pivot table that lacks one row is square with its header.
      const bool is_name = !is_number_like(row.cell(table.first_column - 1));
      if (std::exchange(starts_with_name, is_name) && !is_name) throw uneven_pivot({file.name, table.line});
    }
    if (first &&
        (*first < 0 || *first > 1 || node_number(table.labels[from]) != *first + static_cast<Count>(from)))
      throw InputError(
          where,
          fmt::format(
              "the label {} is out of order; give rows and columns the same labels, counting up from 0, "
              "or list src,dst,bytes",
              quote(table.labels[from])));
    for (size_t to = 0; to < cells.size(); ++to) {
      if (cells[to].empty() && table.has_row_labels) continue;  // as in a pivot table
      builder.add(ranks[from], ranks[to], weight_in(table.dialect, cells[to], where), where.line);
    }
  });
  Traffic traffic = builder.finish(static_cast<Count>(table.size));
  traffic.notes.insert(traffic.notes.begin(), notes.begin(), notes.end());
  if (!std::ranges::is_sorted(ranks))
    traffic.notes.emplace_back("numbered the ranks by their labels, which are out of order");
  if (nearness(ColumnName(table.corner)) < 0)
    traffic.notes.push_back(fmt::format(
        "took each row for a sender, though the corner says {}; transpose the table if its rows receive",
        quote(table.corner)));
  return traffic;
}

bool is_traffic_list(const TextFile& file) {
  const PairTable table = find_pair_table(file);
  return table.header.empty() ? table.width == table.first_column + 3
                              : names_two_ends(file) || table.header.size() <= 5;
}

Traffic parse_traffic_list(const TextFile& file, const ReadOptions& options, TrafficBuilder& builder) {
  const PairTable table = find_pair_table(
      file, located({file.name}, [&] { return split_columns(options.columns, kTrafficRoles); }));
  const Columns columns = list_columns_of(file, table, options);
  const InputTable numbers{.separator = table.dialect.separator};
  const size_t width = table.header.empty() ? table.width : table.header.size();
  TableRows rows = table.rows(file);
  std::vector<std::string> doubts;
  bool is_first = true;
  for (Location where{file.name}; rows.next();) {
    where.line = rows->line();
    // A pair that is commented out, or a spreadsheet's error value, is not passed over in silence.
    if (rows->text().starts_with('#') && !is_number_like(rows->cell(1)) && !is_error_cell(rows->text()))
      continue;
    if (rows->cells().size() > width && !table.header.empty())
      throw nameless_cell(where, rows->cells().size() - 1, rows->cells().back(), table.dialect.separator);
    if (table.header.empty() && rows->cells().size() != width)
      throw InputError(
          where, fmt::format("this row has {}, and the first has {}; fill every cell, with 0 for nothing",
                             counted(std::ssize(rows->cells()), "cell"), width));
    const auto rank = [&](size_t i) {
      return located(where, [&] { return numbers.count(rows->cell(columns[i]), "a rank", kMaxRanks - 1); });
    };
    if (is_first && table.header.empty() && rows->text() == "0,1,2")
      doubts.push_back(fmt::format(
          "took line {}, 0,1,2, for a pair; remove it if it is the header that pandas writes", where.line));
    is_first = false;
    const Count from = rank(0);
    const Count to = rank(1);
    builder.add(from, to,
                columns[2] == kNoColumn ? 1 : weight_in(table.dialect, rows->cell(columns[2]), where),
                where.line);
  }
  Traffic traffic = builder.finish(0);
  for (const std::vector<std::string>& notes : {doubts, rows.notes(), table.notes})
    traffic.notes.insert(traffic.notes.begin(), notes.begin(), notes.end());
  std::vector<std::string> ignored;
  for (size_t i = 0; i < table.header.size(); ++i) {
    if (!table.header[i].empty() && std::ranges::count(columns, i) == 0)
      ignored.push_back(quote(table.header[i]));
  }
  if (!ignored.empty()) traffic.notes.push_back("ignored the other columns: " + join(ignored, ", "));
  const auto name = [&](size_t i) {
    return columns[i] < table.header.size() ? quote(table.header[columns[i]])
                                            : fmt::format("column {}", columns[i] + 1);
  };
  traffic.columns = fmt::format("senders in {}, receivers in {} and {}", name(0), name(1),
                                columns[2] == kNoColumn ? "weight 1" : "weights in " + name(2));
  return traffic;
}

bool has_traffic_header(const TextFile& file) {
  return names_two_ends(file) ? names_weights(file) : find_square_table(file).has_value();
}

bool is_traffic_equations(const TextFile& file) {
  return any_top_line(file.text, "#", kMaxTitleLines,
                      [](std::string_view line) { return Equation(line).is_whole(); });
}

Traffic parse_traffic_equations(const TextFile& file, const ReadOptions& /*options*/,
                                TrafficBuilder& builder) {
  Count headings = 0;
  bool has_pairs = false;
  bool has_ended = false;
  for (Lines lines(file.text); lines.next_content("#");) {
    const std::string_view line = lines.line();
    const Equation equation(line);
    const bool is_heading = !equation.is_whole() && (line.starts_with("--") || line.starts_with("==") ||
                                                     (!has_pairs && !is_number_like(line.substr(0, 1))));
    if (!is_heading && (has_ended || !equation.is_whole())) {
      throw InputError(
          {file.name, lines.number()},
          has_ended
              ? "a second section starts above this line; keep only the one with the traffic"
              : fmt::format("{} is not a pair such as 0 , 1 = 100; the file may be cut short", quote(line)));
    }
    headings += is_heading ? 1 : 0;
    has_ended = has_ended || (is_heading && has_pairs);
    has_pairs = has_pairs || !is_heading;
    if (!is_heading) builder.add(*equation.from, *equation.to, *equation.weight, lines.number());
  }
  Traffic traffic = builder.finish(0);
  if (headings > 0) traffic.notes.push_back(fmt::format("left out {}", counted(headings, "heading")));
  return traffic;
}

}  // namespace topofront
