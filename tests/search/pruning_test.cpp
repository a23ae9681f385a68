// Pruning with every family and every metric.
#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/flow/link_loads.hpp"
#include "search/candidates.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

std::string random_space(Dice& dice) {
  const Count least = dice(20, 70);
  return fmt::format(
      "[workload]\ntraffic='stencil:dims=5x4,shuffle=1'\neffort=0\n[parameters]\np='2..5'\ng='any'\n["
      "capacity]\nglobal={}\ncore={}\n[cost]\nrack_endpoints={}\n["
      "constraints]\nradix={{max={}}}\nendpoints={{min={},max={}}}\n",
      dice.one_in(2) ? 1.0 : 1.5, dice(1, 2), dice(3, 20), dice(7, 10), least, least + dice(4, 12));
}

void each_offer(const Scenario& asked, const std::function<void(Offer)>& visit) {
  const Candidates candidates(asked);
  for (size_t i = 0; i < candidates.sections(); ++i)
    candidates.each_shape(
        i, [](Count /*place*/) { return true; }, visit);
}

std::string values_of(const std::vector<Row>& rows) {
  std::string text;
  for (const Row& row : rows) {
    text += row.design.name();
    for (const auto& value : row.values)
      text += fmt::format(" {}{}", value->str(), value->estimated ? "~" : "");
    text += '\n';
  }
  return text;
}

}  // namespace

TEST_CASE("every metric lies within its bounds, before any work and after it") {
  Dice dice(10);
  const Scenario asked = scenario(random_space(dice));
  const Settings with = asked.settings(settings());
  Count checked = 0;
  std::vector<std::string> broken;
  each_offer(asked, [&](const Offer& offer) {
    const Count p = dice(1, 20);
    Analysis worked(offer.shape, with);
    for (const Metric& metric : all_metrics()) {
      if (metric.bound == nullptr) continue;
      Analysis fresh(offer.shape, with);
      std::vector<Bounds> bounds = {metric.bound({fresh, p})};
      while (metric.sketch != nullptr && metric.sketch({fresh, p}))
        bounds.push_back(metric.bound({fresh, p}));
      const Value value = metric.evaluate({worked, p});
      bounds.push_back(metric.bound({worked, p}));
      for (const Bounds& limits : bounds) {
        if (value.number && !Constraint{&metric, value.number, value.number}.may_hold(limits))
          broken.push_back(fmt::format("{} of {}", metric.name, worked.design(p).name()));
      }
    }
    ++checked;
  });
  CHECK(join(broken, "\n").empty());
  CHECK(checked > 100);
}

// The metrics take the better of a formula and a search, so they could never show a formula to be wrong.
TEST_CASE("the bounds on cuts and throughput hold against values that they had no part in") {
  Dice dice(12);
  const Scenario asked = scenario(random_space(dice));
  const Settings with = asked.settings(settings());
  Count exhausted = 0;
  std::vector<std::string> broken;
  each_offer(asked, [&](const Offer& offer) {
    const Count p = dice(1, 20);
    Analysis analysis(offer.shape, with);
    const auto require = [&](const char* name, double least, double most) {
      Analysis fresh(offer.shape, with);
      const Bounds bounds = metric_named(name).bound({fresh, p});
      if (bounds.least->to_double() > most * (1 + 1e-12) || bounds.most->to_double() < least * (1 - 1e-12))
        broken.push_back(fmt::format("{} of {}", name, analysis.design(p).name()));
    };
    const Graph& graph = analysis.graph();
    const Capacities capacities(with.model.capacities, *offer.shape.family);
    const std::vector<double> loads = link_loads(graph, {}).of_arc;
    double rate = 1;
    for (Count arc = 0; arc < graph.arcs(); ++arc) {
      rate = std::min(rate, capacities.of_class[graph.link_class(arc)].to_double() *
                                static_cast<double>(graph.hosts() * p - 1) / static_cast<double>(p * p) /
                                loads[arc]);
    }
    require("throughput", rate, rate);
    require("throughput_bound", rate, 1);
    if (graph.nodes() > 14) return;
    const Rational cut = least_bisection(analysis);
    require("bisection", cut.to_double(), cut.to_double());
    const double ratio = (cut / (graph.hosts() / 2 * p)).to_double();
    require("bisection_ratio", ratio, ratio);
    ++exhausted;
  });
  CHECK(join(broken, "\n").empty());
  CHECK(exhausted > 30);
}

