#include "mapping/mapper.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "engine/flow/readers/traffic_file.hpp"
#include "engine/flow/readers/traffic_patterns.hpp"
#include "mapping/constructions.hpp"
#include "mapping/grid.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

Traffic random_traffic(Dice& dice, Count ranks) {
  TrafficBuilder builder("", false);
  builder.add(0, 1, 1, 0);
  for (Count i = dice(0, 3 * ranks); i > 0; --i)
    builder.add(dice(0, ranks - 1), dice(0, ranks - 1), static_cast<long double>(dice(1, 50)), 0);
  return builder.finish(ranks);
}

bool is_valid(const Placement& placement, const Machine& machine, Count ranks) {
  std::vector<Count> filled(machine.graph.hosts());
  return std::ssize(placement) == ranks && std::all_of(placement.begin(), placement.end(), [&](Node node) {
           return node < filled.size() && ++filled[node] <= machine.slots(node);
         });
}

Mapping mapped_on(const std::string& source, const std::string& name, const MapOptions& options = {}) {
  Analysis analysis = analyse(name);
  return map_traffic(load_traffic(source, false, kUnbounded),
                     Machine(analysis, design(name).p, Routing::paths), options);
}

}  // namespace

TEST_CASE("no placement overfills a node, or is worse than natural, or depends on the threads") {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 4);
  Dice dice(13);
  const std::string fabric = "file:" + source_path("tests/fuzz/seeds/fabric.txt");
  for (const std::string& name :
       {std::string("torus:dims=5x3"), std::string("polarfly:q=3"), std::string("fattree:k=4,levels=3"),
        std::string("megafly:k=4,groups=3"), fabric}) {
    for (const MapObjective objective : {MapObjective::dilation, MapObjective::congestion}) {
      INFO(name);
      Analysis analysis = analyse(name);
      const Machine machine(analysis, name == fabric ? 2 : dice(1, 3), static_cast<Routing>(dice(0, 2)));
      const Traffic traffic = random_traffic(
          dice, dice.one_in(2) ? machine.first_slot.back() : dice(2, machine.first_slot.back()));
      const Partners partners(traffic);
      for (const Hops& hops : {make_hops(machine), make_hops(machine, 0)}) {
        CHECK(is_valid(greedy_placement(partners, machine, hops), machine, traffic.ranks));
        CHECK(is_valid(bisection_placement(partners, machine, hops), machine, traffic.ranks));
      }
      CHECK(is_valid(cuthill_mckee_placement(partners, machine), machine, traffic.ranks));
      const auto on_threads = [&](int threads) {
        return tbb::task_arena(threads).execute([&] { return map_traffic(traffic, machine, {objective}); });
      };
      const Mapping mapping = on_threads(4);
      CHECK(is_valid(mapping.placement, machine, traffic.ranks));
      CHECK(mapping.placement == on_threads(1).placement);
      CHECK((objective == MapObjective::dilation ? mapping.score.dilation <= mapping.natural.dilation
                                                 : mapping.score.congestion <= mapping.natural.congestion));
    }
  }
}

TEST_CASE("on six nodes the mapper finds what trying every placement finds") {
  Dice dice(14);
  Analysis analysis = analyse("mesh:dims=3x2");
  const Machine machine(analysis, 1, Routing::paths);
  for (int trial = 0; trial < 4; ++trial) {
    const Traffic traffic = random_traffic(dice, 6);
    Placement placement = natural_placement(machine, 6);
    Rational least = kMaxNodes;
    do {
      least = std::min(least, score_placement(traffic, machine, placement).dilation);
    } while (std::next_permutation(placement.begin(), placement.end()));
    CHECK(map_traffic(traffic, machine, {}).score.dilation == least);
  }
}

TEST_CASE("shuffled grids are recovered, and laid on grids in blocks") {
  const auto [pattern, name, mean] = GENERATE(table<std::string, std::string, Rational>({
      {"stencil:dims=16x16x16", "torus:dims=16x16x16", 1},
      {"stencil:dims=3x4x7", "torus:dims=7x3x4", 1},
      {"stencil:dims=9x5,periodic=0", "mesh:dims=5x9", 1},
      {"butterfly:ranks=64", "hypercube:n=6", 1},
      {"stencil:dims=8x8", "hypercube:n=6", 1},
      {"ring:ranks=36", "torus:dims=6x6", 1},
      {"stencil:dims=12x12x12", "torus:dims=6x6x6,p=8", Rational(1, 2)},
      {"stencil:dims=100x100", "torus:dims=100x100", 1},
  }));
  INFO(pattern << " on " << name);
  CHECK(mapped_on(pattern + ",shuffle=5", name, {.effort = 0}).score.mean_dilation.str() == mean.str());
}

TEST_CASE("a grid placement is valid on any machine, and other graphs are no grids") {
  Dice dice(15);
  for (int trial = 0; trial < 200; ++trial) {
    const Traffic traffic = *pattern_traffic(fmt::format("stencil:dims={}x{}x{},periodic={},shuffle=1",
                                                         dice(2, 7), dice(1, 5), dice(1, 4), dice(0, 1)),
                                             {});
    Analysis analysis = analyse(fmt::format("{}:dims={}x{}", std::array{"mesh", "torus", "hyperx"}[trial % 3],
                                            dice(2, 8), dice(1, 6)));
    const Machine machine(analysis, ceil_div(traffic.ranks, analysis.topology().hosts()) + dice(0, 3),
                          Routing::paths);
    CHECK(recover_grid(machine.graph).has_value());
    if (const auto placement = grid_placement(Partners(traffic), machine))
      CHECK(is_valid(*placement, machine, traffic.ranks));
  }
  for (const char* name : {"slimfly:q=5", "dragonfly:a=4,h=2", "jellyfish:size=64,d=3", "symplectic:M=2,n=2"})
    CHECK(!recover_grid(analyse(name).graph()));
}

TEST_CASE("landmarks never overstate a distance") {
  Analysis analysis = analyse("jellyfish:size=200,d=3");
  const Machine machine(analysis, 1, Routing::paths);
  const Hops exact = make_hops(machine);
  const Hops rough = make_hops(machine, 0);
  bool holds = true;
  for (Node pair = 0; pair < 200 * 200; ++pair) {
    const float truth = hops_between(exact, pair / 200, pair % 200);
    const float guess = hops_between(rough, pair / 200, pair % 200);
    holds = holds && guess <= truth && guess >= std::min(truth, 2.0F);
  }
  CHECK(holds);
}

TEST_CASE("refining for congestion beats refining for dilation at it") {
  const std::string pattern = "stencil:dims=6x6x4,shuffle=1";
  const std::string name = "slimfly:q=5,p=3";
  CHECK(mapped_on(pattern, name, {MapObjective::congestion}).score.congestion <
        mapped_on(pattern, name).score.congestion);
}

TEST_CASE("the QAPLIB cases come within half a percent of the best known") {
  const auto folder = extra_data();
  if (!folder) return;
  for (const auto& [file, sides, best] : {std::tuple("nug12", "4x3", 578), std::tuple("nug30", "6x5", 6124),
                                          std::tuple("sko42", "7x6", 15812)}) {
    CHECK(mapped_on(fmt::format("{}/traffic/{}.csv", *folder, file), fmt::format("mesh:dims={}", sides))
              .score.dilation <= Rational(best * 1005, 1000));
  }
}

}  // namespace topofront::test
