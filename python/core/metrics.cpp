// What is found of named designs: metrics, bills, histograms and faults.
#include "engine/base/option_values.hpp"
#include "engine/base/text.hpp"
#include "python/core/binding.hpp"

namespace topofront::python {
namespace {

using Designs = std::vector<DesignArgument>;

bool uses_structure(const Options& options) {
  return choice_option(options.text("--method").value_or("auto"), "--method", {"auto", "bfs"}) == 0;
}

py::dict evaluate(const Job& job, const Options& options, const Designs& designs) {
  const api::Evaluation found = without_gil([&] {
    return api::evaluate(job.context(), job.designs(options, designs),
                         {options.all("--metrics"), job.model(options), uses_structure(options),
                          options.has("--worst-traffic")});
  });
  return py::dict("report"_a = found.report, "notes"_a = found.notes, "rows"_a = found.rows,
                  "worst_traffic"_a = found.worst_traffic);
}

py::dict bill(const Job& job, const Options& options, const DesignArgument& design) {
  const api::Bill found = without_gil([&] {
    return api::bill(job.context(), job.design(options, design), job.model(options),
                     options.count("--since", 0).value_or(0));
  });
  py::list lines;
  for (const api::Bill::Line& line : found.lines) {
    lines.append(py::dict("part"_a = line.part, "kind"_a = line.kind, "count"_a = line.count,
                          "metres"_a = line.metres, "cost"_a = line.cost, "watts"_a = line.watts));
  }
  // A total that lacks parts must not reach a spreadsheet.
  return py::dict("report"_a = found.cost ? found.report : found.report.preview(0), "notes"_a = found.notes,
                  "lines"_a = lines, "cost"_a = found.cost, "watts"_a = found.watts,
                  "metres"_a = found.metres, "racks"_a = found.racks, "obstacle"_a = found.obstacle);
}

py::dict distance_counts(const Job& job, const Options& options, const Designs& designs) {
  const api::Histograms found = without_gil(
      [&] { return api::histograms(job.context(), job.designs(options, designs), uses_structure(options)); });
  py::list pairs;
  for (const Histogram& histogram : found.of_design) {
    py::dict counts;
    for (size_t hops = 0; hops < histogram.size(); ++hops) counts[py::int_(hops)] = Rational(histogram[hops]);
    pairs.append(counts);
  }
  return py::dict("report"_a = found.report, "notes"_a = found.notes, "pairs"_a = pairs,
                  "estimated"_a = std::vector<bool>(designs.size()));
}

py::dict path_counts(const Job& job, const Options& options, const Designs& designs) {
  const api::Distributions found = without_gil([&] {
    return api::distributions(job.context(), job.designs(options, designs),
                              options.text("--metric").value_or(""), uses_structure(options));
  });
  py::list pairs;
  py::list estimated;
  for (const api::Distributions::OfDesign& one : found.of_design) {
    py::dict counts;
    for (const auto& [paths, count] : one.pairs) counts[number_of(paths)] = Rational(count);
    pairs.append(counts);
    estimated.append(one.estimated);
  }
  return py::dict("report"_a = found.report, "notes"_a = found.notes, "pairs"_a = pairs,
                  "estimated"_a = estimated);
}

py::dict histogram(const Job& job, const Options& options, const Designs& designs) {
  const bool is_of_distances = same_name(options.text("--metric").value_or("distance"), "distance");
  return (is_of_distances ? distance_counts : path_counts)(job, options, designs);
}

py::dict faults(const Job& job, const Options& options, const Designs& designs) {
  const api::Faults found = without_gil([&] {
    api::FaultOptions chosen{.fails_nodes = choice_option(options.text("--fail").value_or("links"), "--fail",
                                                          {"links", "nodes"}) == 1,
                             .model = job.model(options)};
    for (const std::string& share : options.all("--shares"))
      chosen.shares.emplace_back(exact_share(share, "--shares"));
    chosen.trials = options.count("--trials", 1, api::kMaxTrials).value_or(chosen.trials);
    if (options.has("--metrics")) chosen.metrics = options.all("--metrics");
    return api::faults(job.context(), job.designs(options, designs), chosen);
  });
  return py::dict("report"_a = found.report, "notes"_a = found.notes);
}

}  // namespace

void bind_metrics(py::module_& module) {
  py::class_<api::Row>(module, "Row")
      .def("design", &api::Row::design)
      .def("on_front", &api::Row::on_front)
      .def("metrics", &api::Row::metrics)
      .def("value", &api::Row::operator[]);
  module.def("evaluate", evaluate);
  module.def("bill", bill);
  module.def("histogram", histogram);
  module.def("faults", faults);
}

}  // namespace topofront::python
