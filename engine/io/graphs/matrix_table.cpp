// A square table of numbers: the adjacency matrix of a graph, or its distances.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/io/column_names.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/io/square_table.hpp"

namespace topofront {
namespace {

constexpr std::string_view kWayOut =
    "give a row and a column for each node, or list the links with --from edges";

double value_in(std::string_view cell, const Records& row) {
  if (cell.size() == 1 && is_digit(cell[0])) return cell[0] - '0';
  if (cell.empty() || cell == "-") return 0;
  if (const auto number = parse_real(replace_all(cell, ",", "."))) return static_cast<double>(*number);
  if (const auto truth = parse_truth(cell)) return *truth ? 1 : 0;
  throw InputError(row.where(),
                   fmt::format("{} is not a number; write 1 for a link, and 0 for none", quote(cell)));
}

/// The pairs whose entry `is_link`, and what kind of matrix that makes it.
struct Entries {
  std::vector<Edge> pairs;
  std::vector<double> values;
  std::vector<std::string> labels;
  std::vector<std::string> notes;
  bool has_weights = false;
  bool has_loops = false;

  Entries(const TextFile& file, const SquareTable& table, bool only_ones) : labels(table.labels) {
    notes = table.each_row(file, [&](size_t from, Cells cells, const Records& row) {
      if (table.has_row_labels) {
        labels.resize(table.size);
        labels[from] = row.cell(table.first_column - 1);
      }
      for (size_t to = 0; to < cells.size(); ++to) {
        const double value = value_in(cells[to], row);
        has_weights = has_weights || (value != 0 && value != 1);
        has_loops = has_loops || (value != 0 && from == to);
        if (only_ones ? value != 1 : value == 0) continue;
        pairs.emplace_back(static_cast<Node>(from), static_cast<Node>(to));
        values.push_back(value);
      }
    });
  }

  [[nodiscard]] bool is_triangular() const {
    return std::ranges::all_of(pairs, [](const Edge& pair) { return pair.first < pair.second; }) ||
           std::ranges::all_of(pairs, [](const Edge& pair) { return pair.first > pair.second; });
  }

  /// The pairs come sorted.
  [[nodiscard]] bool is_symmetric() const {
    for (size_t i = 0; i < pairs.size(); ++i) {
      const Edge mirrored(pairs[i].second, pairs[i].first);
      const auto found = std::ranges::lower_bound(pairs, mirrored);
      if (found == pairs.end() || *found != mirrored || values[found - pairs.begin()] != values[i])
        return false;
    }
    return true;
  }

  StoredGraph graph(const TextFile& file, const SquareTable& table) {
    const auto nodes = static_cast<Count>(table.size);
    if (std::set(labels.begin(), labels.end()).size() != labels.size())
      throw InputError({file.name, table.line}, "two nodes have the same label; rename one");
    StoredGraph result{.names = std::move(labels), .notes = std::move(notes)};
    link_pairs(result, std::move(pairs), nodes, Directives(file).hosts_of(nodes), Reversed::same_link);
    std::erase(result.notes, both_ways_note(result.graph.arcs() / 2));
    return result;
  }
};

/// The first line whose entries are not the distances in the graph of the ones; 0 if there is none.
Count wrong_distance_line(const TextFile& file, const SquareTable& table, const Graph& graph) {
  Bfs bfs(graph);
  Count wrong = 0;
  table.each_row(file, [&](size_t from, Cells cells, const Records& row) {
    if (wrong != 0) return;
    bfs.run(static_cast<Node>(from));
    for (Node to = 0; to < cells.size(); ++to) {
      if (bfs.distance(to) == kUnreached ? !cells[to].empty() : value_in(cells[to], row) != bfs.distance(to))
        wrong = row.line();
    }
  });
  return wrong;
}

/// A header that says what its columns mean is no row of labels.
std::optional<SquareTable> find_matrix(const TextFile& file) {
  auto table = find_square_table(file);
  if (!table || table->size < 3) return {};
  const auto ends = find_ends(column_names(table->labels));
  return ends && ends->is_plain ? std::nullopt : table;
}

}  // namespace

bool is_distance_matrix(const TextFile& file) {
  try {
    const auto table = find_matrix(file);
    if (!table) return false;
    Entries entries(file, *table, true);
    return entries.has_weights && wrong_distance_line(file, *table, entries.graph(file, *table).graph) == 0;
  } catch (const InputError&) {
    return false;
  }
}

bool is_adjacency_matrix(const TextFile& file) {
  std::optional<SquareTable> table;
  std::optional<Entries> entries;
  try {
    table = find_matrix(file);
    if (!table) return false;
    entries.emplace(file, *table, false);
  } catch (const InputError&) {
    return table && table->has_row_labels && !table->labels.empty() && table->size > 3;
  }
  // Five links with three attributes each are square too, but hardly have a matrix's diagonal or symmetry.
  const bool is_symmetric = entries->is_symmetric();
  if (!entries->has_weights || (!entries->has_loops && (is_symmetric || entries->is_triangular())))
    return true;
  if (entries->has_loops && !is_symmetric) return false;
  if (table->size > 4 || (table->has_row_labels && !table->labels.empty())) return true;
  if (!table->labels.empty() || (entries->has_loops && table->size == 3)) return false;
  throw InputError({file.name, table->line},
                   "these rows could be a matrix of weights or a list of links; say which with --from "
                   "adjacency or --from edges");
}

StoredGraph parse_adjacency_matrix(const TextFile& file, const ReadOptions& options) {
  const SquareTable table = require_square_table(file, kWayOut);
  Entries entries(file, table, false);
  if (entries.has_weights)
    entries.notes.emplace_back("ignored the values: each entry that is not zero is one link");
  return with_chosen_devices(entries.graph(file, table), file.name, options);
}

StoredGraph parse_distance_matrix(const TextFile& file, const ReadOptions& options) {
  const SquareTable table = require_square_table(file, kWayOut);
  StoredGraph result = Entries(file, table, true).graph(file, table);
  if (const Count line = wrong_distance_line(file, table, result.graph))
    throw InputError(
        {file.name, line},
        "these are not the distances that the entries of 1 give; correct them, or use --from adjacency");
  result.notes.emplace_back(
      "took each distance of 1 for a link; if the values count parallel links, list them one by one");
  return with_chosen_devices(std::move(result), file.name, options);
}

}  // namespace topofront
