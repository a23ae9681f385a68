// Placements of an application's ranks.
#include "python/core/binding.hpp"

namespace topofront::python {
namespace {

/// A whole weight keeps all its 64 bits.
using GivenMessage = std::tuple<Count, Count, std::variant<std::uint64_t, double>>;
using Traffic = std::variant<std::string, std::vector<GivenMessage>>;

api::Mapping map(const Job& job, const Options& options, const Traffic& traffic, const DesignArgument& given,
                 const std::vector<std::pair<Count, Count>>& seats) {
  api::Mapping mapping = without_gil([&] {
    const api::Design design = job.design(options, given);
    api::MapOptions chosen{.model = job.model(options), .placement_file = options.text("--score")};
    chosen.servers = job.servers(options, design, chosen.model);
    for (const auto& [node, slot] : seats) chosen.seats.push_back({node, slot});
    if (const auto* source = std::get_if<std::string>(&traffic))
      return api::map(job.context(), *source, design, chosen);
    std::vector<api::Message> messages;
    for (const auto& [from, to, weight] : std::get<1>(traffic))
      messages.push_back(
          {from, to, std::visit([](auto number) { return static_cast<long double>(number); }, weight)});
    return api::map(job.context(), messages, design, chosen);
  });
  job.note_inputs(mapping.files);
  job.note_inputs(options.all("--score"));
  return mapping;
}

py::dict scores_of(const api::Scores& scores) {
  return py::dict("dilation"_a = scores.dilation, "mean_dilation"_a = scores.mean_dilation,
                  "max_dilation"_a = scores.max_dilation, "congestion"_a = scores.congestion,
                  "congestion_lower"_a = scores.congestion_lower);
}

py::dict mapping_fields(const api::Mapping& mapping) {
  py::list seats;
  for (const auto& [node, slot] : mapping.seats) seats.append(py::make_tuple(node, slot));
  return py::dict("report"_a = mapping.score_report(), "notes"_a = mapping.notes, "seats"_a = seats,
                  "scores"_a = scores_of(mapping.scores), "natural"_a = scores_of(mapping.natural));
}

py::dict write_launcher(const api::Mapping& mapping, const Job& job, const Options& options) {
  const api::Launcher launcher = api::launcher_named(options.text("--to").value_or(""));
  const std::string text = without_gil(
      [&] { return job.write(options, [&](std::ostream& out) { mapping.write_launcher(out, launcher); }); });
  return py::dict("text"_a = text, "notes"_a = mapping.launcher_notes(launcher));
}

}  // namespace

void bind_mapping(py::module_& module) {
  py::class_<api::Mapping>(module, "Mapping")
      .def("fields", mapping_fields)
      .def("placement_report", &api::Mapping::placement_report)
      .def("link_report",
           [](const api::Mapping& mapping) { return without_gil([&] { return mapping.link_report(); }); })
      .def("write_launcher", write_launcher);
  module.def("map", map);
}

}  // namespace topofront::python
