// The Lie lattices and the later rivals, against their definitions and at sizes that conformance does not
// reach.
#include <fmt/format.h>

#include <set>

#include "engine/analysis/bills.hpp"
#include "engine/analysis/flow_stages.hpp"
#include "engine/base/text.hpp"
#include "engine/conformance/conformance.hpp"
#include "engine/cuts/partition.hpp"
#include "engine/flow/flow_formulas.hpp"
#include "engine/graph/bfs.hpp"
#include "tests/support/flows.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

using Place = std::vector<Count>;

Place place_of(const Topology& topology, Count node) {
  Place place;
  for (const Coordinate& coordinate : topology.coordinates(node)) place.push_back(coordinate.value.integer());
  return place;
}

/// Whether the nodes have different places, and each two as many links as `links` says.
bool is_wired_as(const std::string& name, const std::function<Count(const Place&, const Place&)>& links) {
  Analysis analysis = analyse(name);
  const Graph& graph = analysis.graph();
  std::vector<Place> places;
  for (Node node = 0; node < graph.nodes(); ++node) places.push_back(place_of(analysis.topology(), node));
  for (Node u = 0; u < graph.nodes(); ++u) {
    for (Node v = 0; v < u; ++v) {
      if (places[u] == places[v] || std::ranges::count(graph.neighbours(u), v) != links(places[u], places[v]))
        return false;
    }
  }
  return true;
}

Place differences(const Place& x, const Place& y) {
  Place gaps;
  for (size_t i = 0; i < x.size(); ++i) {
    if (x[i] != y[i]) gaps.push_back(x[i] - y[i]);
  }
  std::ranges::sort(gaps);
  return gaps;
}

}  // namespace

TEST_CASE("the later families are wired as their definitions say") {
  CHECK(is_wired_as("unitary:M=4,n=4", [](const Place& x, const Place& y) {
    return std::set<Place>{{-1}, {1}, {-1, 1}}.count(differences(x, y));
  }));
  CHECK(is_wired_as("orthogonal:M=2,n=3", [](const Place& x, const Place& y) {
    return std::set<Place>{{-1}, {1}, {-1, -1}, {-1, 1}, {1, 1}}.count(differences(x, y));
  }));
  CHECK(is_wired_as("arrnetwork:n=6,k=3",
                    [](const Place& x, const Place& y) { return differences(x, y).size() == 1; }));
  CHECK(is_wired_as("kautz:b=3,n=4", [](const Place& x, const Place& y) {
    return (std::equal(x.begin() + 1, x.end(), y.begin()) ? 1 : 0) +
           (std::equal(y.begin() + 1, y.end(), x.begin()) ? 1 : 0);
  }));
  CHECK(is_wired_as("oft:q=5", [](const Place& x, const Place& y) {
    return x[0] != y[0] && (x[2] * y[2] + x[3] * y[3] + x[4] * y[4]) % 5 == 0;
  }));
  // The spine comes first, as it has the higher number.
  CHECK(is_wired_as("mlfm:h=5", [](const Place& x, const Place& y) {
    return x[0] != y[0] && (y[1] == x[1] || y[1] == (x[1] + x[2] + 1) % 6);
  }));
  CHECK(is_wired_as("twisted:dims=4x4x8", [](const Place& x, const Place& y) {
    const Count along = std::abs(x[2] - y[2]);
    const Place across = {std::abs(x[0] - y[0]), std::abs(x[1] - y[1])};
    if (across[0] * across[1] > 0) return false;
    const Count gap = across[0] + across[1];
    return (gap == 0 && (along == 1 || along == 7)) || (gap == 1 && along == 0) || (gap == 3 && along == 4);
  }));
}

TEST_CASE("the later families keep their node numbers") {
  const auto place = [](const std::string& name, Count node) {
    return place_of(analyse(name).topology(), node);
  };
  CHECK(place("unitary:M=3,n=2", 0) == Place{0, 3});
  CHECK(place("unitary:M=3,n=2", 4) == Place{1, 1});
  CHECK(place("orthogonal:M=1,n=2", 5) == Place{2, 1});
  CHECK(place("twisted:dims=3x6", 7) == Place{1, 2});
  CHECK(place("oft:q=3", 13 + 5) == Place{0, 1, 1, 1, 2});
  CHECK(place("mlfm:h=4", 20 + 7) == Place{1, 2, 1});
  CHECK(place("kautz:b=2,n=3", 6) == Place{1, 0, 1});
  CHECK(place("arrnetwork:n=4,k=2", 7) == Place{2, 1});
  CHECK(place("spectralfly:r=11,q=7", 25) == Place{1, 1, 2});
}

