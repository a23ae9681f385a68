#include "engine/io/graphs/matrix_market.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/base/text.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

class MatrixReader {
 public:
  explicit MatrixReader(const TextFile& file) : file_(file), lines_(file.text) {}

  SparseMatrix read() {
    read_banner();
    const Count entries = read_sizes();
    for (Count done = 0; done < entries; ++done) {
      if (!lines_.next_content("%"))
        fail(fmt::format("the file ends after {} of its {} entries; it may be cut short", with_commas(done),
                         with_commas(entries)));
      read_entry();
    }
    if (lines_.next_content("%"))
      fail(fmt::format("there are more entries than the {} that the header promises; correct it",
                       with_commas(entries)));
    add_up_repeats();
    return std::move(matrix_);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw InputError({file_.name, lines_.number()}, message);
  }

  std::string one_of(std::string_view word, std::string_view kind,
                     const std::vector<std::string>& known) const {
    std::string plain = lowercase(word);
    if (std::find(known.begin(), known.end(), plain) == known.end()) fail(unknown_name(kind, word, known));
    return plain;
  }

  void read_banner() {
    lines_.next_content("");
    Words words(lines_.line());
    if (const std::string_view mark = words.next();
        !same_name(mark, "%%MatrixMarket") && !same_name(mark, "%MatrixMarket")) {
      fail(
          "the banner is missing; start the file with a line like %%MatrixMarket matrix coordinate pattern "
          "symmetric");
    }
    one_of(words.next(), "Matrix Market object", {"matrix"});
    is_array_ = one_of(words.next(), "Matrix Market format", {"coordinate", "array"}) == "array";
    const std::string field = one_of(words.next(), "Matrix Market field",
                                     {"real", "double", "integer", "unsigned-integer", "complex", "pattern"});
    const std::string symmetry = one_of(words.next(), "Matrix Market symmetry",
                                        {"general", "symmetric", "skew-symmetric", "hermitian"});
    matrix_.is_pattern = field == "pattern";
    matrix_.is_mirrored = symmetry != "general";
    is_complex_ = field == "complex";
    matrix_.is_skew = symmetry == "skew-symmetric";
    next_row_ = first_row_offset_ = matrix_.is_skew ? 1 : 0;
    if (is_array_ && matrix_.is_pattern) fail("an array cannot be a pattern; write coordinate");
  }

  Count whole(std::string_view word, std::string_view what) const {
    const auto number = parse_integer(word);
    if (!number || *number < 0) fail(fmt::format("{} must be a whole number, not {}", what, quote(word)));
    return *number;
  }

  Count read_sizes() {
    if (!lines_.next_content("%"))
      fail("the line with the matrix's size is missing; the file may be cut short");
    Words words(lines_.line());
    const Count rows = whole(words.next(), "the count of rows");
    const Count columns = whole(words.next(), "the count of columns");
    if (rows != columns)
      fail(fmt::format("the matrix is {} by {}, not square; it needs one row and one column per node", rows,
                       columns));
    const Count entries = is_array_ ? kUnbounded : whole(words.next(), "the count of entries");
    if (!words.next().empty())
      fail(
          "there are too many numbers here; give the rows, the columns and, unless it is an array, the "
          "entries");
    check_node_count(rows, entries, {file_.name, lines_.number()});
    matrix_.size = rows;
    if (!is_array_) return entries;
    return matrix_.is_mirrored ? rows * (rows + 1) / 2 - first_row_offset_ * rows : rows * rows;
  }

  long double real(std::string_view word) const {
    auto value = parse_real(word);
    if (!value) value = parse_real(replace_all(lowercase(word), "d", "e"));  // Fortran's 1.0D+00
    if (!value) {
      fail(word.empty() ? "the entry has no value; the file may be cut short"
                        : fmt::format("the value must be a finite number, not {}", quote(word)));
    }
    return *value;
  }

  void read_entry() {
    Words words(lines_.line());
    Count row = next_row_;
    Count column = next_column_;
    if (!is_array_) {
      row = whole(words.next(), "the row") - 1;
      column = whole(words.next(), "the column") - 1;
      if (std::min(row, column) < 0 || std::max(row, column) >= matrix_.size) {
        fail(fmt::format("entry ({}, {}) lies outside the matrix; rows and columns run from 1 to {}", row + 1,
                         column + 1, matrix_.size));
      }
    } else if (++next_row_ == matrix_.size) {
      ++next_column_;
      next_row_ = matrix_.is_mirrored ? next_column_ + first_row_offset_ : 0;
    }
    long double value = matrix_.is_pattern ? 1 : real(words.next());
    if (is_complex_) value = std::hypot(value, real(words.next()));
    if (!words.next().empty())
      fail("there are more numbers here than the banner allows an entry; correct one or the other");
    if (matrix_.is_mirrored && row < column) std::swap(row, column);
    if (value != 0)
      matrix_.entries.push_back({static_cast<Node>(row), static_cast<Node>(column), value, lines_.number()});
  }

  void add_up_repeats() {
    auto& entries = matrix_.entries;
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
      return std::tie(a.row, a.column, a.line) < std::tie(b.row, b.column, b.line);
    });
    for (size_t i = 1; i < entries.size(); ++i) {
      if (entries[i].row == entries[i - 1].row && entries[i].column == entries[i - 1].column)
        entries[i].value += std::exchange(entries[i - 1].value, 0);
    }
    std::erase_if(entries, [](const auto& entry) { return entry.value == 0; });
  }

  const TextFile& file_;
  Lines lines_;
  SparseMatrix matrix_;
  bool is_array_ = false;
  bool is_complex_ = false;
  Count first_row_offset_ = 0;  // a skew-symmetric array leaves out the diagonal
  Count next_row_ = 0;
  Count next_column_ = 0;
};

}  // namespace

SparseMatrix read_matrix_market(const TextFile& file) { return MatrixReader(file).read(); }

bool is_matrix_market(const TextFile& file) {
  return same_name(trim(file.text).substr(0, 14), "%%MatrixMarket");
}

StoredGraph parse_matrix_market_graph(const TextFile& file, const ReadOptions& options) {
  const SparseMatrix matrix = read_matrix_market(file);
  const Directives directives(file);
  StoredGraph result{.first_number = 1};
  std::vector<Edge> pairs;
  bool has_weights = false;
  for (const SparseMatrix::Entry& entry : matrix.entries) {
    has_weights = has_weights || entry.value != 1;
    const long double copies = directives.weights_are_links ? entry.value : 1;
    const Count room = std::ssize(matrix.entries) + kMaxImpliedLinks - std::ssize(pairs);
    if (copies < 1 || copies != std::floor(copies) || copies > static_cast<long double>(room)) {
      throw InputError({file.name, entry.line},
                       fmt::format("with weights=links, values are whole counts of links, up to {} in all",
                                   with_commas(kMaxImpliedLinks)));
    }
    pairs.insert(pairs.end(), static_cast<size_t>(copies), {entry.row, entry.column});
  }
  if (has_weights && !directives.weights_are_links)
    result.notes.emplace_back("ignored the values: each entry that is not zero is one link");
  link_pairs(result, std::move(pairs), matrix.size, directives.hosts_of(matrix.size), Reversed::same_link);
  return with_chosen_devices(std::move(result), file.name, options);
}

}  // namespace topofront
