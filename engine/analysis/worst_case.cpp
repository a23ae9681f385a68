#include "engine/analysis/worst_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/analysis/best_routing.hpp"
#include "engine/analysis/bisection.hpp"
#include "engine/analysis/natural_cuts.hpp"
#include "engine/analysis/throughput.hpp"
#include "engine/base/text.hpp"
#include "engine/flow/hostile/hop_bound.hpp"
#include "engine/flow/hostile/hub_routing.hpp"
#include "engine/flow/link_loads.hpp"

namespace topofront {
namespace {

/// The first gives the cheap bounds of uniform traffic, and the second the longest matching's.
constexpr std::array<Count, 12> kHostileSteps = {0, 1, 4, 12, 20, 32, 48, 64, 96, 128, 192, kUnbounded};

Rational hop_congestion(Analysis& analysis) {
  return least_hostile_congestion(analysis.topology().outline(), analysis.degrees()) /
         analysis.capacities().largest;
}

}  // namespace

WorstCase::Weighting& WorstCase::weighting(Count p) {
  const bool by_endpoints = analysis_.weighs_hosts(p);
  Weighting& own = weightings_[by_endpoints ? 1 : 0];
  if (!own.stages) {
    // Any p of this weighting gives the same results.
    own.stages = std::make_unique<FlowStages>(
        analysis_, kMethod, kHostileSteps,
        fmt::format("{} seed={} {} {} {}", by_endpoints, analysis_.settings().seed, Cuts::kMethod.version,
                    BestRouting::kMethod.version, kHubMethod.version),
        [this, p](Count steps) { return search(p, steps); });
  }
  return own;
}

void WorstCase::shed() noexcept {
  for (Weighting& own : weightings_) own.search.reset();
}

Rational WorstCase::rate_at(const Rational& congestion, Count p) const {
  if (congestion == 0) return 1;
  return std::min<Rational>(1, Rational(1) / (congestion * (analysis_.weighs_hosts(p) ? 1 : p)));
}

const std::optional<Rational>& WorstCase::tree_congestion(Count p) {
  auto& known = weighting(p).tree_congestion;
  if (known) return *known;
  const bool by_endpoints = analysis_.weighs_hosts(p);
  const std::optional<Rational>& formula = analysis_.facet<NaturalCuts>().formulas().any_traffic;
  if (formula && !by_endpoints) return known.emplace(formula);
  if (analysis_.topology().hosts() == analysis_.topology().nodes() || !analysis_.paths())
    return known.emplace();
  const Wide arcs = 2 * analysis_.degrees().links;
  const Count bare = analysis_.topology().nodes() - analysis_.topology().hosts();
  weighting(p).hubs_are_cut_short = least_hub_work(bare, arcs) > flow_work(analysis_.settings().model);
  if (weighting(p).hubs_are_cut_short) return known.emplace();
  const auto inputs = [&] {
    return fmt::format("{} work={} {}", by_endpoints, flow_work(analysis_.settings().model),
                       analysis_.capacities().key());
  };
  const auto route = [&] {
    const HubRouting routing =
        route_through_hubs(uniform_problem(analysis_, by_endpoints), flow_limits(analysis_));
    Fields fields{{"short", routing.is_cut_short ? 1 : 0}};
    if (routing.congestion) fields.set("congestion", simplest_near(*routing.congestion));
    return fields;
  };
  const Fields found = analysis_.memo().recall(kHubMethod, inputs, route);
  weighting(p).hubs_are_cut_short = found.at("short") != 0;
  return known.emplace(found.find("congestion"));
}

Rational WorstCase::tree_rate(Count p) { return tree_congestion(p) ? rate_at(*tree_congestion(p), p) : 0; }

Rational WorstCase::tree_formula(Count p) {
  const std::optional<Rational>& formula = analysis_.facet<NaturalCuts>().formulas().any_traffic;
  return formula && !analysis_.weighs_hosts(p) ? rate_at(*formula, p) : 0;
}

/// By the best routing of uniform traffic so far. Each of the two legs is no more than such traffic.
Rational WorstCase::two_hop_rate(Count p) {
  const std::optional<Rational>& most = analysis_.facet<BestRouting>().flow(p).result().most;
  return most ? std::min<Rational>(1, analysis_.facet<Throughput>().rate_at(*most, p) / 2) : 0;
}

Rational WorstCase::guarantee_ceiling(Count p) {
  if (analysis_.topology().hosts() < 2) return 1;
  const Rational uniform = analysis_.facet<BestRouting>().uncapped_ceiling(p);
  const bool by_endpoints = analysis_.weighs_hosts(p);
  const Rational by_cuts = rate_at(analysis_.facet<NaturalCuts>().known(by_endpoints).hostile, p);
  const bool may_be_tree = analysis_.topology().hosts() < analysis_.topology().nodes();
  return std::min(by_cuts, may_be_tree ? uniform : uniform / 2);
}

bool WorstCase::sketch_guarantee(Count p) {
  if (analysis_.topology().hosts() < 2) return false;
  BestRouting& routing = analysis_.facet<BestRouting>();
  const Rational hope = std::min<Rational>(1, routing.uncapped_ceiling(p) / 2);
  return std::max(tree_rate(p), two_hop_rate(p)) < hope && routing.flow(p).advance();
}

Value WorstCase::guaranteed(Count p) {
  if (analysis_.topology().hosts() < 2) return {};
  while (sketch_guarantee(p)) {
  }
  BestRouting& routing = analysis_.facet<BestRouting>();
  count_cuts(p);
  // The last digits of a load may pass the ceiling.
  Value value{std::min(std::max(tree_rate(p), two_hop_rate(p)), guarantee_ceiling(p))};
  const auto hubs_leave_gap = [&] {
    return weighting(p).hubs_are_cut_short && *value.number * Rational(101, 100) < guarantee_ceiling(p);
  };
  // The gap must not depend on whether other metrics have needed the flow.
  if (hubs_leave_gap()) routing.flow(p).finish();
  value.is_cut_short =
      hubs_leave_gap() || (routing.flow(p).result().is_cut_short &&
                           *value.number < std::min<Rational>(1, routing.uncapped_ceiling(p) / 2));
  if (value.is_cut_short)
    value.proved = std::make_shared<const Bounds>(Bounds{value.number, guarantee_ceiling(p)});
  return value;
}

Value WorstCase::hardest_proof(Count p) {
  if (analysis_.topology().hosts() < 2 || !formulas_settle_it(p)) return guaranteed(p);
  const FlowFormulas& formulas = analysis_.facet<NaturalCuts>().formulas();
  const Rational by_two_hops =
      formulas.uniform ? analysis_.facet<Throughput>().rate_at(*formulas.uniform, p) / 2 : 0;
  return {std::min<Rational>(1, std::max(by_two_hops, tree_formula(p)))};
}

/// A flow that comes from a cache has not counted them.
void WorstCase::count_cuts(Count p) { analysis_.facet<NaturalCuts>().all(analysis_.weighs_hosts(p)); }

/// Whether the family's own hard traffic comes within 1% of the most congestion that its routings allow.
bool WorstCase::formulas_settle_it(Count p) {
  if (analysis_.weighs_hosts(p)) return false;
  const NaturalCuts& cuts = analysis_.facet<NaturalCuts>();
  const Rational near = cuts.by_formula().hostile * Rational(101, 100);
  const FlowFormulas& formulas = cuts.formulas();
  return (formulas.any_traffic && *formulas.any_traffic <= near) ||
         (formulas.uniform && *formulas.uniform * Rational(2, analysis_.topology().hosts()) <= near);
}

HostileProblem WorstCase::hostile_problem(Count p) {
  const Graph& graph = analysis_.graph();
  HostileProblem problem{uniform_problem(analysis_, analysis_.weighs_hosts(p))};
  const std::vector<Count>& weights = problem.network.demand.weights;
  analysis_.require_spare(Count{graph.hosts()} * 256 * (1 + std::ssize(analysis_.topology().coordinates(0))),
                          "listing hard traffic");
  problem.shifts = natural_shifts(analysis_.topology(), weights);
  for (Cut& cut : analysis_.topology().natural_cuts())
    problem.hints.push_back(
        {"a matching across a natural cut", [&graph, cut] { return lengths_across(graph, cut); }});
  problem.hints.push_back({"a matching across the best bisection", [this, &graph, p] {
                             const Sides& sides = analysis_.facet<Cuts>().of_endpoints(p).best_sides();
                             return sides.empty()
                                        ? std::vector<Count>()
                                        : lengths_across(graph, [&](Node node) { return sides[node]; });
                           }});
  problem.hints.push_back({"a matching across what holds up uniform traffic",
                           [this, p] { return analysis_.facet<BestRouting>().flow(p).lengths(); }});
  problem.most_congestion = [this, p, total = std::accumulate(weights.begin(), weights.end(), Wide{0})] {
    const std::optional<Rational>& uniform = analysis_.facet<BestRouting>().flow(p).finish().most;
    const std::optional<Rational>& tree = tree_congestion(p);
    return std::min(uniform ? (*uniform * Rational(2, total)).to_double() : HUGE_VAL,
                    tree ? tree->to_double() : HUGE_VAL);
  };
  return problem;
}

FlowResult WorstCase::search(Count p, Count steps) {
  if (steps == 0 || !analysis_.paths()) return {.is_final = !analysis_.paths()};
  Weighting& own = weighting(p);
  if (!own.search) {
    own.search = std::make_unique<HardestTraffic>(hostile_problem(p), flow_limits(analysis_));
    own.steps = 0;
    own.is_over = false;
  }
  for (; own.steps < steps && !own.is_over; ++own.steps) own.is_over = !own.search->step();
  return {.least = own.search->least_congestion(),
          .is_final = own.is_over,
          .is_cut_short = own.search->is_cut_short()};
}

bool WorstCase::is_known() {
  return analysis_.topology().hosts() < 2 ||
         (analysis_.topology().attached().empty() &&
          (formulas_settle_it(1) || weighting(1).stages->result().is_final));
}

Rational WorstCase::hardest_ceiling(Count p) {
  if (analysis_.topology().hosts() < 2) return 1;
  const NaturalCuts& natural = analysis_.facet<NaturalCuts>();
  if (formulas_settle_it(p)) return rate_at(natural.by_formula().hostile, p);
  // Uniform traffic is a mean of permutations, so one of them is no easier.
  Cuts& cuts = analysis_.facet<Cuts>();
  const Rational& by_cuts = natural.known(analysis_.weighs_hosts(p)).hostile;
  const Rational by_hops = analysis_.weighs_hosts(p) ? 0 : hop_congestion(analysis_);
  return std::min({rate_at(std::max({by_cuts, by_hops, weighting(p).stages->result().least}), p),
                   analysis_.facet<BestRouting>().uncapped_ceiling(p),
                   *cuts.of_endpoints(p).bounds().most / cuts.smaller_side(p)});
}

bool WorstCase::sketch_hardest(Count p) {
  if (analysis_.topology().hosts() < 2 || formulas_settle_it(p)) return false;
  if (analysis_.facet<BestRouting>().flow(p).result().least == 0 &&
      analysis_.facet<BestRouting>().flow(p).advance())
    return true;
  count_cuts(p);
  // Where the guarantee may reach the ceiling, it is much the quicker to find.
  const Rational ceiling = hardest_ceiling(p);
  if (guarantee_ceiling(p) >= ceiling && *guaranteed(p).number >= hardest_ceiling(p)) return false;
  return weighting(p).stages->advance();
}

Value WorstCase::hardest(Count p) {
  if (analysis_.topology().hosts() < 2) return {};
  while (sketch_hardest(p)) {
  }
  const FlowResult& result = weighting(p).stages->result();
  const bool has_searched = !formulas_settle_it(p) && result.is_final && analysis_.paths();
  if (has_searched) {
    // The ceiling must not depend on whether other metrics have needed these.
    analysis_.facet<Cuts>().of_endpoints(p).best();
    analysis_.facet<BestRouting>().flow(p).finish();
  }
  const Rational number = hardest_ceiling(p);
  if (*hardest_proof(p).number >= number) return {number};
  Value value = Value::estimate(number, {.most = number});
  value.is_cut_short = has_searched && result.is_cut_short;
  return value;
}

WorstCase::Traffic WorstCase::hardest_traffic(Count p) {
  const std::string name = analysis_.design(p).name();
  if (analysis_.topology().hosts() < 2 || !analysis_.paths())
    throw InputError(
        fmt::format("{} has no hardest traffic, as it needs two hosts that can all reach each other", name));
  if (analysis_.endpoints(p) > kMaxRanks)
    throw InputError(
        fmt::format("{} has more endpoints than a traffic file's limit of {}; choose a smaller network", name,
                    with_commas(kMaxRanks)));
  search(p, kUnbounded);
  const NamedPermutation& found = weighting(p).search->permutation();
  if (found.flows.empty())
    throw InputError(fmt::format(
        "no permutation of {} was tried within the limit on work; raise it with --flow effort=N", name));
  const bool by_endpoints = analysis_.weighs_hosts(p);
  return {found.name, endpoint_targets(found.flows, uniform_problem(analysis_, by_endpoints).demand.weights,
                                       by_endpoints ? 1 : p)};
}

}  // namespace topofront
