// Designs: from names and links, and to links and other tools' files.
#include "engine/base/text.hpp"
#include "python/core/binding.hpp"

namespace topofront::python {
namespace {

api::Design named_design(const Job& job, const Options& options, const std::string& name) {
  return without_gil([&] { return options.design(job.context(), name); });
}

api::Design wired_design(const Options& options, std::vector<std::pair<Count, Count>> links) {
  api::Wiring wiring{.nodes = options.count("nodes", 0).value_or(0),
                     .links = std::move(links),
                     .hosts = options.count("hosts", 0),
                     .name = options.text("name").value_or("")};
  for (const std::string& count : options.all("endpoints"))
    wiring.endpoints.push_back(parse_count(count, "endpoints", 0, kMaxNodes));
  return without_gil([&] { return api::Design(wiring, options.count("--p", 1)); });
}

py::dict parameters_of(const api::Design& design) {
  py::dict parameters;
  for (const auto& [name, value] : design.parameters())
    parameters[py::str(name)] =
        value.is_integer() ? py::object(py::int_(value.integer())) : text_of(value.str());
  return parameters;
}

py::dict wiring_of(const Job& job, const api::Design& design) {
  const api::Wiring wiring = without_gil([&] { return api::wiring_of(job.context(), design); });
  static_assert(sizeof(wiring.links[0]) == 2 * sizeof(Count));
  return py::dict("nodes"_a = wiring.nodes, "endpoints"_a = wiring.endpoints,
                  "links"_a = py::bytearray(reinterpret_cast<const char*>(wiring.links.data()),
                                            wiring.links.size() * sizeof(wiring.links[0])));
}

py::dict export_design(const Job& job, const Options& options, const DesignArgument& given) {
  api::Notes notes;
  const std::optional<std::string> text = without_gil([&] {
    const std::optional<std::string> path = options.text("--output");
    const api::ExportFormat format = api::export_format(options.text("--to"), path.value_or(""));
    const api::Design design = options.design(job.context(), given);
    api::ExportOptions chosen{.model = options.model(job.context()),
                              .table_options = options.write_options(),
                              .since = options.count("--since", 0).value_or(0)};
    chosen.servers = options.servers(design, chosen.model);
    if (format.is_table && path) chosen.table_format = api::required_format_of(*path);
    return write_to(path, [&](std::ostream& out) {
      notes = api::export_design(job.context(), design, format.name, out, chosen);
    });
  });
  return py::dict("text"_a = text ? py::object(text_of(*text)) : py::none(), "notes"_a = notes);
}

}  // namespace

void bind_designs(py::module_& module) {
  py::class_<api::Design>(module, "Design")
      .def("name", [](const api::Design& design) { return text_of(design.name()); })
      .def("family", &api::Design::family)
      .def("parameters", parameters_of)
      .def("p", &api::Design::p)
      .def("planes", &api::Design::planes)
      .def("rails", &api::Design::rails)
      .def("notes", &api::Design::notes);
  module.def("named_design", named_design);
  module.def("wired_design", wired_design);
  module.def("wiring_of", wiring_of);
  module.def("export_design", export_design);
}

}  // namespace topofront::python