TEST_CASE("each metric's bounds move with p as its trend says") {
  Dice dice(13);
  const Scenario asked = scenario(random_space(dice));
  const Settings with = asked.settings(settings());
  std::vector<std::string> broken;
  each_offer(asked, [&](const Offer& offer) {
    Analysis analysis(offer.shape, with);
    const Count p = dice(1, 40);
    for (const Metric& metric : all_metrics()) {
      if (metric.trend == Trend::unknown) continue;
      const auto ends_at = [&](Count at) {
        if (metric.bound == nullptr)
          return std::array{metric.evaluate({analysis, at}).number, std::optional<Rational>()};
        const Bounds bounds = metric.bound({analysis, at});
        return std::array{bounds.is_empty ? kUnbounded : bounds.least, bounds.most};
      };
      for (const size_t end : {0, 1}) {
        const auto order = ends_at(p)[end] <=> ends_at(p + 1)[end];
        if (std::is_neq(order) && metric.trend != (std::is_lt(order) ? Trend::rises : Trend::falls))
          broken.push_back(fmt::format("{} of {}", metric.name, analysis.design(p).name()));
      }
    }
  });
  CHECK(join(broken, "\n").empty());
}

TEST_CASE("pruning never changes the answer, whatever the metrics") {
  Dice dice(11);
  Count pruned = 0;
  int with_front = 0;
  for (int trial = 0; trial < 16; ++trial) {
    std::string toml = random_space(dice);
    const Row sample =
        evaluate(design("jellyfish:size=16,d=4,p=3"), every_metric(), scenario(toml).settings(settings()));
    std::array<std::vector<std::string>, 2> objectives = {
        std::vector<std::string>{dice.one_in(2) ? "'cost'" : "'mean_path'"}};
    for (size_t i = 11; i < all_metrics().size(); ++i) {
      const Metric& metric = all_metrics()[i];
      if (metric.needs_rate) continue;  // the tests of hardware take these
      const bool more_is_better = (metric.stage != Stage::layout && !metric.needs_workload) != dice.one_in(8);
      if (dice.one_in(7))
        toml += fmt::format("{}={{{}={}}}\n", metric.name, more_is_better ? "min" : "max",
                            sample.values[i]->str());
      if (dice.one_in(9) && metric.name != "cost")
        objectives[more_is_better ? 1 : 0].push_back(fmt::format("'{}'", metric.name));
    }
    toml += fmt::format("[objectives]\nminimize=[{}]\nmaximize=[{}]\n", join(objectives[0], ","),
                        join(objectives[1], ","));
    INFO(toml);
    const Scenario asked = scenario(toml);
    const std::vector<const Metric*> columns = metric_columns(asked.named_metrics());
    const SearchResult result =
        search(asked, columns, settings(), {.few_steps = trial % 2 == 0 ? 0 : kFewSteps});
    CHECK(values_of(result.rows) == values_of(search(asked, columns, settings(), {.prune = false}).rows));
    for (const Tally& tally : result.statistics.families) pruned += tally.pruned + tally.ranges;
    with_front += result.rows.empty() ? 0 : 1;
  }
  CHECK(pruned > 500);
  CHECK(with_front >= 10);
}

TEST_CASE("a budget closes the space, and loses nothing that it can buy") {
  const std::string question =
      "families='mesh slimfly hyperx'\n[objectives]\nmaximize=['endpoints']\n[constraints]\nradix={max=16}\n";
  std::vector<std::string> affordable = feasible_of(question + "nodes={max=60}");
  std::erase_if(affordable,
                [](const std::string& name) { return std::stod(metric_of(name, "cost")) > 200'000; });
  CHECK(affordable.size() > 20);
  CHECK(feasible_of(question + "cost={max=200_000}") == affordable);
}

TEST_CASE("report-only metrics are filled in for front rows alone") {
  const Scenario asked = scenario(
      "[constraints]\nnodes={max=60}\n[families.mesh]\n[families.slimfly]\n[report]\nmetrics=['throughput']");
  const SearchResult result =
      search(asked, metric_columns(asked.named_metrics()), settings(), {.keep_all = true});
  CHECK(result.statistics.reached[static_cast<size_t>(Stage::loads)] == 0);
  CHECK(result.statistics.families[0].feasible > result.statistics.families[0].on_front);
  for (const Row& row : result.rows) CHECK(row.values.back().has_value() == row.on_front);
}

TEST_CASE("the fewest HyperX switches for half bisection match the dedicated tool's 483") {
  const std::vector<std::string> front = front_of(
      "[constraints]\nradix={max=64}\nendpoints={min=10000,max=20000}\nbisection_ratio={min=0.5}\n["
      "objectives]\nminimize=['nodes']\n[families.hyperx]\ntrunks='any'\np='any'");
  REQUIRE(!front.empty());
  CHECK(design(front[0]).shape.build()->nodes() <= 483);
}

}  // namespace topofront::test
