#include "search/breach.hpp"

#include <algorithm>

#include "engine/analysis/bills.hpp"

namespace topofront {

Constraint Breach::broken_end() const {
  Constraint end = constraint.value();
  if (value.number && end.min && end.max) (value.number < end.min ? end.max : end.min).reset();
  return end;
}

std::string_view Breach::size_text() const {
  if (size == Size::installed) return "";
  return size == Size::whole ? " with every endpoint installed" : " at first_populate";
}

void find_breaches(const Scenario& scenario, const Cluster& cluster,
                   const std::vector<const Metric*>& columns, bool gives_up, JudgedRow& judged) {
  std::vector<Breach>& broken = judged.broken;
  judged.row.values.resize(columns.size());
  for (size_t stage = 0; stage < kStages; ++stage) {
    const bool has_failed = gives_up && std::ranges::any_of(broken, [&](const Breach& breach) {
                              return !breach.constraint || !breach.constraint->is_left_open(breach.value);
                            });
    const auto value_of = [&](const Metric* metric, Size size) -> std::optional<Value> {
      const Cluster tested = sized(cluster, size);
      if (metric->stage != static_cast<Stage>(stage) || (has_failed && !metric->is_immediate(tested)))
        return {};
      if (size != Size::installed) return metric->evaluate(tested);
      return judged.row.values[column_of(columns, metric)] = metric->evaluate(tested);
    };
    const Metric* cost = &buildable_test();
    if (const auto value = scenario.must_be_buildable ? value_of(cost, Size::installed) : std::nullopt;
        value && !value->number)
      broken.push_back({cost, {}, bill_of(cluster).obstacle});
    for (const auto& [constraint, index, size] : scenario.checks()) {
      const bool is_told =
          !broken.empty() && broken.back().metric == constraint.metric && broken.back().constraint;
      if (const auto value = value_of(constraint.metric, size);
          value && !constraint.holds(*value) && !is_told)
        broken.push_back({constraint.metric, constraint, "", *value,
                          sized(cluster, size).key() == cluster.key() ? Size::installed : size});
    }
  }
}

}  // namespace topofront
