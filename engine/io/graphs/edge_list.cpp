// Edge lists and cabling sheets: one link per row, between nodes that have numbers or names.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"
#include "engine/io/column_names.hpp"
#include "engine/io/graphs/cabling_sheet.hpp"
#include "engine/io/graphs/edge_rows.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/plugin/space.hpp"

namespace topofront {
namespace {

class EdgeListReader {
 public:
  EdgeListReader(const TextFile& file, const ReadOptions& options)
      : file_(file), options_(options), directives_(file), columns_(file, options) {
    result_.notes = columns_.table.notes;
  }

  StoredGraph read() {
    if (!read_numbers()) read_names();
    check_titles();
    check_shape();
    result_.notes.insert(result_.notes.end(), row_notes_.begin(), row_notes_.end());
    StoredGraph graph = has_details() || names_have_ports() ? read_cables() : link_nodes();
    graph.columns = columns_.str();
    return graph;
  }

 private:
  [[nodiscard]] bool has_details() const {
    return columns_.has_ports() || !columns_.speeds.empty() || columns_.quantity || columns_.cable_id ||
           columns_.racks[0] || columns_.status;
  }
  [[nodiscard]] bool names_have_ports() const {
    return !result_.names.empty() && !columns_.has_ports() &&
           2 * std::ranges::count_if(result_.names, has_port) >= std::ssize(result_.names);
  }

  StoredGraph link_nodes() {
    link_pairs(result_, std::move(pairs_), nodes_, directives_.hosts_of(nodes_), Reversed::same_link);
    return with_chosen_devices(std::move(result_), file_.name, options_);
  }

  StoredGraph read_cables() {
    Fabric fabric(file_.name);
    fabric.notes = std::move(result_.notes);
    fabric.numbers_are_names = !result_.names.empty();
    for (Count node = 0; node < nodes_; ++node) {
      const Node device = fabric.device(result_.names.empty() ? std::to_string(node + result_.first_number)
                                                              : result_.names[node]);
      fabric.devices[device].can_host = node < directives_.hosts_of(nodes_);
    }
    add_cables(fabric, file_, columns_, pairs_);
    std::optional<Fabric> split = names_have_ports() ? split_ports(fabric) : std::nullopt;
    return build_fabric(std::move(split ? *split : fabric), options_);
  }

