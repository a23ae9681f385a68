// Searching by ranges: its answers, its limits, and the ways in which it is cut short or shared out.
#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/hardware/catalogue_file.hpp"
#include "search/diagnosis/hair_miss.hpp"
#include "search/diagnosis/nearest_miss.hpp"
#include "search/metrics/range_view.hpp"
#include "search/screen.hpp"
#include "search/survey.hpp"
#include "tests/support/range_audit.hpp"

namespace topofront::test {
namespace {

/// Prices that jump about, so that no bound can lean on their rising with size.
std::shared_ptr<const Catalogue> random_catalogue(Dice& dice) {
  std::string text = "part,kind,ports,max_length_m,price,price_per_m,watts\n";
  for (int i = 0; i < 4; ++i) {
    text += fmt::format("s{},switch,{},,{},,{}\n", i, i == 0 ? dice(14, 30) : dice(4, 30), dice(100, 3000),
                        dice(0, 300));
    text += fmt::format("c{},cable,,{},{},{},{}\n", i, i == 0 ? dice(8, 60) : dice(2, 12), dice(1, 500),
                        dice(0, 30), dice(0, 9));
  }
  return std::make_shared<const Catalogue>(parse_catalogue({"parts.csv", text}));
}

Scenario random_scenario(Dice& dice, const std::string& more) {
  const auto one_of = [&](const std::vector<std::string>& lines) {
    return lines[dice(0, std::ssize(lines) - 1)] + "\n";
  };
  std::string toml = "[parameters]\n" + one_of({"p='any'", "p='any'", "p='any'", "p=[2,3,5,7,8]", ""});
  toml += one_of({"g='any'", "g='any'", "t='1..3'", ""});
  toml += one_of({"trunks='any'", "trunks=['1','2x1','1x3x1']", ""});
  toml += one_of({"leaves='any'\nsize='any'", "dims='any'", "", ""});
  toml += fmt::format("[capacity]\nglobal={}\n", dice(1, 3));
  for (const char* name : {"leaf", "link"}) toml += fmt::format("{}={}\n", name, dice(1, 2));
  toml += "[cost]\n";
  for (const auto& [name, most] :
       {std::pair("rack_endpoints", 30), {"rack_switches", 8}, {"slack_m", 3}, {"within_rack_m", 5}})
    toml += fmt::format("{}={}\n", name, dice(1, most));
  toml += fmt::format("[constraints]\nradix={{max={}}}\n", dice(9, 18));
  const Count least = dice(40, 260);
  toml += dice.one_in(5)
              ? fmt::format("nodes={{max=40}}\nendpoints={{min={}}}\n", least)
              : fmt::format("nodes={{max=90}}\nendpoints={{min={},max={}}}\n", least, least + dice(5, 25));
  Scenario asked = scenario(toml + more);
  asked.model.catalogue = random_catalogue(dice);
  return asked;
}

const char* const kBuyer =
    "[constraints]\nradix={max=24}\nendpoints={min=400,max=500}\nbisection_ratio={min=0.5}\n[objectives]\n"
    "minimize=['cost','mean_path']\n[parameters]\np='any'\ng='any'\n";

}  // namespace

TEST_CASE("every metric of every design lies within the bounds of the ranges that hold it") {
  Dice dice(41);
  Count checked = 0;
  for (int trial = 0; trial < trials(6); ++trial) {
    const RangeAudit audit(random_scenario(dice, ""), dice);
    CHECK(join(audit.broken, "\n").empty());
    checked += audit.checked;
  }
  CHECK(checked > 1000);
}

TEST_CASE("ranges never change the answer, in one run or in shards, however little may wait") {
  Dice dice(42);
  const std::vector<std::string> floors = {"",
                                           "throughput={min=0.4}\n",
                                           "throughput_bound={min=0.9}\n",
                                           "mean_path={max=2.2}\n",
                                           "cable_length={max=1500}\n",
                                           "bisection_ratio={min=0.8}\n"};
  const std::vector<std::string> goals = {"minimize=['cost','mean_path']",
                                          "minimize=['power','diameter','links']",
                                          "minimize=['cost_per_endpoint']\nmaximize=['throughput']",
                                          "minimize=['racks','radix']\nmaximize=['endpoints']",
                                          "minimize=['nodes']\nmaximize=['throughput_bound']"};
  Count ranges = 0;
  Count rows = 0;
  for (int trial = 0; trial < trials(10); ++trial) {
    const std::string question =
        floors[trial % floors.size()] + "[objectives]\n" + goals[dice(0, std::ssize(goals) - 1)];
    INFO("trial " << trial << "\n" << question);
    const Scenario asked = random_scenario(dice, question);
    const std::vector<std::string> expected = names_of(search(asked, {}, settings(), {.prune = false}).rows);
    const SearchResult result = search(asked, {}, settings(), {.few_steps = 0});
    CHECK(names_of(result.rows) == expected);
    CHECK(names_of(search(asked, {}, settings(), {.pool_size = 4, .few_steps = 0}).rows) == expected);
    std::vector<Row> merged;
    for (Count index = 0; index < 3; ++index) {
      for (Row& row :
           search(asked, {}, settings(), {.few_steps = trial % 2 == 0 ? 0 : 300, .shard = {index, 3}}).rows)
        merged.push_back(std::move(row));
    }
    std::sort(merged.begin(), merged.end(), report_order);
    mark_front(merged);
    std::erase_if(merged, [](const Row& row) { return !row.on_front; });
    CHECK(names_of(merged) == expected);
    for (const Tally& tally : result.statistics.families) ranges += tally.ranges;
    rows += std::ssize(expected);
  }
  CHECK(ranges > 1000);
  CHECK(rows > 20);
}

TEST_CASE("ranges list every feasible design, and know which designs they hold") {
  const Scenario asked = scenario(
      "[constraints]\nradix={max=14}\nendpoints={min=150,max=170}\nthroughput_bound={min=0.7}\n[parameters]"
      "\np='any'\ng='any'\ntrunks='any'");
  const std::vector<Row> all = search(asked, {}, settings(), {.prune = false, .keep_all = true}).rows;
  REQUIRE(all.size() > 50);
  CHECK(names_of(search(asked, {}, settings(), {.keep_all = true, .few_steps = 0}).rows) == names_of(all));
  const Candidates ranged(asked, 0);
  CHECK(std::all_of(all.begin(), all.end(),
                    [&](const Row& row) { return ranged.contains(row.design, settings()); }));
  CHECK(!ranged.contains(design("dragonfly:a=30,g=30,t=2"), settings()));
}

TEST_CASE("the values of p are derived, not walked") {
  const SearchResult result = search(scenario("[constraints]\nendpoints={max=1e15}\n[objectives]\nmaximize=['"
                                              "endpoints']\n[families.hypercube]\nn=3\np='any'"),
                                     {}, settings());
  CHECK(names_of(result.rows) == std::vector<std::string>{"hypercube:n=3,p=125000000000000"});
  CHECK(result.statistics.families[0].considered() == 125'000'000'000'000);
}

TEST_CASE("ranges hold designs with more endpoints than 64 bits can count") {
  const std::string dragonflies =
      "[families.dragonfly]\na=3000000\narrangement='relative'\n[constraints]\nnodes={max=1e18}\n";
  const auto only = [](Count h) {
    return std::vector{fmt::format("dragonfly:a=3000000,h={},arrangement=relative", h)};
  };
  CHECK(front_of(dragonflies + "[objectives]\nmaximize=['nodes']") == only(111'111));
  CHECK(front_of(dragonflies + "[objectives]\nmaximize=['endpoints']") == only(111'111));
  CHECK(front_of(dragonflies + "endpoints={min=1e19}\n[objectives]\nminimize=['nodes']") == only(1055));
  CHECK(front_of(dragonflies + "endpoints={max=1e20}\n[objectives]\nmaximize=['nodes']") ==
        names_of(search(scenario(dragonflies + "endpoints={max=1e20}\n[objectives]\nmaximize=['nodes']"), {},
                        settings(), {.prune = false})
                     .rows));
}

TEST_CASE("sampling estimates the number of candidates") {
  const Scenario asked = scenario(kBuyer);
  const Settings with = asked.settings(settings());
  Count exact = 0;
  for (const Census& family : census(Candidates(asked), with)) exact += family.candidates;
  CHECK(survey(Candidates(asked, 0), with, {.prune = false}).designs == Approx(exact).epsilon(0.3));
}

TEST_CASE("a space that is truly too large is refused by its family and its free parameter") {
  const auto [toml, family, parameter] = GENERATE(table<std::string, std::string, std::string>({
      {"[constraints]\nnodes={max=1e9}\n[objectives]\nmaximize=['edge_density']\n[families.slimfly]\n["
       "families.torus]\ndims='any'",
       "torus:", "dims"},
      {"[objectives]\nminimize=['degree']\n[families.jellyfish]\nd=4\nsize='10..1000'\nseed='1..9000000'",
       "jellyfish:", "seed"},
      {"[constraints]\nendpoints={max=1e12}\n[objectives]\nminimize=['nodes']\n[families.hypercube]\np='any'",
       "hypercube:", "p ("},
      {"[constraints]\nnodes={max=1e18}\n[families.mesh]\nn=2", "mesh:", "mu"},
  }));
  CHECK_THAT(refusal([question = toml] { front_of(question); }),
             Contains("past the limit") && Contains(family) && Contains(parameter));
}

TEST_CASE("a search that is cut short gives feasible designs, and says that it was") {
  const Scenario asked = scenario(kBuyer);
  const std::vector<const Metric*> columns = asked.columns();
  const SearchResult whole = search(asked, columns, settings(), {.deadline = Clock::time_point::max()});
  CHECK(!whole.is_incomplete);
  CHECK(names_of(whole.rows) == front_of(kBuyer));
  Count rows = 0;
  for (Work cap = whole.statistics.work / 64; cap < whole.statistics.work / 2; cap *= 2) {
    const SearchResult part = search(asked, columns, settings(), {.max_work = cap});
    CHECK(part.statistics.work < 1.1 * cap + 100 * kStepWork);
    CHECK((part.is_incomplete || names_of(part.rows) == names_of(whole.rows)));
    for (const Row& row : part.rows) CHECK(std::stod(metric_of(row.design.name(), "bisection_ratio")) >= 0.5);
    rows += part.is_incomplete ? 1 : 0;
  }
  CHECK(rows > 0);
}

TEST_CASE("a family that misses the front by a hair is named, with the bound or the rival") {
  const auto misses_of = [](const std::string& toml) {
    const Scenario asked = scenario(toml);
    return hair_misses(asked, search(asked, asked.columns(), settings()).rows, asked.columns(), settings());
  };
  // Slim Fly q=7 has 98 nodes of degree 11.
  const std::string families =
      "[objectives]\nminimize=['degree']\n[families.slimfly]\n[families.polarfly]\n[constraints]\n";
  CHECK(misses_of(families + "nodes={min=100,max=140}").empty());  // q=8 ties PolarFly's degree of 12
  const std::vector<HairMiss> misses =
      misses_of(families + "nodes={min=100,max=140}\nlowest_degree={max=11}");
  REQUIRE(misses.size() == 1);
  CHECK(misses[0].design.name() == "slimfly:q=7");
  CHECK(misses[0].broken->str() == "nodes >= 100");
  CHECK(misses[0].gap == Rational(2, 100));
  CHECK(misses_of(families + "nodes={min=110,max=140}\nlowest_degree={max=11}").empty());

  const std::vector<HairMiss> behind =
      misses_of("[objectives]\nminimize=['mean_path']\n[families.slimfly]\nq=7\n[families.polarfly]\nq=9");
  REQUIRE(behind.size() == 1);
  CHECK(behind[0].design.name() == "polarfly:q=9");
  CHECK(behind[0].rival->name() == "slimfly:q=7");
}

}  // namespace topofront::test