TEST_CASE("the later families' formulas agree with search at larger sizes") {
  const std::string name = GENERATE(
      "unitary:M=70,n=2", "unitary:M=9,n=5", "unitary:M=2,n=40", "unitary:M=4,n=12", "orthogonal:M=20,n=2",
      "orthogonal:M=6,n=3", "orthogonal:M=2,n=5", "orthogonal:M=1,n=7", "oft:q=16", "oft:q=27", "mlfm:h=30",
      "mlfm:h=31", "kautz:b=13,n=3", "kautz:b=2,n=10", "kautz:b=4,n=5", "kautz:b=7,n=4", "arrnetwork:n=7,k=6",
      "arrnetwork:n=9,k=4", "arrnetwork:n=14,k=3", "spectralfly:r=5,q=13", "spectralfly:r=17,q=13",
      "spectralfly:r=13,q=11", "spectralfly:r=29,q=11", "spectralfly:r=3,q=13", "spectralfly:r=7,q=19",
      "twisted:dims=5x10x5x10", "twisted:dims=7x7x14", "twisted:dims=3x3x6x3x3x6");
  CHECK(join(check_shape(design(name).shape), "\n").empty());
}

TEST_CASE("a twisted torus's mean path is extended rightly from the smallest ones") {
  const std::string name = GENERATE("22x11", "24x12", "202x101", "26x13x13", "28x14x14", "34x34x17",
                                    "36x36x18", "30x15x15x15", "32x32x16x16", "34x34x34x17");
  Analysis analysis = analyse("twisted:dims=" + name);
  const Source any = {0, analysis.topology().nodes()};
  const Histogram truth = bfs_histogram(analysis.graph(), std::span(&any, 1));
  CHECK(analysis.histogram() == truth);
  CHECK(analysis.paths() == summarize_paths(truth, any.weight));
}

