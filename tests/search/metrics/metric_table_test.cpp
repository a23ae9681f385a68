#include <fmt/format.h>

#include <set>

#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("every metric works on a graph from a file, connected or not") {
  const Sandbox box;
  box.write("ring.edges", "0 1\n1 2\n2 3\n3 0\n");
  box.write("halves.edges", "0 1\n2 3\n");
  box.write("one.graph", "1 0\n\n");
  std::vector<std::string> names;
  for (const Metric& metric : all_metrics()) names.emplace_back(metric.name);
  const Outcome outcome = box.run(
      "eval file:ring.edges file:halves.edges file:one.graph torus:dims=4 --p 2 --traffic ring:ranks=8 "
      "--metrics " +
      join(names, ","));
  REQUIRE(outcome.code == 0);
  const std::vector<Record> rows = records(outcome.out);
  // The ring is that torus, which only adds a lattice's dimension.
  for (const std::string& name : names) {
    INFO(name);
    if (name != "density") CHECK(rows.at(0).at(name) == rows.at(3).at(name));
  }
  // Worked on paper. A switch is 4,714.10 and 44.8 W, and each cable 2 m at 55.716.
  const Record expected = {{"nodes", "4|4|1"},
                           {"links", "4|2|0"},
                           {"lowest_degree", "2|1|0"},
                           {"degree", "2|1|0"},
                           {"endpoints", "8|8|2"},
                           {"radix", "4|3|2"},
                           {"diameter", "2||"},
                           {"mean_path", "1.33333333333||"},
                           {"density", "||"},
                           {"edge_density", "0.666666666667|0.333333333333|"},
                           {"moore_ratio", "0.8||"},
                           {"components", "1|2|1"},
                           {"bisection", "2|0|"},
                           {"bisection_lower", "2|0|"},
                           {"bisection_ratio", "0.5|0|"},
                           {"bisection_ratio_lower", "0.5|0|"},
                           {"throughput", "0.875|0|"},
                           {"throughput_bound", "0.875|0|"},
                           {"throughput_optimal", "0.875|0|"},
                           {"throughput_optimal_upper", "0.875|0|"},
                           {"throughput_worst", "0.5|0|"},
                           {"throughput_worst_lower", "0.4375|0|"},
                           {"cost", "19524.992|19413.56|4825.532"},
                           {"cost_per_endpoint", "2440.624|2426.695|2412.766"},
                           {"power", "179.2|179.2|44.8"},
                           {"power_per_endpoint", "22.4|22.4|22.4"},
                           {"cable_length", "24|20|4"},
                           {"racks", "1|1|1"},
                           {"resilience", "0.25|0|"},
                           {"dilation", "8||"},
                           {"mean_dilation", "0.5||"},
                           {"congestion", "1||"}};
  for (const auto& [name, values] : expected) {
    INFO(name);
    CHECK(fmt::format("{}|{}|{}", rows[0].at(name), rows[1].at(name), rows[2].at(name)) == values);
  }
}

TEST_CASE("each metric has a name of its own, and the fields that its stage calls for") {
  std::set<std::string_view> names;
  std::map<std::string_view, int> versions;
  for (const Metric& metric : all_metrics()) {
    INFO(metric.name);
    CHECK((names.insert(metric.name).second && identifier(metric.name) == metric.name));
    CHECK((!metric.unit.empty() && !metric.help.empty() && metric.evaluate != nullptr));
    CHECK((metric.work != nullptr) == (metric.stage != Stage::counts));
    CHECK(metric.methods.empty() == (metric.stage == Stage::counts));
    CHECK((metric.sketch != nullptr) == (metric.sketch_work != nullptr));
    for (const Method& method : metric.methods)
      CHECK(versions.emplace(method.name, method.version).first->second == method.version);
  }
}

TEST_CASE("no metric's value depends on what else has been computed") {
  const std::string name = GENERATE("jellyfish:size=60,d=5", "dragonfly:a=4,h=2,arrangement=helix",
                                    "fattree:k=6,levels=3", "mesh:dims=5x4", "polarfly:q=5");
  const Settings with =
      scenario("[workload]\ntraffic='ring:ranks=12'\neffort=0\n[capacity]\nglobal=2").settings(settings());
  const Shape shape = design(name).shape;
  Analysis worked(shape, with);
  const auto value_of = [](const Metric& metric, Analysis& analysis, Count p) {
    const Value value = metric.evaluate({analysis, p});
    analysis.shed();
    return std::pair(value.number, value.estimated);
  };
  for (const Metric& metric : all_metrics()) value_of(metric, worked, 2);
  for (const Metric& metric : all_metrics()) {
    INFO(metric.name << " of " << name);
    Analysis fresh(shape, with);
    CHECK(value_of(metric, fresh, 3) == value_of(metric, worked, 3));
  }
}

TEST_CASE("an estimate lies within its proved bounds, and so does the figure that it stands for") {
  Settings with = scenario("[workload]\ntraffic='ring:ranks=30'\neffort=0").settings(settings());
  with.exact_load_work = 1;
  const std::vector<const Metric*> columns = every_metric();
  const Row row = evaluate(design("jellyfish:size=301,d=4,p=2"), columns, with);
  std::vector<std::string> bounded;
  for (size_t i = 0; i < columns.size(); ++i) {
    const Value& value = *row.values[i];
    if (!value.proved) continue;
    bounded.emplace_back(columns[i]->name);
    CHECK(Constraint{columns[i], value.number, value.number}.may_hold(*value.proved));
    if (columns[i]->name == "throughput")
      CHECK(*Rational::parse(metric_of(row.design.name(), "throughput")) <= *value.proved->most);
  }
  for (const std::string name : {"bisection", "bisection_ratio", "throughput", "resilience", "dilation"})
    CHECK_THAT(bounded, VectorContains(name));

  Analysis small = analyse("jellyfish:size=16,d=5");
  const Bounds cut = evaluate(small.design(1), {&metric_named("bisection")}, settings()).values[0]->bounds();
  CHECK((cut.least.value() <= least_bisection(small) && least_bisection(small) <= cut.most.value()));
}

}  // namespace topofront::test
