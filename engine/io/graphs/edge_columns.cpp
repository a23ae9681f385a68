#include "engine/io/graphs/edge_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

#include "engine/base/text.hpp"
#include "engine/io/column_names.hpp"
#include "engine/io/graphs/graph_assembly.hpp"

namespace topofront {
namespace {

using Names = std::vector<ColumnName>;
using Side = ColumnName::Side;
using Subject = ColumnName::Subject;
using Places = std::vector<size_t>;

constexpr std::array<std::string_view, 6> kCableRoles = {"a", "b", "port_a", "port_b", "speed", "quantity"};
constexpr size_t kSampleRows = 200;

template <typename Test>
Places columns_where(const Names& names, Test test) {
  Places places;
  for (size_t i = 0; i < names.size(); ++i) {
    if (test(names[i])) places.push_back(i);
  }
  return places;
}

Places columns_of(const Names& names, Subject subject) {
  return columns_where(names, [&](const ColumnName& name) { return name.subject == subject; });
}

/// The cells of the top rows, by column.
std::vector<std::vector<std::string>> sample_columns(const TextFile& file, const PairTable& table) {
  std::vector<std::vector<std::string>> columns(
      std::min<size_t>(std::max(table.width, table.header.size()), 100));
  TableRows rows = table.rows(file);
  for (size_t seen = 0; seen < kSampleRows && rows.next(); ++seen) {
    for (size_t i = 0; i < columns.size() && !rows->text().starts_with('#'); ++i) {
      if (!rows->cell(i).empty()) columns[i].emplace_back(rows->cell(i));
    }
  }
  return columns;
}

/// Such a table lists things, one to a row, and not links between them.
bool counts_from_zero(const std::vector<std::string>& cells) {
  for (size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(i)) return false;
  }
  return cells.size() > 1;
}

/// Whether another pair of columns has other names for the same devices, so that the choice does not matter.
bool has_synonyms(const TextFile& file, const PairTable& table, const EndColumns& ends) {
  const auto rival = std::ranges::find_if(ends.rivals, [&](const auto& pair) {
    return pair[0] != ends.columns[0] && pair[1] != ends.columns[1];
  });
  if (rival == ends.rivals.end() || ends.rivals.size() > 3) return false;
  // The same names again, to which pandas adds ".1", head a second table.
  const auto stem = [&](size_t i) {
    return identifier(table.header[i].substr(0, table.header[i].find('.')));
  };
  if (stem(ends.columns[0]) == stem((*rival)[0])) return false;
  std::array<NodeNames, 2> names;
  for (TableRows row = table.rows(file); row.next();) {
    for (const size_t end : {0, 1}) {
      if (names[0].number(row->cell(ends.columns[end])) != names[1].number(row->cell((*rival)[end])))
        return false;
    }
  }
  return true;
}

std::array<size_t, 2> ends_by_name(const TextFile& file, const PairTable& table, const Names& names) {
  const auto fail = [&](std::string_view why) {
    throw InputError(
        {file.name, table.header_line},
        fmt::format("{}. The columns are {}; {}", why, list_columns(table.header), offer_columns("A,B")));
  };
  const auto ends = find_ends(names);
  if (ends && !ends->is_unique && !has_synonyms(file, table, *ends))
    fail(
        "it is not clear which columns name the two devices of a link, as several pairs could; if a row has "
        "several cables, give each a row of its own");
  const bool is_pair_of_nodes =
      names.size() == 2 && !names[1].has("name") && !has_digits(table.header[1]);  // "node,parent"
  if (const std::string first = identifier(table.header[0]);
      ((first == "node" && !is_pair_of_nodes) || first == "rank") &&
      (!ends || names[ends->columns[1]].side != Side::far || !names[ends->columns[1]].is_plain) &&
      counts_from_zero(sample_columns(file, table)[0]))
    fail(fmt::format("this seems to list {}s, one to a row, and no links", first));
  const auto is_label = [&](const std::string& cell) { return std::ranges::count(table.header, cell) > 0; };
  const auto has_labels = [&](const std::vector<std::string>& cells) {
    return std::ranges::count_if(cells, is_label) > 2;
  };
  if (names.size() > 3 && !(ends && (ends->is_plain || names[ends->columns[0]].is_explicit)) &&
      std::ranges::any_of(sample_columns(file, table), has_labels))
    fail("this seems to be a matrix, but its rows and columns differ, or some cell is no number");
  if (table.header[0].empty() && ends && !ends->is_plain && ends->columns[0] == 1) {
    const auto sample = sample_columns(file, table);
    if (!std::ranges::all_of(sample[0], is_number_like) && std::ranges::all_of(sample[1], is_number_like))
      fail(
          "this seems to count the cables between its rows and its columns; list one pair to a row, with a "
          "column Qty");
  }
  if (ends) return ends->columns;
  Places named;
  for (size_t i = 0; i < names.size(); ++i) {
    if (!table.header[i].empty()) named.push_back(i);
  }
  if (named.size() == 2) return {named[0], named[1]};
  Places open = columns_where(names, [](const ColumnName& name) {
    return name.subject == Subject::unknown || name.subject == Subject::device;
  });
  // A device may go by its address.
  if (const Places rest =
          columns_where(names, [](const ColumnName& name) { return name.subject != Subject::index; });
      open.empty() && rest.size() >= 2 && names[rest[0]].side == Side::near &&
      names[rest[1]].side == Side::far &&
      names[rest[0]].has_any({"label", "guid", "lid", "ip", "mac", "address", "site"}))
    open = {rest[0], rest[1]};
  if (const Places ports = columns_of(names, Subject::port);
      ports == Places{1, 3} && open.size() > 2 && open[0] == 0 && open[1] == 2)
    open.resize(2);
  if (const auto pair = find_numbered_pair(names)) return *pair;
  const auto has_side = [&](size_t i) { return names[i].side != Side::none && !names[i].is_plain; };
  if (open.empty() && columns_of(names, Subject::port).size() >= 2)
    fail(
        "this table has the ports of its cables, but not their devices; export it again with those, as "
        "Device A and Device B");
  if (open.size() != 2 || has_side(open[0]) != has_side(open[1]))
    fail("it is not clear which columns name the two devices of a link");
  return {open[0], open[1]};
}

bool is_port_like(const std::string& cell) {
  static const std::regex port(
      R"((swp|eth|ethernet|et|xe|ge|gi|te|hu|fo|port|p|ib|mlx\d_|hca|en[a-z]*)?[- ]?\d+([/:.ps]\d+)*)",
      std::regex::icase);
  return cell.size() < 40 && std::regex_match(cell, port);
}

/// Without a header the ends are the first two columns, unless the cells speak against that.
void check_position(const TextFile& file, const PairTable& table, const std::array<size_t, 2>& ends) {
  const auto columns = sample_columns(file, table);
  if (columns.size() <= ends[1] + 1) return;
  const auto are_numbers = [&](size_t i) { return std::ranges::all_of(columns[i], is_number_like); };
  const auto are_ports = [&](size_t i) { return std::ranges::all_of(columns[i], is_port_like); };
  std::set<std::string> devices(columns[ends[0]].begin(), columns[ends[0]].end());
  const bool has_one_start = devices.size() == 1;
  devices.insert(columns[ends[1]].begin(), columns[ends[1]].end());
  // As in "leaf1 link spine1".
  const std::vector<std::string>& second = columns[ends[1]];
  const bool has_verb = second.size() > 2 && std::ranges::count(second, second[0]) == std::ssize(second) &&
                        is_one_of(second[0], {"link", "links", "to", "pp", "connects", "connected", "cable"});
  TableRows first = table.rows(file);
  first.next();
  for (size_t i = ends[1] + 1; i < columns.size(); ++i) {
    const Count known =
        std::ranges::count_if(columns[i], [&](const std::string& cell) { return devices.contains(cell); });
    const bool is_mixed = are_numbers(ends[0]) != are_numbers(ends[1]);
    const bool could_be_end =
        are_numbers(i)
            ? is_mixed && has_one_start && !are_numbers(ends[0]) && columns[i].size() > 2
            : is_mixed || known * 3 > std::ssize(columns[i]) || (has_verb && !are_ports(i)) ||
                  (i + 1 < columns.size() && !are_ports(ends[0]) && are_ports(ends[1]) && are_ports(i + 1));
    if (!could_be_end || columns[i].empty()) continue;
    throw InputError(
        first->where(),
        fmt::format("there is no header, and column {} of {} could name a device as well as the first "
                    "two; add a header such as source,target, or {}",
                    i + 1, quote(first->text()), offer_columns(fmt::format("{},{}", ends[0] + 1, i + 1))));
  }
}

/// Which end a column of ports or slots belongs to; 2 for neither.
size_t end_of(size_t column, const Places& alike, const Names& names, const std::array<size_t, 2>& ends) {
  const ColumnName& name = names[column];
  const auto shares_word = [&](size_t end) {
    return std::ranges::any_of(name.words, [&](const std::string& word) {
      return names[ends[end]].has(word) && !names[ends[1 - end]].has(word);
    });
  };
  if (shares_word(0) != shares_word(1)) return shares_word(0) ? 0 : 1;
  if (name.side != Side::none && names[ends[0]].side != names[ends[1]].side) {
    if (name.side == names[ends[0]].side || name.side == names[ends[1]].side)
      return name.side == names[ends[0]].side ? 0 : 1;
    return names[ends[0]].side == Side::none ? 0 : 1;
  }
  const size_t left = ends[0] < ends[1] ? 0 : 1;
  if (alike.size() == 2) return column == alike[0] ? left : 1 - left;
  if (names[ends[0]].side == Side::none && names[ends[1]].side == Side::far) return 0;
  return column > ends[1 - left] ? 1 - left : (column > ends[left] ? left : 2);
}

std::array<Places, 2> ports_by_name(const Names& names, const std::array<size_t, 2>& ends) {
  Places ports = columns_of(names, Subject::port);
  // NetBox has side_a_device and side_a_name.
  if (ports.empty() && names[ends[0]].is_explicit)
    ports = columns_where(names, [](const ColumnName& name) {
      return name.has("side") && name.has("name") && !name.is_explicit;
    });
  std::erase_if(ports, [&](size_t i) { return i == ends[0] || i == ends[1]; });
  std::array<Places, 2> found;
  for (const size_t column : ports) {
    if (const size_t end = end_of(column, ports, names, ends); end < 2) found[end].push_back(column);
  }
  for (Places& columns : found) {
    // An adapter's name and its port's number are both needed. Of two names for one port, the first will do.
    const auto is_adapter = [&](size_t i) { return names[i].has_any({"nic", "hca", "adapter"}); };
    std::ranges::stable_sort(columns, {},
                             [&](size_t i) { return std::pair(!is_adapter(i), !names[i].is_known); });
    if (const auto port = std::ranges::find_if_not(columns, is_adapter); port != columns.end())
      columns.erase(port + 1, columns.end());
  }
  const Places slots = columns_of(names, Subject::slot);
  for (auto slot = slots.rbegin(); slot != slots.rend(); ++slot) {
    if (const size_t end = end_of(*slot, slots, names, ends); end < 2 && !found[end].empty())
      found[end].insert(found[end].begin(), *slot);
  }
  return found;
}

std::optional<size_t> first_of(const Places& places) {
  return places.empty() ? std::nullopt : std::optional(places[0]);
}

}  // namespace

