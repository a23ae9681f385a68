#include "api/explain.hpp"

#include <array>

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "reports/prose/explanation.hpp"
#include "reports/prose/notes.hpp"
#include "search/invention/inventions.hpp"

namespace topofront::api {
namespace {

Explanation::Standing standing_of(topofront::Explanation::Standing standing) {
  using Found = topofront::Explanation::Standing;
  switch (standing) {
    case Found::infeasible: return Explanation::Standing::infeasible;
    case Found::dominated: return Explanation::Standing::dominated;
    case Found::on_front: return Explanation::Standing::on_front;
    case Found::not_searched: break;
  }
  return Explanation::Standing::not_searched;
}

}  // namespace

std::string name_of(Explanation::Standing standing) {
  return std::array{"infeasible", "dominated", "on_front", "not_searched"}[static_cast<size_t>(standing)];
}

Explanation explain(const Context& context, const Query& query, const Design& design) {
  Scenario scenario = detail::scenario_in(context, query.state());
  topofront::Design chosen = detail::design_in(context, design.state());
  detail::Call call(context.state());
  call.carry(query.notes());
  call.carry(design.notes());
  const Settings settings = call.cached_settings();
  // A file's design from another context is the search's own, if the file has not changed since.
  if (design.file() && std::ranges::count(scenario.files, *design.file()) > 0) {
    const Shape own{&context.family(design.family()), chosen.shape.arguments};
    if (wiring_key(own, settings) == wiring_key(chosen.shape, settings)) chosen.shape = own;
  }
  call.run([&] { return add_inventions(scenario, context.state()->registry, settings, call.watched({})); });
  const auto found = detail::share(
      call.run([&] { return topofront::explain(scenario, chosen, settings, call.watched({})); }));
  call.check_cancelled();
  for (std::string& remark : cut_short_notes({found->row}, found->columns))
    call.tell({Note::Level::note, Note::Topic::run, std::move(remark)});

  const auto row_of = [&](const topofront::Row& row) {
    return Row(detail::RowState{context.state(), found, found->columns, row});
  };
  Explanation result{.standing = standing_of(found->standing),
                     .row = row_of(found->row),
                     .text = explanation_text(scenario, *found),
                     .notes = call.take_notes()};
  for (const auto& [metric, constraint, obstacle, value, size] : found->broken) {
    result.broken.push_back({std::string(metric->name), constraint ? constraint->str() : kBuildableText});
    if (!constraint) result.obstacle = obstacle;
  }
  if (found->dominator) result.dominator = row_of(*found->dominator);
  return result;
}

}  // namespace topofront::api
