// The fat tree's spines, and the generalized tree.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "tests/support/range_audit.hpp"

namespace topofront::test {
namespace {

/// How many links each switch under the top has to each top switch that it reaches.
std::set<Count> bundles_at_top(const std::string& name) {
  Analysis analysis = analyse(name);
  const Graph& graph = analysis.graph();
  const auto level_of = [&](Node node) { return analysis.topology().coordinates(node)[0].value; };
  std::set<Count> bundles;
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (const Node other : graph.neighbours(node)) {
      if (level_of(node) == level_of(graph.nodes() - 1))
        bundles.insert(std::ranges::count(graph.neighbours(node), other));
    }
  }
  return bundles;
}

std::string random_clos(Dice& dice) {
  std::array<std::vector<Count>, 3> lists;
  for (Count tier = dice(1, 3); tier > 0; --tier) {
    lists[0].push_back(dice(2, 3));
    lists[1].push_back(dice(1, 2));
    lists[2].push_back(dice(1, 3));
  }
  return fmt::format("clos:down={},up={},trunks={},p={}", fmt::join(lists[0], "x"), fmt::join(lists[1], "x"),
                     fmt::join(lists[2], "x"), dice(1, 6));
}

}  // namespace

TEST_CASE("even wiring takes the fewest spines that divide the uplinks") {
  CHECK(bundles_at_top("fattree:k=32,levels=2,leaves=9,uplinks=13") == std::set<Count>{3, 4});
  CHECK(design("fattree:k=32,levels=2,leaves=9,uplinks=13,wiring=even").name() ==
        "fattree:k=32,levels=2,leaves=9,uplinks=13,spines=13");
  for (const Count levels : {2, 3}) {
    for (Count leaves = levels == 2 ? 2 : 7; leaves <= (levels == 2 ? 12 : 72); leaves += levels - 1) {
      const std::string tree = fmt::format("fattree:k=12,levels={},leaves={},uplinks=4", levels, leaves);
      INFO(tree);
      CHECK(bundles_at_top(tree + ",wiring=even").size() == 1);
      const Count extra =
          std::stoi(metric_of(tree + ",wiring=even", "nodes")) - std::stoi(metric_of(tree, "nodes"));
      const Design fewest = design(tree);
      const Count spines = fewest.shape.family->implied(fewest.shape.arguments)[4].integer();
      for (Count fewer = spines; fewer < spines + extra; fewer += levels == 2 ? 1 : 4)
        CHECK(bundles_at_top(fmt::format("{},spines={}", tree, fewer)).size() > 1);
    }
  }
}

TEST_CASE("a tree that cannot be is refused with the fix") {
  const auto [name, words] = GENERATE(table<std::string, std::string>({
      {"fattree:k=8,levels=2,spines=3", "takes 4 to 4 spines"},
      {"fattree:k=8,levels=3,leaves=8,spines=6", "4 to 16 spines, in steps of 4"},
      {"fattree:k=8,levels=2,leaves=4,spines=3,wiring=even", "not the even wiring"},
      {"clos:down=4x4,up=2", "give each one number per level"},
      {"clos:down=1,up=2", "at least 2"},
      {"clos:down=2x2x2x2x2x2x2x2x2,up=1x1x1x1x1x1x1x1x1", "at most 8 levels"},
      {"clos:down=20000,up=1,trunks=20000", "past the limit"},
  }));
  CHECK_THAT(refusal([name = name] { design(name); }), Contains(words));
}

TEST_CASE("a generalized tree's formulas give what its graph gives") {
  Dice dice(71);
  for (int trial = 0; trial < 40; ++trial) {
    const std::string name = random_clos(dice);
    Settings formulas =
        scenario(fmt::format("[capacity]\nleaf={}\ncore={}", dice(1, 2), dice(1, 2))).settings(settings());
    Settings plain = formulas;
    plain.use_structure = false;
    INFO(name);
    for (const char* metric : {"throughput", "throughput_optimal", "throughput_worst"})
      CHECK(std::stod(metric_of(name, metric, formulas)) ==
            Approx(std::stod(metric_of(name, metric, plain))).epsilon(0.011));
    CHECK(metric_of(name, "throughput_worst_lower", formulas) ==
          metric_of(name, "throughput_worst", formulas));
    if (Analysis analysis = analyse(name, formulas); analysis.topology().nodes() <= 14) {
      const CutBounds cut = analysis.topology().cut_bounds(analysis.capacities().of_class);
      CHECK((cut.least <= least_bisection(analysis) && least_bisection(analysis) <= *cut.most));
    }
  }
}

TEST_CASE("the trees that a search tries lie within the bounds of their ranges, and are tried once") {
  Dice dice(72);
  Count checked = 0;
  for (int trial = 0; trial < trials(12); ++trial) {
    const Count ports = dice(6, 20);
    const Count least = dice(20, ports * ports * 2);
    const std::string toml = fmt::format(
        "[capacity]\ncore={}\n[cost]\nrack_endpoints={}\n[constraints]\nradix={{max={}}}\nendpoints={{min={},"
        "max={}}}\n"
        "[objectives]\n{}\n[parameters]\n{}\n[families.clos]\n[families.fattree]\nk='{}..'\n{}",
        dice(1, 2), dice(4, 30), ports, least, least + least / 8,
        trial % 3 == 0 ? "maximize=['endpoints']" : "minimize=['cost']", trial % 4 == 0 ? "" : "p='any'",
        ports - 3, std::array{"wiring='even'", "wiring='any'", "spines='any'"}[dice(0, 2)]);
    INFO(toml);
    const RangeAudit audit(scenario(toml), dice, Stage::loads);
    CHECK_THAT(audit.broken, Equals(std::vector<std::string>()));
    checked += audit.checked;
    const std::vector<std::string> names = feasible_of(toml);
    CHECK(std::set(names.begin(), names.end()).size() == names.size());
  }
  CHECK(checked > 1000);
}

TEST_CASE("beside fat trees, a search lists only the generalized trees that those lack") {
  const std::string wiring = GENERATE("", "wiring='even'");
  const std::string question =
      "[constraints]\nradix={max=12}\nendpoints={min=60,max=110}\n[parameters]\np='any'\n";
  const auto graphs_of = [&](const std::string& families, const std::string& family) {
    std::set<std::pair<std::vector<Node>, Count>> graphs;
    for (const std::string& name : feasible_of(question + families)) {
      if (!name.starts_with(family)) continue;
      Analysis analysis = analyse(name);
      graphs.insert({{analysis.graph().targets().begin(), analysis.graph().targets().end()}, design(name).p});
    }
    return graphs;
  };
  const std::string both = "[families.clos]\n[families.fattree]\n" + wiring;
  const auto fat = graphs_of(both, "fattree");
  auto lacking = graphs_of("[families.clos]", "clos");
  CHECK(std::erase_if(lacking, [&](const auto& graph) { return fat.contains(graph); }) > 5);
  CHECK(lacking.size() > 5);
  CHECK((graphs_of(both, "clos") == lacking));
}

}  // namespace topofront::test
