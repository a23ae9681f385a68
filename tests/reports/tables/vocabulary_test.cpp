#include "reports/tables/vocabulary.hpp"

#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("money, shares and counts are written as people write them") {
  const Vocabulary words{"$", true};
  const auto figure = [&](const char* metric, double value) {
    return words.figure(metric_named(metric), value);
  };
  CHECK(figure("cost", 10'494'780.4) == "$10.49M");
  CHECK(figure("cost", 96'041.7) == "$96,042");
  CHECK(figure("cost", 2.5e9) == "$2.5B");
  CHECK(figure("cost_per_endpoint", 23.1) == "$23.10");
  CHECK(figure("throughput", 0.68891) == "68.9%");
  CHECK(figure("power", 66'483) == "66.5 kW");
  CHECK(figure("nodes", 1'234'567) == "1,234,567");
  CHECK(figure("mean_path", 1.92358) == "1.924");
  CHECK(words.figure(metric_named("nodes"), Cell::of(Count{10'012'005'401'080'081}), false) ==
        "10,012,005,401,080,081");
}

TEST_CASE("constraints and changes are said in words, and a miss never looks like its bound") {
  const Vocabulary words{"", true};
  const Metric* ratio = &metric_named("bisection_ratio");
  const Metric* endpoints = &metric_named("endpoints");
  CHECK(words.phrase(Constraint{endpoints, 10'000, 12'500}) == "10,000 to 12,500 servers");
  CHECK(Vocabulary{}.phrase(Constraint{endpoints, 64, 64}) == "exactly 64 server ports");
  CHECK(words.phrase(Constraint{&metric_named("diameter"), {}, 6}) == "diameter at most 6 hops");
  CHECK(words.phrase(Objective{&metric_named("nodes"), false}) == "fewest switches");
  CHECK(
      words.phrase({{ratio, Constraint{ratio, Rational(1, 2), 1}, "", {Rational(49'996, 100'000), true}}}) ==
      "bisection ~49.996% (needs at least 50%)");
  CHECK(words.change(metric_named("cost"), 200, 150) == "25% lower cost");
  CHECK(words.change(*endpoints, 200, 202) == "1% more servers");
  CHECK(words.change(*ratio, 0.2, 0.7) == "3.5 times the bisection");
}

}  // namespace topofront::test
