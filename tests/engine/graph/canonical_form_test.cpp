#include "engine/graph/canonical_form.hpp"

#include <numeric>

#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("coloured graphs have one form exactly if some numbering makes them equal") {
  constexpr Node kNodes = 5;
  Dice dice(5);
  std::map<std::string, std::string> by_form;
  std::map<std::string, std::string> by_least;
  for (int trial = 0; trial < 400; ++trial) {
    std::vector<Edge> edges;
    std::vector<Count> colours;
    for (Node node = 0; node < kNodes; ++node) {
      colours.push_back(dice.one_in(5) ? 2 : 0);
      for (Node other = 0; other < node; ++other) {
        if (dice.one_in(2)) edges.emplace_back(other, node);
      }
    }
    const Graph graph(kNodes, edges, kNodes);
    std::vector<Node> order(kNodes);
    std::iota(order.begin(), order.end(), 0);
    std::string least = "~";
    do {
      std::string text;
      for (const Node node : order) {
        text += std::to_string(colours[node]);
        for (const Node other : order) text += graph.find_arc(node, other) < 0 ? '.' : '+';
      }
      least = std::min(least, text);
    } while (std::next_permutation(order.begin(), order.end()));
    Count work = 1'000'000;
    const std::string form = canonical_form(graph, colours, work).value();
    CHECK(by_form.try_emplace(form, least).first->second == least);
    CHECK(by_least.try_emplace(least, form).first->second == form);
  }
  CHECK(by_form.size() > 50);
  CHECK(by_form.size() < 300);
}

TEST_CASE("parallel links count in a form, and a search for one stops when its work runs out") {
  const std::vector<Count> colours(64);
  const auto form = [&](const std::string& name, Count work) {
    return canonical_form(analyse(name).graph(), colours, work);
  };
  CHECK(form("hyperx:dims=8x8", 10'000) == std::nullopt);
  CHECK(form("hyperx:dims=8x8", 10'000'000).value() == form("dragonfly:a=8,g=8,t=8", 10'000'000));
  CHECK(form("hyperx:dims=8x8", 10'000'000).value() !=
        form("hyperx:dims=8x8,trunks=1x2", 10'000'000).value());
}

}  // namespace topofront::test
