// Searches with hardware: free planes and rails, exact sizes, and floors at two sizes.
#include <fmt/format.h>

#include <set>

#include "search/scenario/constraint_file.hpp"
#include "tests/support/hardware.hpp"
#include "tests/support/range_audit.hpp"

namespace topofront::test {
namespace {

/// It ends in [constraints].
std::string random_plan(Dice& dice, bool populates) {
  const Count least = 8 * dice(5, 14);
  std::string toml = random_hardware(dice);
  if (populates) toml += fmt::format("populate={}\n", least);
  toml += fmt::format("[capacity]\nglobal={}\n[parameters]\n", dice(1, 2));
  toml += std::array{"p='any'\nplanes='any'\n", "p='any'\nrails='any'\ng='any'\n",
                     "p='2..6'\nplanes=2\nrails=2\ntrunks='any'\n", "rails='any'\nwiring='even'\n",
                     "p='any'\nleaves='any'\nsize='any'\n"}[dice(0, 4)];
  return toml + fmt::format("[constraints]\nradix={{max={}}}\nendpoints={{min={},max={}}}\n", dice(9, 13),
                            least, least + dice(0, 12));
}

const char* const kPlan =
    "[cost]\ncatalogue='parts.csv'\n[hardware]\nendpoint_gbps=400\nserver_endpoints=8\n";

Scenario on_example_parts(const std::string& toml) {
  return scenario_with(read_file(source_path("examples/ai_parts.csv")), toml);
}

}  // namespace

TEST_CASE("with hardware too, every design lies within its own bounds and those of its ranges") {
  Dice dice(111);
  Count checked = 0;
  for (int trial = 0; trial < trials(10); ++trial) {
    const std::string toml = random_plan(dice, trial % 2 == 0);
    INFO("trial " << trial << '\n' << toml);
    const RangeAudit audit(scenario_with(random_parts(dice), toml), dice,
                           trial % 5 == 1 ? Stage::flows : Stage::distances);
    CHECK_THAT(audit.broken, Equals(std::vector<std::string>()));
    checked += audit.checked;
  }
  CHECK(checked > 2000);
}

TEST_CASE("with hardware too, neither pruning nor shards change the answer") {
  Dice dice(112);
  const std::vector<std::string> questions = {
      "throughput_worst_lower={min=0.3}\n[objectives]\nminimize=['cost']",
      "throughput={min=0.5}\ndiameter={max=3}\n[objectives]\nminimize=['cost','mean_path']",
      "alltoall_gbps={min=150}\n[objectives]\nminimize=['power','nodes']",
      "cost={max=150000}\n[objectives]\nminimize=['links','cable_bundles']\nmaximize=['allreduce_gbps']",
      "bisection_ratio={min=0.5}\nnodes={max=40}\n[objectives]\nminimize=['cost','optical_share']"};
  Count rows = 0;
  Count spared = 0;
  for (int trial = 0; trial < trials(10); ++trial) {
    const std::string toml = random_plan(dice, trial % 2 == 0) + questions[trial % questions.size()];
    INFO("trial " << trial << '\n' << toml);
    const Scenario asked = scenario_with(random_parts(dice), toml);
    const std::vector<std::string> expected = names_of(search(asked, {}, settings(), {.prune = false}).rows);
    const SearchResult result = search(asked, {}, settings(), {.few_steps = 0});
    CHECK(names_of(result.rows) == expected);
    CHECK(names_of(search(asked, {}, settings(), {.pool_size = 8, .few_steps = 0}).rows) == expected);
    std::vector<Row> merged;
    for (Count index = 0; index < 2; ++index)
      std::ranges::move(search(asked, {}, settings(), {.shard = {index, 2}}).rows,
                        std::back_inserter(merged));
    std::ranges::sort(merged, report_order);
    mark_front(merged);
    std::erase_if(merged, [](const Row& row) { return !row.on_front; });
    CHECK(names_of(merged) == expected);
    for (const Tally& tally : result.statistics.families) spared += tally.pruned + tally.ranges;
    rows += std::ssize(expected);
  }
  CHECK(rows > 15);
  CHECK(spared > 1000);
}

TEST_CASE("free planes take the rates that the catalogue offers, which bounds the radix of each") {
  const Scenario asked = on_example_parts(
      std::string(kPlan) +
      "[constraints]\nendpoints={max=100000}\n[families.fattree]\nplanes='any'\nrails='any'");
  std::map<Count, Count> radix_by_planes;
  std::set<Count> rails;
  for (const Section& section : sections_of(asked)) {
    radix_by_planes[section.copies.planes] = section.envelope.max_radix;
    rails.insert(section.copies.rails);
  }
  CHECK(radix_by_planes == std::map<Count, Count>{{1, 128}, {2, 256}, {4, 512}});
  CHECK(rails == std::set<Count>{1, 2, 4, 8});
}

TEST_CASE("a search can require its floors at the first size too") {
  const auto feasible = [](const std::string& first) {
    return feasible_of("[hardware]\npopulate=96\n" + first +
                       "[constraints]\nradix={max=12}\nthroughput={min=0.7}\n[parameters]\np='any'\n");
  };
  const Settings at_first = scenario("[hardware]\npopulate=48").settings(settings());
  std::vector<std::string> expected = feasible("");
  CHECK(std::erase_if(expected, [&](const std::string& name) {
          return std::stod(metric_of(name, "throughput", at_first)) < 0.7;
        }) > 5);
  CHECK(expected.size() > 5);
  CHECK(feasible("first_populate=48\n") == expected);
}

TEST_CASE("what stands of a tree carries what its formula proves for the whole") {
  Dice dice(113);
  for (int trial = 0; trial < trials(60); ++trial) {
    const Design tree = design(fmt::format(
        "{},p={}",
        std::array{fmt::format("fattree:k=8,levels=2,leaves={},uplinks={}", dice(2, 8), dice(1, 4)),
                   fmt::format("fattree:k=6,levels=3,leaves={},uplinks={}", dice(4, 12), dice(1, 3)),
                   fmt::format("clos:down={}x{},up={}x{}", dice(2, 3), dice(2, 3), dice(1, 3),
                               dice(1, 2))}[trial % 3],
        dice(2, 4)));
    Settings with;
    with.model.hardware = {.server_endpoints = 2, .rail_optimized = dice.one_in(2)};
    Analysis analysis(tree.shape, with);
    const Cluster part =
        Cluster(analysis, tree.p).at_size(2 * dice(1, analysis.topology().hosts() * tree.p / 2));
    INFO(tree.name() << " at " << part.endpoints().str());
    const Metric& worst = metric_named("throughput_worst");
    CHECK(worst.assured(part) > 0);
    CHECK(worst.evaluate(part).number >= worst.assured(part));
  }
  const Scenario asked = scenario(
      "families=['fattree','clos']\n[hardware]\npopulate=30\nfirst_populate=10\n[parameters]\np='any'\n"
      "[constraints]\nradix={max=8}\nthroughput_worst={min=0.6}\n[objectives]\nminimize=['cost','links']");
  const std::vector<const Metric*> columns = {&metric_named("throughput_worst")};
  const std::vector<Row> rows = search(asked, columns, settings(), {}).rows;
  const std::vector<Row> expected = search(asked, columns, settings(), {.prune = false}).rows;
  REQUIRE(names_of(rows) == names_of(expected));
  CHECK(rows.at(0).values[0]->number == expected[0].values[0]->number);
}

TEST_CASE("one switch to a rail wins where it holds the endpoints, but only with hardware") {
  const auto front = [](const std::string& sizes) {
    const Scenario asked = on_example_parts(
        kPlan + sizes +
        "\n[parameters]\np='any'\nrails='any'\n[constraints]\nradix={max=16}\nthroughput_worst={min=0.9}\n"
        "[objectives]\nminimize=['cost']");
    return names_of(search(asked, {}, settings(), {}).rows);
  };
  CHECK(front("populate=8") == std::vector<std::string>{"single:n=8"});
  CHECK(front("populate=64\nfirst_populate=8") == std::vector<std::string>{"single:n=16,rails=4"});
  const std::vector<std::string> plain = feasible_of("[constraints]\nendpoints={max=6}\nradix={max=6}");
  CHECK(std::ranges::count(plain, "single:n=4") == 0);
  CHECK(feasible_of("families='single'\n[constraints]\nendpoints={min=4,max=9}\nradix={max=5}") ==
        std::vector<std::string>{"single:n=4", "single:n=5"});
}

TEST_CASE("the trees of AI clusters all compete in the example") {
  const Scenario asked = read_scenarios(source_path("examples/ai_cluster.toml"), registry())[0];
  const Candidates candidates(asked);
  const Settings with = asked.settings(settings());
  const Screen screen(asked, with, true, nullptr);
  for (const char* name : {"fattree:k=128,levels=3,leaves=256", "fattree:k=128,levels=2,leaves=32,rails=8",
                           "fattree:k=256,levels=2,leaves=128,planes=2"}) {
    INFO(name);
    const Design tree = design(name);
    Analysis analysis(tree.shape, with);
    CHECK(candidates.contains(tree, with));
    CHECK(screen.run({analysis, tree.p, tree.copies}, [](Step, const Cluster&, const Point&) { return true; })
              .kind == Verdict::Kind::feasible);
  }
}

TEST_CASE("hardware that cannot be is refused with its line, and the fix") {
  const auto [more, words] = GENERATE(table<std::string, std::string>({
      {"[parameters]\nrails=3", "plan.toml:4: 3 rails do not divide the domain of 8 endpoints"},
      {"[parameters]\nplanes=3",
       "133.333 Gb/s, but no switch in the catalogue offers that rate, only 100, 200, 400, 800"},
      {"populate=100", "not a whole number of servers of 8 endpoints; use 104"},
      {"domain_endpoints=12", "domain_endpoints is 12"},
      {"populate=64\nfirst_populate=128", "swap them"},
      {"populate=64\n[constraints]\nendpoints={min=128}",
       "populate installs 64 endpoints, but the question needs endpoints >= 128"},
      {"spare_ports=-1", "plan.toml:6: spare_ports is -1"},
      {"rail_optimised=true", "did you mean 'rail_optimized'"},
  }));
  CHECK_THAT(refusal([more = more] { on_example_parts(kPlan + more); }), Contains(words));
  CHECK_THAT(refusal([] { scenario("[parameters]\nplanes='any'"); }), Contains("set endpoint_gbps"));
  CHECK_THAT(refusal([] { scenario("[constraints]\nalltoall_gbps={min=1}"); }),
             Contains("set endpoint_gbps"));
  CHECK_THAT(refusal([] { scenario("[parameters]\nrails=2"); }), Contains("set server_endpoints"));
}

TEST_CASE("a parameter that old families share keeps its meaning") {
  const auto frees = [](const std::string& families, size_t place) {
    const Selection selection =
        scenario("families='" + families + "'\n[parameters]\ntrunks='any'").selections[place];
    return selection.ranges[*find_parameter(*selection.family, "trunks")].is_any();
  };
  CHECK((frees("hyperx clos", 0) && !frees("hyperx clos", 1) && frees("clos", 0)));
}

}  // namespace topofront::test