TEST_CASE("huge designs of the later families answer without a graph") {
  const std::string name = GENERATE(
      "unitary:M=31,n=31", "unitary:M=60000,n=4", "unitary:M=2,n=1400000000", "orthogonal:M=1,n=37",
      "orthogonal:M=15000,n=4", "orthogonal:M=400000,n=3", "twisted:dims=400x400x400x200x200x200x200",
      "oft:q=499999993", "mlfm:h=800000000", "kautz:b=900000,n=3", "arrnetwork:n=20,k=17");
  INFO(name);
  Analysis analysis = analyse(name);
  const Count hosts = analysis.topology().hosts();
  CHECK(hosts >= 100'000'000'000'000'000);
  for (const Metric* metric : metric_columns({})) CHECK_NOTHROW(metric->evaluate({analysis, 1}));
  CHECK(analysis.paths().has_value());
  CHECK(analysis.paths() == summarize_paths(analysis.histogram(), hosts));
}

TEST_CASE("the symmetries of the algebraic families leave one source") {
  const std::string name = GENERATE("twisted:dims=3x6x3x6", "oft:q=4", "oft:q=7", "oft:q=9", "mlfm:h=6",
                                    "arrnetwork:n=6,k=4", "spectralfly:r=3,q=11", "spectralfly:r=5,q=7");
  CHECK(analyse(name).sources().size() == 1);
}

TEST_CASE("the later families' cut formulas are those of their natural cuts, and bound the best cut") {
  for (const auto& family : registry().families()) {
    if (!std::set<std::string>{"unitary", "orthogonal", "twisted", "mlfm", "arrnetwork"}.contains(
            family->name()))
      continue;
    const Selection all(*family);
    Space space(all, {.nodes = {0, 700}, .max_degree = 40},
                [&](const Arguments& arguments, const Interval& /*p*/) {
                  Analysis analysis({family.get(), arguments}, settings());
                  INFO(analysis.shape().name());
                  Count natural = kUnbounded;
                  for (const Cut& cut : analysis.topology().natural_cuts()) {
                    Sides side;
                    for (Count node = 0; node < analysis.topology().nodes(); ++node)
                      side.push_back(cut(node) ? 1 : 0);
                    natural = std::min(natural, cut_weight(analysis.graph(), std::array<Count, 1>{1}, side));
                  }
                  CHECK(analysis.topology().cut_bounds(std::array<Rational, 1>{1}).most == Rational(natural));
                });
    family->enumerate(space);
  }
  for (const char* name : {"oft:q=2", "mlfm:h=2", "mlfm:h=3", "twisted:dims=6x3", "arrnetwork:n=5,k=2"}) {
    Analysis analysis = analyse(name);
    CHECK(analysis.topology().cut_bounds(std::array<Rational, 1>{1}).least <= least_bisection(analysis));
  }
}

TEST_CASE("the later families' flow formulas hold against a linear program") {
  const std::string name = GENERATE("unitary:M=4,n=2", "unitary:M=2,n=4", "unitary:M=1,n=3",
                                    "unitary:M=5,n=1", "orthogonal:M=2,n=2", "orthogonal:M=1,n=3", "oft:q=2",
                                    "mlfm:h=3", "arrnetwork:n=5,k=2", "arrnetwork:n=4,k=3");
  INFO(name);
  Analysis analysis = analyse(name, plain_settings());
  const double best = best_congestion(uniform_problem(analysis, false));
  const FlowFormulas claimed =
      dynamic_cast<const KnowsFlows&>(analysis.topology()).flow_formulas(std::array<Rational, 1>{1});
  const Count hosts = analysis.topology().hosts();
  for (const auto& [side, capacity] : claimed.cuts)
    CHECK(at_most((Rational(side * (hosts - side)) / capacity).to_double(), best));
  if (claimed.uniform) CHECK(claimed.uniform->to_double() == Approx(best));
}

TEST_CASE("the first nodes of a lattice keep the share of its links that a search counts on") {
  const std::string name = GENERATE("unitary:M=12,n=2", "unitary:M=2,n=14", "unitary:M=5,n=5",
                                    "unitary:M=8,n=3", "orthogonal:M=1,n=5", "orthogonal:M=3,n=3");
  Analysis analysis = analyse(name);
  const Graph& graph = analysis.graph();
  Count links = 0;
  bool holds = true;
  for (Node node = 0; node < graph.nodes(); ++node) {
    links += std::ranges::count_if(graph.neighbours(node), [&](Node other) { return other < node; });
    holds = holds && Rational(2 * links, graph.arcs()) >= Rational(2 * node + 2, graph.nodes()) - 1;
  }
  CHECK(holds);
}

TEST_CASE("the later families' makeup bounds their bills, however many endpoints are installed") {
  const std::string name = GENERATE("oft:q=2", "oft:q=7", "mlfm:h=2", "mlfm:h=3", "mlfm:h=10",
                                    "kautz:b=9,n=1", "kautz:b=2,n=2", "kautz:b=9,n=2", "kautz:b=4,n=3");
  const Count p = design(name).p;
  const Count hosts = analyse(name).topology().hosts();
  for (Count filled = hosts / 2; filled <= hosts; ++filled) {
    Settings with = settings();
    with.model.floor.rack_endpoints = p * (1 + filled % 3);
    with.model.hardware.populate = filled * p;
    with.bill_bounds = std::make_shared<const std::map<Copies, BillBounds>>(
        std::map<Copies, BillBounds>{{{}, bill_bounds_of(with.model, {})}});
    for (const char* priced : {"cost", "power", "cable_length"}) {
      INFO(name << " " << filled << " " << priced);
      Analysis analysis = analyse(name, with);
      const Rational least = metric_named(priced).bounds({analysis, p}).least.value();
      CHECK((least > 0 && least <= metric_named(priced).evaluate({analysis, p}).number.value()));
    }
  }
}

TEST_CASE("arguments that name no graph get the nearest that do") {
  const auto [name, advice] = GENERATE(table<std::string, std::string>({
      {"twisted:dims=4x4x4", "use 8x4x4 or 6x3x3 or 6x6x3"},
      {"twisted:dims=12x4x4", "use 8x4x4 or 10x5x5"},
      {"twisted:dims=4x2", "use 6x3"},
      {"twisted:dims=100", "use 14x7 or 16x8"},
      {"oft:q=6", "use 5 or 7"},
      {"arrnetwork:n=4,k=4", "use k = 3, or n = 5"},
      {"spectralfly:r=9,q=13", "use 7 or 11"},
      {"spectralfly:r=11,q=9", "use 7 or 13"},
      {"spectralfly:r=23,q=7", "use q = 11, or r = 11"},
      {"spectralfly:r=7,q=7", "use q = 11, or r = 5 or 11"},
      {"spectralfly:r=999999937,q=5", "use q = 63247, or r = 3"},
  }));
  CHECK_THAT(refusal([&name = name] { design(name); }), EndsWith(advice));
}

TEST_CASE("the TPU example finds the twisted torus, with twice the bisection of the plain one") {
  CHECK(front_of(read_file(source_path("examples/machines/tpu.toml"))) ==
        std::vector<std::string>{"twisted:dims=8x4x4"});
  CHECK(metric_of("twisted:dims=4x4x8", "bisection") == "64");
  CHECK(metric_of("torus:dims=4x4x8", "bisection") == "32");
}

}  // namespace topofront::test
