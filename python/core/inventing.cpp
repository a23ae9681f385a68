// Wirings that are invented or improved.
#include "python/core/binding.hpp"

namespace topofront::python {
namespace {

py::dict optimize(const Job& job, const Options& options, const std::optional<DesignArgument>& start) {
  const auto [found, verdict] = without_gil([&] {
    api::OptimizeOptions chosen{.nodes = options.count("--nodes", 2),
                                .degree = options.count("--degree", 1),
                                .max_moves = options.count("--max-moves", 0),
                                .p = options.count("--p", 1),
                                .time_limit = options.time_limit()};
    if (start) chosen.start = job.design(options, *start);
    chosen.objective = options.text("--objective").value_or(chosen.objective);
    if (const auto effort = options.text("--effort")) chosen.effort = exact_number(*effort, "--effort");
    const api::EvaluateOptions weighing{options.all("--metrics"), job.model(options)};
    api::evaluate(job.context(), {}, weighing);  // a wrong metric fails before the work
    const api::Optimized result = api::optimize(job.context(), chosen);
    return std::pair(result, api::weigh(job.context(), chosen, result, weighing));
  });
  api::Notes notes = found.notes;
  notes.insert(notes.end(), verdict.evaluation.notes.begin(), verdict.evaluation.notes.end());
  return py::dict("report"_a = verdict.evaluation.report, "notes"_a = notes, "verdict"_a = verdict.notes,
                  "rows"_a = verdict.evaluation.rows, "design"_a = found.design, "changes"_a = found.changes,
                  "method"_a = found.method, "is_optimal"_a = found.is_optimal,
                  "was_stopped"_a = found.was_stopped, "removed"_a = found.removed, "added"_a = found.added);
}

}  // namespace

void bind_inventing(py::module_& module) { module.def("optimize", optimize); }

}  // namespace topofront::python
