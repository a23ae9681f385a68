#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/text.hpp"
#include "engine/conformance/conformance.hpp"
#include "search/scenario/constraint_file.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

/// "nodes links endpoints radix diameter", from the graph itself.
std::string counts_of(const std::string& name) {
  std::vector<std::string> values;
  for (const char* metric : {"nodes", "links", "endpoints", "radix", "diameter"}) {
    values.push_back(metric_of(name, metric, plain_settings()));
    CHECK(metric_of(name, metric) == values.back());
  }
  return join(values, " ");
}

}  // namespace

TEST_CASE("fat trees have the switch counts worked out on paper") {
  // 648 leaves, 648 middle switches and 324 at the top.
  CHECK(counts_of("fattree:k=36,levels=3") == "1620 23328 11664 36 4");
  // 36 leaves and 18 spines.
  CHECK(counts_of("fattree:k=36,levels=2") == "54 648 648 36 2");
  // 10 leaves have 180 uplinks, which need 5 spines.
  CHECK(counts_of("fattree:k=36,levels=2,leaves=10") == "15 180 180 36 2");
  // Tapered 2:1. 100 leaves make 6 pods with 12 middle switches each; each of the 12 planes has
  // 6 * 18 uplinks, for 3 switches at the top: 100 + 72 + 36. Links: 100 * 12 + 72 * 18.
  CHECK(counts_of("fattree:k=36,levels=3,leaves=100,uplinks=12,p=24") == "208 2496 2400 36 4");
  // Three levels of 128 and one of 64.
  CHECK(counts_of("fattree:k=8,levels=4") == "448 1536 512 8 6");
  CHECK(text_of(analyse("fattree:k=4,levels=3").histogram()) == "8 0 8 0 48");
  CHECK(metric_of("fattree:k=4,levels=3", "moore_ratio").empty());
}

TEST_CASE("Megafly and Bundlefly have their published sizes") {
  CHECK(counts_of("megafly:k=16") == "1040 6240 4160 16 3");
  CHECK(counts_of("bundlefly:q=7,s=9") == "882 6615 4410 20 3");
}

TEST_CASE("larger designs conform too") {
  const std::string name = GENERATE(
      "polarfly:q=16", "polarfly:q=27", "polarstar:q=5,d=11", "polarstar:q=4,d=8", "bundlefly:q=4,s=25",
      "fattree:k=12,levels=4,leaves=200,uplinks=4", "megafly:k=20,groups=13,uplinks=7,t=3",
      "jellyfish:size=600,d=299", "jellyfish:size=300,d=250", "dragonfly:a=9,g=30,t=3,arrangement=relative");
  CHECK(join(check_shape(design(name).shape), "\n").empty());
}

TEST_CASE("each network has one name") {
  CHECK(design("dragonfly:a=4,g=9,t=1,arrangement=helix").name() == "dragonfly:a=4,h=2,arrangement=helix");
  CHECK(design("dragonfly:a=32,h=10,g=74").name() == "dragonfly:a=32,g=74,t=4,arrangement=absolute");
  CHECK(design("mesh:dims=4x4").name() == "mesh:mu=4,n=2");
  CHECK(design("hyperx:dims=4x3,trunks=1").name() == "hyperx:dims=4x3");
  CHECK(design("fattree:k=4,levels=3,leaves=8,uplinks=2").name() == "fattree:k=4,levels=3");
  CHECK(design("jellyfish:d=3,size=10").name() == "jellyfish:size=10,d=3,seed=1");
}

TEST_CASE("4x8 and 8x4 are numbered differently, and are one shape to a search") {
  CHECK(analyse("torus:dims=4x8").graph() != analyse("torus:dims=8x4").graph());
  CHECK(analyse("torus:dims=4x8").histogram() == analyse("torus:dims=8x4").histogram());
  CHECK(feasible_of("[families.torus]\ndims=['4x8','8x4','8x1x4']") ==
        std::vector<std::string>{"torus:dims=8x4"});
  CHECK(feasible_of("[families.hyperx]\ndims='4x8'\ntrunks='2x1'") ==
        std::vector<std::string>{"hyperx:dims=8x4,trunks=1x2"});
  CHECK(feasible_of("[constraints]\nnodes={min=36,max=36}\n[families.torus]") ==
        std::vector<std::string>{"torus:dims=4x3x3", "torus:dims=6x6"});
}

TEST_CASE("edge cases are right or clearly refused") {
  CHECK(counts_of("torus:dims=2x1x2") == "4 4 4 3 2");
  CHECK(counts_of("hyperx:dims=5x1") == "5 10 10 6 1");
  const auto [name, cause] = GENERATE(table<std::string, std::string>({
      {"dragonfly:a=4,g=1", "one group"},
      {"dragonfly:a=4,h=1,g=9", "too few"},
      {"dragonfly:a=4,g=6,arrangement=helix", "absolute or relative"},
      {"torus:dims=1x1", "single node"},
      {"torus:dims=4x0", "at least 1"},
      {"torus:dims=4x", "joined by x"},
      {"hyperx:dims=4x4x4,trunks=1x2", "one number per side"},
      {"jellyfish:size=9,d=3", "odd"},
      {"jellyfish:size=4,d=4", "less than size"},
      {"fattree:k=7,levels=2", "odd"},
      {"fattree:k=8,levels=2,leaves=9", "2 to 8 leaves"},
      {"megafly:k=4,groups=6", "too few"},
      {"polarstar:q=3,d=5", "use 4 or 7"},
      {"bundlefly:q=5,s=7", "1 mod 4"},
  }));
  CHECK_THAT(refusal([name = name] { design(name); }), Contains(cause));
}

