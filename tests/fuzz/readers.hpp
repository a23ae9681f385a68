// Every reader, as a function of raw bytes. Each must return or throw InputError, whatever it is
// given. The fuzzer drives them, and the tests replay its seeds and findings.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <stdexcept>
#include <string>

#include "api/registry.hpp"
#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"
#include "engine/flow/readers/traffic_file.hpp"
#include "engine/flow/traffic.hpp"
#include "engine/hardware/catalogue.hpp"
#include "engine/hardware/catalogue_file.hpp"
#include "engine/io/graphs/graph_formats.hpp"
#include "engine/io/host_ranges.hpp"
#include "engine/io/input_file.hpp"
#include "engine/io/server_names.hpp"
#include "engine/io/sheet_cells.hpp"
#include "engine/io/table_reader.hpp"
#include "mapping/machine.hpp"
#include "mapping/seating.hpp"
#include "reports/overview/brief.hpp"
#include "reports/overview/front_chart.hpp"
#include "reports/tables/saved_report.hpp"
#include "search/scenario/constraint_file.hpp"
#include "search/scenario/scenario_table.hpp"
#include "search/study/shard_file.hpp"

namespace topofront::test {

inline const Registry& fuzz_registry() {
  static const Registry families = builtin_families(1 << 20);
  return families;
}

inline void read_table_cells(const std::string& bytes) {
  const InputTable table = read_table(
      decode_text("f", bytes), [](const std::string& name) { return !name.empty(); }, "");
  for (const InputRow& row : table.rows) static_cast<void>(table.number(row.cells.at(0), "cell"));
}

/// A design that is accepted must also keep its name, and survive its formulas.
inline void read_design_name(const std::string& bytes) {
  if (bytes.find('/') != std::string::npos) return;  // file:PATH would open whatever the fuzzer invents
  const Design design = parse_design(fuzz_registry(), bytes);
  if (parse_design(fuzz_registry(), design.name()).name() != design.name())
    throw std::logic_error("the name does not read back");
  const auto topology = design.shape.build();
  static_cast<void>(topology->degrees());
  static_cast<void>(topology->path_bounds());
  static_cast<void>(topology->cut_bounds(std::vector<Rational>(2, 1)));
}

inline void read_placement(const std::string& bytes) {
  const Settings settings;
  Analysis analysis(parse_design(fuzz_registry(), "hypercube:n=2").shape, settings);
  parse_placement(placement_table_in(decode_text("f", bytes)), SlotNames({analysis, 2}), 3);
}

/// What a list folds into must stand for the same names.
inline void read_hosts(const std::string& bytes) {
  const std::vector<std::string> names = parse_server_names(decode_text("f", bytes), 5000);
  const std::vector<std::string> again = expand_host_list(fold_host_list(names), 5000);
  if (std::set(names.begin(), names.end()) != std::set(again.begin(), again.end()))
    throw std::logic_error("the list does not fold");
}

/// The first line is what follows the path, and the rest is the file.
inline void read_with_options(const std::string& bytes) {
  const size_t end = std::min(bytes.find('\n'), bytes.size());
  const ReadOptions options = InputSource::parse("f," + bytes.substr(0, end)).options;
  const TextFile file = decode_text("f", bytes.substr(end));
  if (options.sheet.empty()) {
    parse_graph(file, options);
  } else if (options.from.empty()) {
    parse_catalogue(file, options.columns);
  } else {
    parse_traffic(file, false, options);
  }
}

inline void read_workbook(const std::string& bytes) {
  open_input({"f"}, "PK\3\4" + bytes.substr(std::min<size_t>(4, bytes.size())), 1 << 20, {is_cabling_table});
}

/// A fuzzer seldom gets through a zip archive, so the parts that hold cells are fed directly too.
inline void read_sheet(const std::string& bytes) {
  const std::vector<std::string> strings = {"source", "a,\"b"};
  const std::vector<bool> dates = {false, true};
  SharedStrings("f").feed(bytes, true);
  SheetCells cells("f", strings, dates, 1 << 20);
  cells.feed(bytes, true);
  cells.csv();
}

using Reader = std::function<void(const std::string&)>;

inline std::map<std::string, Reader> readers() {
  std::map<std::string, Reader> all = {
      {"any_graph", [](const std::string& bytes) { parse_graph(decode_text("f", bytes)); }},
      {"catalogue", [](const std::string& bytes) { parse_catalogue(decode_text("f", bytes)); }},
      {"traffic", [](const std::string& bytes) { parse_traffic(decode_text("f", bytes), false); }},
      {"placement", read_placement},
      {"report",
       [](const std::string& bytes) {
         Overview overview = table_overview(parse_report(decode_text("f", bytes)).report);
         write_briefs(overview);
         for (const ScenarioView& view : overview.views) FrontChart(overview.table, view);
       }},
      // With a true checksum, or the fuzzer would never get past it.
      {"shard",
       [](const std::string& bytes) {
         parse_shard({"f", "topofront shard 1\n" + bytes + "\n" + digest(trim(bytes))}, fuzz_registry());
       }},
      {"table", read_table_cells},
      {"scenarios",
       [](const std::string& bytes) { parse_scenario_table(decode_text("f", bytes), fuzz_registry()); }},
      {"constraints",
       [](const std::string& bytes) { parse_constraint_file(decode_text("f", bytes), fuzz_registry()); }},
      {"design", read_design_name},
      {"hosts", read_hosts},
      {"options", read_with_options},
      {"workbook", read_workbook},
      {"sheet", read_sheet},
      {"qaplib",
       [](const std::string& bytes) { parse_traffic(decode_text("f", bytes), false, {.from = "qaplib"}); }},
  };
  // The format called table has the reader of edges, so its name stays with the table reader.
  for (const GraphFormat& format : graph_formats())
    all.emplace(format.name,
                [&format](const std::string& bytes) { format.parse(decode_text("f", bytes), {}); });
  return all;
}

inline void feed(const Reader& reader, const std::string& bytes) {
  try {
    reader(bytes);
  } catch (const InputError&) {
    return;
  }
}

}  // namespace topofront::test