EdgeColumns::EdgeColumns(const TextFile& file, const ReadOptions& options)
    : table(find_pair_table(
          file, located({file.name}, [&] { return split_columns(options.columns, kCableRoles); }))) {
  const Location where{file.name, table.header_line};
  const auto given =
      located(where, [&] { return given_columns(options.columns, kCableRoles, table.header, table.width); });
  const Names names = column_names(table.header);
  if (given[0] || given[1]) {
    ends = {given[0].value_or(kNoColumn), given[1].value_or(kNoColumn)};
    if (std::max(ends[0], ends[1]) == kNoColumn)
      throw InputError(where, "--columns names one end; name both, as in --columns A,B");
  } else if (!names.empty()) {
    ends = ends_by_name(file, table, names);
    table.require_names(file, ends[0], ends[1]);
  } else if (table.width > 0) {
    TableRows first = table.rows(file);
    const std::string_view arrow = first.next() ? first->cell(table.first_column + 1) : "";
    const bool has_arrow = table.width > table.first_column + 2 && !arrow.empty() &&
                           arrow.find_first_not_of("<->") == std::string_view::npos;
    ends = {table.first_column, table.first_column + (has_arrow ? 2 : 1)};
    is_guess = options.from.empty();
    if (is_guess) check_position(file, table, ends);
  }
  if (std::max(ends[0], ends[1]) < names.size()) {
    ports = ports_by_name(names, ends);
    const Places of_racks = columns_where(names, [](const ColumnName& name) {
      return name.has("rack") && name.words.size() <= 3 && !name.has_any({"u", "unit", "position"});
    });
    for (const size_t column : of_racks.size() == 2 ? of_racks : Places()) {
      if (const size_t end = end_of(column, of_racks, names, ends); end < 2) racks[end] = column;
    }
    speeds = columns_of(names, Subject::speed);
    quantity = first_of(columns_of(names, Subject::quantity));
    std::erase_if(speeds, [&](size_t i) { return i == ends[0] || i == ends[1]; });
    const auto has_numbers = [&](size_t i) {
      const auto sample = sample_columns(file, table);
      return i < sample.size() && std::ranges::any_of(sample[i], is_number_like);
    };
    if (quantity && (quantity == ends[0] || quantity == ends[1] || !has_numbers(*quantity))) quantity.reset();
    cable_id = first_of(columns_where(names, [](const ColumnName& name) {
      return name.has("cable") && (name.subject == Subject::index || name.has_any({"label", "serial"}));
    }));
    status = first_of(columns_where(names, [](const ColumnName& name) {
      return name.has_any({"status", "state"});
    }));
    // Of "Width supported" and "Width active", only the last is known.
    Places widths = columns_where(names, [](const ColumnName& name) {
      return name.has_any({"width", "lanes"});
    });
    std::stable_partition(widths.begin(), widths.end(), [&](size_t i) { return names[i].is_known; });
    lanes = first_of(widths);
    kinds =
        columns_where(names, [](const ColumnName& name) { return name.has("type") && !name.is_explicit; });
  }
  const auto list = [](size_t place) { return place == kNoColumn ? Places() : Places{place}; };
  if (given[2]) ports[0] = list(*given[2]);
  if (given[3]) ports[1] = list(*given[3]);
  if (given[4]) speeds = list(*given[4]);
  if (given[5]) quantity = first_of(list(*given[5]));
  // Nodes are numbered as they first appear, so "child,parent" is read from the left.
  if (!given[0] && ends == std::array<size_t, 2>{1, 0} && !has_ports() && !racks[0] && !racks[1])
    ends = {0, 1};
}