TEST_CASE("a random design depends on its seed alone, and never changes") {
  CHECK(analyse("jellyfish:size=50,d=4").graph() ==
        analyse("jellyfish:size=50,d=4,seed=1", {.seed = 9}).graph());
  CHECK(analyse("jellyfish:size=50,d=4").graph() != analyse("jellyfish:size=50,d=4,seed=2").graph());
  // Users store these names, so the wiring behind them is a promise.
  CHECK(text_of(analyse("jellyfish:size=50,d=4").histogram()) == "50 200 542 974 686 48");
  CHECK(text_of(analyse("xpander:d=4,lift=10").histogram()) == "50 200 498 960 718 74");
}

TEST_CASE("a search samples the sizes of a random family, and says so") {
  const std::string toml =
      "[constraints]\nendpoints={min=21,max=41}\n[families.jellyfish]\nd=3\n[objectives]\n";
  CHECK(feasible_of(toml + "minimize=['nodes']") == std::vector<std::string>{"jellyfish:size=12,d=3,seed=1"});
  CHECK(feasible_of(toml + "maximize=['nodes']") ==
        std::vector<std::string>{"jellyfish:size=12,d=3,seed=1", "jellyfish:size=20,d=3,seed=1"});
  CHECK_THAT(search(scenario(toml), {}, settings()).notes.at(0), Contains("smallest"));
}

TEST_CASE("with p free, a two-level tree is listed once, under the smallest switch that builds it") {
  std::set<std::string> networks;
  const std::vector<Row> rows =
      search(scenario("[constraints]\nradix={max=10}\n[families.fattree]\nlevels=2\np='any'"), {}, settings(),
             {.keep_all = true})
          .rows;
  const auto key = [](const Design& tree) {
    Analysis analysis(tree.shape, settings());
    return fmt::format("{} {} {}", analysis.topology().hosts(), tree.p,
                       fmt::join(analysis.graph().targets(), ","));
  };
  for (const Row& row : rows) CHECK(networks.insert(key(row.design)).second);
  for (Count k = 4; k <= 20; k += 2) {
    for (Count code = 0; code < k * k * k; ++code) {
      const std::string name = fmt::format("fattree:k={},levels=2,leaves={},uplinks={},p={}", k, code % k + 1,
                                           code / k % k + 1, code / k / k + 1);
      if (code / k % k + code / k / k + 2 > std::min<Count>(k, 10) ||
          refusal([&] { design(name); }) != "(accepted)")
        continue;
      if (std::stoi(metric_of(name, "radix")) <= 10) CHECK(networks.contains(key(design(name))));
    }
  }
}

TEST_CASE("a file with only a radix and a size gives tens of rows, from the well-known families") {
  const std::vector<std::string> front = front_of(read_file(source_path("examples/endpoints.toml")));
  CHECK((10 <= front.size() && front.size() < 100));
  CHECK_THAT(join(front, " "), Contains("slimfly:q=19") && Contains("polarfly") && Contains("megafly") &&
                                   Contains("dragonfly") && Contains("jellyfish"));
}

TEST_CASE("a real machine is feasible in its example, and on the front or beaten by a design that is") {
  const auto [file, name, endpoints, is_best] = GENERATE(table<std::string, std::string, std::string, bool>({
      {"frontier", "dragonfly:a=32,g=74,t=4,p=16", "37888", false},
      {"aurora", "dragonfly:a=32,g=166,t=2,p=16", "84992", false},
      {"torus", "torus:dims=16x16x16", "4096", false},
      {"slimfly", "slimfly:q=5", "200", true},
      {"fattree", "fattree:k=36,levels=3", "11664", false},
  }));
  INFO(name);
  const Scenario asked = read_scenarios(source_path("examples/machines/" + file + ".toml"), registry())[0];
  const std::vector<const Metric*> columns = asked.columns();
  const Row machine = evaluate(design(name), columns, settings());
  CHECK(metric_of(name, "endpoints") == endpoints);
  for (const Constraint& constraint : asked.constraints)
    CHECK(constraint.holds(*machine.values[std::ranges::find(columns, constraint.metric) - columns.begin()]));
  CHECK(Candidates(asked).contains(machine.design, settings()));

  const std::vector<Row> front = search(asked, columns, settings()).rows;
  const Point own = scores(machine, columns, asked.objectives);
  CHECK(std::ranges::count(names_of(front), machine.design.name()) == (is_best ? 1 : 0));
  CHECK(std::ranges::any_of(front, [&](const Row& row) { return dominates(row.point, own); }) == !is_best);
}

}  // namespace topofront::test
