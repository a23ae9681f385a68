// Every reader, as a function of raw bytes. Each must return or throw InputError, whatever it is
// given. The fuzzer drives them, and the tests replay its seeds and findings.
#pragma once

#include <map>
#include <stdexcept>
#include <string>

#include "api/registry.hpp"
#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"
#include "engine/flow/traffic.hpp"
#include "engine/flow/traffic_file.hpp"
#include "engine/hardware/catalogue.hpp"
#include "engine/io/graph_formats.hpp"
#include "engine/io/server_names.hpp"
#include "engine/io/table_reader.hpp"
#include "mapping/machine.hpp"
#include "mapping/seating.hpp"
#include "reports/tables/front_report.hpp"
#include "search/scenario/constraint_file.hpp"
#include "search/scenario/scenario_table.hpp"
#include "search/study/study_file.hpp"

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
  const TextFile file = decode_text("f", bytes);
  if (bytes.find(',') == std::string::npos) parse_server_names(file, 8);
  parse_placement(file, Machine(analysis, 2, Routing::paths), 3);
}

using Reader = void (*)(const std::string&);

inline const std::map<std::string, Reader>& readers() {
  static const std::map<std::string, Reader> all = {
      {"edges", [](const std::string& bytes) { parse_edge_list(decode_text("f", bytes)); }},
      {"metis", [](const std::string& bytes) { parse_metis(decode_text("f", bytes)); }},
      {"mtx", [](const std::string& bytes) { parse_matrix_market_graph(decode_text("f", bytes)); }},
      {"graphml", [](const std::string& bytes) { parse_graphml(decode_text("f", bytes)); }},
      {"ibnetdiscover", [](const std::string& bytes) { parse_ibnetdiscover(decode_text("f", bytes)); }},
      {"any_graph", [](const std::string& bytes) { parse_graph(decode_text("f", bytes)); }},
      {"catalogue", [](const std::string& bytes) { parse_catalogue(decode_text("f", bytes)); }},
      {"traffic", [](const std::string& bytes) { parse_traffic(decode_text("f", bytes), false); }},
      {"placement", read_placement},
      {"report", [](const std::string& bytes) { FrontPoints{parse_report(decode_text("f", bytes))}; }},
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
  };
  return all;
}

inline void feed(Reader reader, const std::string& bytes) {
  try {
    reader(bytes);
  } catch (const InputError&) {
    return;
  }
}

}  // namespace topofront::test
