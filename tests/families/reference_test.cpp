#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("the reference designs are reproduced, by the fast route and by search") {
  const std::string file = GENERATE("core.csv", "more.csv", "further.csv");
  const std::vector<const Metric*> columns = metric_columns({&metric_named("path_multiplicity")});
  for (const Record& expected : reference(file)) {
    const Design named = design(expected.at("design"));
    // One reference name spells out a default p, which the printed form omits.
    CHECK((named.name() == expected.at("design") ||
           fmt::format("{},p={}", named.name(), named.default_p) == expected.at("design")));
    for (const Settings* with : {&settings(), &plain_settings()}) {
      INFO(expected.at("design") << (with->use_structure ? "" : " by search"));
      Analysis analysis(named.shape, *with);
      for (const Metric* metric : columns) {
        const auto cell = expected.find(std::string(metric->name));
        if (cell != expected.end()) CHECK(metric->evaluate({analysis, named.p}).str() == cell->second);
      }
      CHECK(text_of(analysis.histogram()) == expected.at("histogram"));
    }
  }
}

TEST_CASE("Dragonflies have the reference wiring") {
  for (const Record& expected : reference("dragonfly_global_links.csv")) {
    Analysis analysis = analyse(expected.at("design"));
    const Graph& graph = analysis.graph();
    std::vector<std::string> links;
    for (Node node = 0; node < graph.nodes(); ++node) {
      for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
        if (graph.link_class(arc) == 1 && graph.target(arc) > node)
          links.push_back(fmt::format("{}-{}", node, graph.target(arc)));
      }
    }
    INFO(expected.at("design"));
    CHECK(join(links, " ") == expected.at("links"));
  }
}

TEST_CASE("the degree-24 search gives the reference rows and front") {
  const std::vector<const Metric*> columns = metric_columns({});
  const std::string toml = read_file(source_path("benchmarks/degree24.toml"));
  const std::vector<Row> rows = search(scenario(toml), columns, settings(), {.keep_all = true}).rows;
  std::map<std::string, Record> expected;
  for (const Record& record : reference("degree24.csv")) expected[record.at("design")] = record;
  REQUIRE(rows.size() == 1398);
  std::vector<std::string> front;
  for (const Row& row : rows) {
    Record found = {{"design", row.design.name()}, {"on_front", row.on_front ? "1" : "0"}};
    for (size_t i = 0; i < 8; ++i) found[std::string(columns[i]->name)] = row.values[i]->str();
    CHECK(found == expected[row.design.name()]);
    if (row.on_front) front.push_back(row.design.name());
  }
  CHECK(front.size() == 274);
  CHECK(front_of(toml) == front);
}

}  // namespace topofront::test
