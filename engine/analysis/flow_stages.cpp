#include "engine/analysis/flow_stages.hpp"

#include <fmt/format.h>

#include "engine/analysis/loads.hpp"
#include "engine/analysis/natural_cuts.hpp"

namespace topofront {

FlowProblem uniform_problem(Analysis& analysis, bool by_endpoints) {
  const Graph& graph = analysis.graph();
  FlowProblem problem{graph, {}, {std::vector<Count>(graph.hosts(), 1)}};
  for (const Rational& capacity : analysis.capacities().of_class)
    problem.capacities.push_back(capacity.to_double());
  if (by_endpoints) std::ranges::copy(analysis.topology().attached(), problem.demand.weights.begin());
  if (analysis.settings().use_structure) problem.symmetries = analysis.topology().symmetries();
  return problem;
}

Count flow_work(const Model& model) { return (model.flow_effort * kFlowWork).floor(); }

FlowLimits flow_limits(Analysis& analysis) {
  const auto lease = [&analysis](Count bytes, Count wanted) {
    if (wanted > analysis.spare_memory()) analysis.reserve_beside_graph(wanted + wanted / 4);
    analysis.require_spare(bytes, "finding the best routing");
    return analysis.spare_memory();
  };
  return {flow_work(analysis.settings().model), lease, analysis.settings().tick};
}

bool FlowStages::advance() {
  if (result_.is_final) return false;
  const Count steps = steps_.front();
  const auto inputs = [&] {
    const Settings& settings = analysis_.settings();
    return fmt::format("steps={} from={},{},{} work={} {} {} {}", steps, kDistanceMethod.version,
                       Loads::kMethod.version, NaturalCuts::kMethod.version, flow_work(settings.model),
                       settings.exact_load_work, analysis_.capacities().key(), inputs_);
  };
  const Fields found = analysis_.memo().recall(method_, inputs, [&] {
    const FlowResult result = run_(steps);
    Fields fields{
        {"least", result.least}, {"final", result.is_final ? 1 : 0}, {"short", result.is_cut_short ? 1 : 0}};
    if (result.most) fields.set("most", *result.most);
    return fields;
  });
  result_ = {found.at("least"), found.find("most"), found.at("final") == 1, found.at("short") == 1};
  steps_ = steps_.subspan(1);
  return true;
}

}  // namespace topofront