  /// Calls `visit(u, v, line)` until it returns false; returns whether it never did.
  template <typename Visit>
  bool each_pair(Visit visit) {
    bool any = false;
    EdgeRows rows(file_, columns_);
    for (; rows.next(); any = true) {
      if (!visit(rows.ends()[0], rows.ends()[1], rows->line())) return false;
    }
    if (!any && !directives_.nodes)
      throw InputError({file_.name, rows->after().number()},
                       "the file lists no links; give one per line, as in 0 1");
    row_notes_ = rows.notes();
    remarks_ = rows.remarks();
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
    if (columns_.table.header.empty() && !has_details() &&
        is_size_line(first[0], first[1], rest, first_line)) {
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

  /// LLDP has leaf1 at one end of a cable, and leaf1.example.com or leaf1(SERIAL) at the other.
  void drop_domains() {
    const auto host_of = [](std::string_view name) {
      const bool has_domain =
          std::ranges::count(name, '.') > 1 && !is_number_like(name.substr(name.rfind('.') + 1));
      const std::string_view serial = name.substr(std::min(name.find('('), name.size()));
      if (serial.size() >= 10 && serial.ends_with(')') && has_digits(serial) && serial.find(' ') == kNowhere)
        return name.substr(0, name.find_first_of(has_domain ? ".(" : "("));
      return has_domain ? name.substr(0, name.find('.')) : "";
    };
    std::unordered_map<std::string_view, Count> long_names;
    for (const std::string& name : result_.names) ++long_names[host_of(name)];
    if (long_names.size() == long_names.count("")) return;
    NodeNames shorter;
    std::vector<Node> renamed;
    for (const std::string& name : result_.names) {
      const std::string_view host = host_of(name);
      renamed.push_back(
          shorter.number(!host.empty() && long_names[host] == 1 && names_.find(host) ? host : name));
    }
    if (shorter.size() == names_.size()) return;
    for (Edge& pair : pairs_) pair = {renamed[pair.first], renamed[pair.second]};
    result_.notes.push_back(fmt::format("took {} with a domain or a serial number for the same without it",
                                        counted(names_.size() - shorter.size(), "name")));
    result_.names = shorter.list();
  }

  void read_names() {
    pairs_.clear();
    each_pair([&](std::string_view u, std::string_view v, Count /*line*/) {
      const Node first = names_.number(u);
      pairs_.emplace_back(first, names_.number(v));
      return true;
    });
    result_.names = names_.list();
    if (columns_.has_ports()) drop_domains();
    nodes_ = std::ssize(result_.names);
    check_node_count(nodes_, std::ssize(pairs_), {file_.name});
    note_other_spelling();
  }

  void note_other_spelling() {
    NameMap<const std::string*> first_spelling;
    std::deque<std::string> folded;
    for (const std::string& name : result_.names) {
      std::string spelling = unicode_folded(name);
      if (spelling.ends_with('.')) spelling.pop_back();
      if (name.size() < 2 || spelling == name) continue;
      const std::string& plain = folded.emplace_back(std::move(spelling));
      const std::string& other =
          names_.find(plain) ? plain : *first_spelling.emplace(plain, &name).first->second;
      if (other == name) continue;
      result_.notes.push_back(fmt::format("took {} and {} for two devices; spell them alike if they are one",
                                          quote(name), quote(other)));
      return;
    }
  }

  [[nodiscard]] bool is_node(std::string_view cell) const {
    const Count number = node_number(cell).value_or(-1) - result_.first_number;
    return result_.names.empty() ? number >= 0 && number < nodes_ : names_.find(cell).has_value();
  }

  /// What was passed over as a title or a footer must not be a link, or half of one.
  void check_titles() const {
    for (const auto& [line, text] : remarks_) {
      if (!result_.names.empty() && is_node(text))
        throw InputError({file_.name, line},
                         fmt::format("{} does not name two nodes; the file may be cut short (if this is a "
                                     "heading, start it with #)",
                                     quote(text)));
    }
    for (Records row(file_, columns_.table.dialect);
         row.next_leniently() && row.line() < columns_.table.header_line;) {
      if (is_node(row.cell(columns_.ends[0])) && is_node(row.cell(columns_.ends[1])))
        throw InputError(
            row.where(),
            fmt::format("this seems to be a link, above the header on line {}; move the header up",
                        columns_.table.header_line));
    }
  }

  /// The rows of a matrix start with 0 or 1, and so make two nodes.
  void check_shape() const {
    const auto is_loop = [](const Edge& pair) { return pair.first == pair.second; };
    if (pairs_.size() > 1 && std::ranges::all_of(pairs_, is_loop)) {
      throw InputError({file_.name, columns_.table.start.number()},
                       fmt::format("each row joins a node to itself, so these columns are not the ends; {}",
                                   offer_columns("A,B")));
    }
    if (!columns_.is_guess || columns_.table.width <= columns_.ends[1] + 1 || nodes_ > 2 || pairs_.size() < 2)
      return;
    for (EdgeRows rows(file_, columns_); rows.next();) {
      if (std::ranges::any_of(rows->cells(), [](std::string_view cell) {
            return !cell.empty() && node_number(cell).value_or(2) > 1;
          }))
        return;
    }
    throw InputError({file_.name, columns_.table.start.number()},
                     "this looks like a matrix that is not square, and may be cut short; if it lists links, "
                     "use --from edges");
  }

  const TextFile& file_;
  const ReadOptions& options_;
  Directives directives_;
  EdgeColumns columns_;
  std::vector<std::string> row_notes_;
  std::vector<TableRows::Remark> remarks_;
  std::vector<Edge> pairs_;
  NodeNames names_;
  Count nodes_ = 0;
  StoredGraph result_;
};

}  // namespace

bool is_cabling_table(const TextFile& file) { return names_two_ends(file); }

bool is_edge_list(const TextFile& file) {
  const Dialect dialect{usual_separator(file), true, true};
  Count rows = 0;
  Count sentences = 0;
  std::set<size_t> widths;
  for (Records row(file, dialect); rows < 200 && row.next_leniently();) {
    if (row.cells().empty()) continue;
    ++rows;
    widths.insert(row.cells().size());
    sentences += row.cells().size() > 3 && std::ranges::none_of(row.cells(), is_number_like) ? 1 : 0;
  }
  return dialect.separator != kBlanks || widths.size() == 1 || 2 * sentences <= rows;
}

StoredGraph parse_edge_list(const TextFile& file, const ReadOptions& options) {
  return EdgeListReader(file, options).read();
}

}  // namespace topofront
