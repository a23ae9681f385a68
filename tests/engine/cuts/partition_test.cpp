// Cuts of networks whose hosts have different numbers of endpoints.
#include <fmt/format.h>

#include <numeric>

#include "engine/cuts/partition.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

Count imbalance(const std::vector<Count>& endpoints, const Sides& side) {
  Count excess = 0;
  for (size_t host = 0; host < endpoints.size(); ++host)
    excess += (side[host] == 1 ? 1 : -1) * endpoints[host];
  return std::abs(excess);
}

Sides sides_of(unsigned bits, size_t nodes) {
  Sides side(nodes);
  for (size_t node = 0; node < nodes; ++node) side[node] = bits >> node & 1U;
  return side;
}

/// As ibnetdiscover would print it.
std::string dump_of(const std::vector<Edge>& edges, const std::vector<Count>& endpoints, Node nodes) {
  std::vector<std::string> ports(nodes);
  std::vector<Count> used(nodes);
  std::string adapters;
  for (const auto& [u, v] : edges) {
    ports[u] += fmt::format("[{}] \"s{}\"[{}]\n", ++used[u], v, ++used[v]);
    ports[v] += fmt::format("[{}] \"s{}\"[{}]\n", used[v], u, used[u]);
  }
  std::string text;
  for (Node node = 0; node < nodes; ++node) {
    for (Count i = 0; node < endpoints.size() && i < endpoints[node]; ++i) {
      ports[node] += fmt::format("[{}] \"h{}-{}\"[1]\n", ++used[node], node, i);
      adapters += fmt::format("Hca 1 \"h{0}-{1}\"\n[1] \"s{0}\"[{2}]\n\n", node, i, used[node]);
    }
    text += fmt::format("Switch 64 \"s{}\"\n{}\n", node, ports[node]);
  }
  return text + adapters;
}

}  // namespace

TEST_CASE("unequal hosts are balanced as well as any assignment can") {
  Dice dice(21);
  for (int trial = 0; trial < 300; ++trial) {
    const std::array<Count, 3> kinds = {dice(1, 4), dice(1, 12), dice(1, 40)};
    std::vector<Count> endpoints(dice(2, 40));
    for (Count& count : endpoints) count = kinds[dice.one_in(8) ? 0 : dice(1, 2)];
    const Count total = std::accumulate(endpoints.begin(), endpoints.end(), Count{0});
    std::vector<bool> is_sum(total + 1);
    is_sum[0] = true;
    for (const Count count : endpoints) {
      for (Count sum = total; sum >= count; --sum) is_sum[sum] = is_sum[sum] || is_sum[sum - count];
    }
    Count smaller = total / 2;
    while (!is_sum[smaller]) --smaller;
    Sides side(endpoints.size());
    for (std::uint8_t& one : side) one = dice.one_in(3) ? 1 : 0;
    std::vector<Node> order(endpoints.size());
    std::iota(order.begin(), order.end(), 0);
    CHECK(least_imbalance(endpoints) == total - 2 * smaller);
    CHECK(even_out(endpoints, order, side) == total - 2 * smaller);
    CHECK(imbalance(endpoints, side) == total - 2 * smaller);
  }
}

TEST_CASE("the bisection ratio is that of the best cut that halves the endpoints, over its smaller side") {
  const Sandbox box;
  Dice dice(22);
  for (int trial = 0; trial < 25; ++trial) {
    const auto nodes = static_cast<Node>(dice(4, 10));
    std::vector<Count> endpoints(dice(3, nodes));
    for (Count& count : endpoints) count = dice(1, 6);
    std::vector<Edge> edges;
    for (Node node = 1; node < nodes; ++node) {
      for (Count more = dice(1, 3); more > 0; --more) edges.emplace_back(node, dice(0, node - 1));
    }
    const Graph graph(nodes, edges, std::ssize(endpoints));
    std::pair<Count, Count> best{kUnbounded, 0};
    for (unsigned bits = 0; bits < 1U << nodes; ++bits) {
      const Sides side = sides_of(bits, nodes);
      best = std::min(best, {imbalance(endpoints, side), cut_weight(graph, std::array<Count, 1>{1}, side)});
    }
    const Rational ratio(Wide{2} * best.second,
                         std::accumulate(endpoints.begin(), endpoints.end(), Count{0}) - best.first);
    const std::string name =
        "file:" + box.write(fmt::format("{}.net", trial), dump_of(edges, endpoints, nodes));
    CHECK(metric_of(name, "bisection_ratio") == ratio.str());
    const double lower = std::stod(metric_of(name, "bisection_ratio_lower"));
    CHECK((0 < lower && lower <= ratio.to_double() + 1e-11));
  }
}

TEST_CASE("a non-blocking tree has ratio 1, however its leaves are filled") {
  CHECK(metric_of("fattree:k=40,levels=2,leaves=5", "bisection_ratio") == "1");
  CHECK(metric_of("fattree:k=40,levels=2,leaves=7", "bisection_ratio_lower") == "1");
  CHECK(metric_of("file:" + source_path("tests/data/cases/graphs/uneven.net"), "bisection_ratio") == "1");
  CHECK_THAT(feasible_of(read_file(source_path("tests/data/cases/odd-leaves.toml"))),
             VectorContains(std::string("fattree:k=40,levels=2,leaves=5")));
}

TEST_CASE("refining a cut in steps gives the cut of refining it at once") {
  Analysis analysis = analyse("jellyfish:size=600,d=9");
  const std::array<Count, 1> unit = {1};
  const CutProblem problem{analysis.graph(), unit};
  const Partition first = refine_partition(problem, Sides(600), 1);
  CHECK(!first.is_refined);
  CHECK(refine_partition(problem, first.side).side == refine_partition(problem, Sides(600)).side);
}

}  // namespace topofront::test