std::string EdgeColumns::str() const {
  const auto name = [&](const Places& columns, std::string_view between) {
    std::vector<std::string> names;
    for (const size_t i : columns)
      names.push_back(i < table.header.size() && !table.header[i].empty() ? quote(table.header[i])
                                                                          : fmt::format("column {}", i + 1));
    return join(names, between);
  };
  if (table.header.empty() && table.width <= 2) return "";
  std::string text = "the ends in " + name({ends[0], ends[1]}, " and ");
  if (has_ports())
    text += fmt::format(", ports in {}{}{}", name(ports[0], " + "),
                        ports[0].empty() || ports[1].empty() ? "" : " and ", name(ports[1], " + "));
  if (cable_id && !has_ports()) text += ", cable IDs in " + name({*cable_id}, "");
  if (!speeds.empty())
    text += ", speeds in " + name(speeds, " and ") + (lanes ? " with " + name({*lanes}, "") : "");
  return quantity ? text + ", quantities in " + name({*quantity}, "") : text;
}

std::vector<std::string> EdgeColumns::ignored() const {
  std::vector<std::string> names;
  for (size_t i = 0; i < table.header.size(); ++i) {
    const auto is_in = [&](const auto& places) { return std::ranges::count(places, i) > 0; };
    if (!table.header[i].empty() && !is_in(ends) && !is_in(ports[0]) && !is_in(ports[1]) && !is_in(speeds) &&
        quantity != i && (lanes != i || speeds.empty()) && (cable_id != i || has_ports()))
      names.push_back(quote(table.header[i]));
  }
  return names;
}

std::string EdgeColumns::hint() const {
  for (size_t i = 0; i < std::min<size_t>(table.header.size(), 100); ++i) {
    const ColumnName name(table.header[i]);
    const bool may_count = !quantity && name.has_any({"count", "uplinks", "trunks", "multiplicity"});
    if (std::ranges::count(ends, i) == 0 && (may_count || (speeds.empty() && name.hints_at_speed())))
      return fmt::format("; if {} gives the {}, add --columns {}={}", quote(table.header[i]),
                         may_count ? "number of cables" : "speed", may_count ? "quantity" : "speed", i + 1);
  }
  return "";
}

}  // namespace topofront
