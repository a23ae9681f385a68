// What families say of whole ranges, and of designs that they never build, against the designs themselves.
#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/cuts/partition.hpp"
#include "engine/graph/bfs.hpp"
#include "families/groups/dragonfly_bounds.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

std::string random_dragonfly(Dice& dice) {
  const Count a = dice(1, 40);
  return fmt::format("dragonfly:a={},g={},t={},arrangement={}", a,
                     dice(2, dice.one_in(3) ? 8 : 1200 / (a + 8)), dice(1, dice.one_in(2) ? 5 : 3 * a),
                     dice.one_in(2) ? "absolute" : "relative");
}

}  // namespace

TEST_CASE("the bounds on a Dragonfly's paths and cuts hold at sizes where all their terms count") {
  Dice dice(31);
  for (int trial = 0; trial < 150; ++trial) {
    const std::string name = random_dragonfly(dice);
    INFO(name);
    Analysis analysis = analyse(name, plain_settings());
    const Paths least = analysis.topology().path_bounds()->least;
    CHECK((least.mean <= analysis.paths()->mean && least.diameter <= analysis.paths()->diameter));

    const Arguments all = analysis.shape().family->implied(analysis.shape().arguments);
    const GlobalWiring wiring{all[0].integer(), all[2].integer(), all[3].integer(),
                              all[4].text() == "absolute" ? Arrangement::absolute : Arrangement::relative};
    const CopyCut cut(wiring);
    Sides side;
    for (Count node = 0; node < analysis.topology().nodes(); ++node) side.push_back(cut.side(node) ? 1 : 0);
    CHECK(std::count(side.begin(), side.end(), 1) == analysis.topology().nodes() / 2);
    const std::array<Rational, 2> capacities = {2, 3};
    CHECK(cut.capacity(capacities) >= cut_weight(analysis.graph(), std::array<Count, 2>{2, 3}, side));
  }
}

TEST_CASE("so do those on the paths of helix and nautilus Dragonflies") {
  for (const char* arrangement : {"helix", "nautilus"}) {
    for (Count a = 1; a < 30; a += 3) {
      for (Count h = 2; h < 60; h += 7) {
        Analysis analysis = analyse(fmt::format("dragonfly:a={},h={},arrangement={}", a, h, arrangement));
        const Rational least = analysis.path_bounds().least.mean;
        CHECK(least <= analysis.paths()->mean);
      }
    }
  }
}

TEST_CASE("a range of Dragonflies promises no more than each of them does, at any size") {
  Dice dice(32);
  std::vector<std::string> broken;
  for (int trial = 0; trial < 4000; ++trial) {
    const GlobalWiring wiring{dice(1, 200), dice(2, dice.one_in(2) ? 12 : 2000),
                              dice(1, dice.one_in(2) ? 7 : 500),
                              dice.one_in(2) ? Arrangement::absolute : Arrangement::relative};
    const auto around = [&](Count value, Count least) {
      return dice.one_in(2) ? Interval{value, value} : Interval{dice(least, value), value + dice(0, 20)};
    };
    const std::array<Rational, 2> capacities = {dice(1, 3), dice(1, 3)};
    const RangeBounds range = dragonfly_bounds(
        {wiring.a, around(wiring.g, 2), around(wiring.t, 1), wiring.h() + dice(0, 1)}, capacities);
    const Paths least = least_dragonfly_paths(wiring);
    const Rational cut = std::min(group_cut(wiring, capacities), CopyCut(wiring).capacity(capacities));
    if (range.paths.mean > least.mean || range.paths.diameter > least.diameter ||
        *range.cut_per_host * (wiring.a * wiring.g / 2) < cut)
      broken.push_back(fmt::format("a={} g={} t={}", wiring.a, wiring.g, wiring.t));
  }
  CHECK(join(broken, "\n").empty());
}

TEST_CASE("a sketch of a random graph's distances counts the pairs beyond two hops") {
  const std::string name =
      GENERATE("jellyfish:size=1700,d=50", "jellyfish:size=513,d=40", "xpander:d=40,lift=30");
  Analysis analysis = analyse(name);
  const Paths truth = summarize_paths(bfs_histogram(analysis.graph()), analysis.topology().hosts()).value();
  REQUIRE(truth.diameter == 3);
  Rational before = analysis.path_bounds().least.mean;
  CHECK(before < truth.mean);
  while (analysis.sketch_paths()) {
    CHECK(before <= analysis.path_bounds().least.mean);
    before = analysis.path_bounds().least.mean;
  }
  CHECK(analysis.path_bounds().least == truth);
}

TEST_CASE("a sketch of the distances beats the Moore bound where that knows of only some far pairs") {
  Analysis analysis = analyse(GENERATE("jellyfish:size=1000,d=23", "xpander:d=24,lift=28"));
  const Paths truth = summarize_paths(bfs_histogram(analysis.graph()), analysis.topology().hosts()).value();
  const Paths moore = analysis.path_bounds().least;
  REQUIRE(moore.diameter == 3);
  while (analysis.sketch_paths()) {
    CHECK(analysis.path_bounds().least.mean <= truth.mean);
    CHECK(analysis.path_bounds().least.diameter <= truth.diameter);
  }
  CHECK(moore.mean < analysis.path_bounds().least.mean);
}

}  // namespace topofront::test
