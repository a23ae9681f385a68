// Designs: from names and links, and to links and other tools' files.
#include <algorithm>
#include <span>

#include "engine/base/text.hpp"
#include "python/core/binding.hpp"

namespace topofront::python {
namespace {

api::Design named_design(const Job& job, const Options& options, const std::string& name) {
  return without_gil([&] { return job.design(options, name); });
}

/// `ends` has the two of each link in turn.
api::Design wired_design(const Options& options, const py::buffer& ends) {
  const py::buffer_info held = ends.request();
  if (held.ndim != 1 || held.itemsize != sizeof(Count) || held.strides[0] != held.itemsize)
    throw py::type_error("the ends must be a flat array of 64-bit integers");
  return without_gil([&] {
    api::Wiring wiring{.hosts = options.count("hosts", 0),
                       .name = options.text("name").value_or(""),
                       .names = options.all("labels")};
    const std::span<const Count> all(static_cast<const Count*>(held.ptr), held.size);
    for (size_t i = 0; i + 1 < all.size(); i += 2) wiring.links.emplace_back(all[i], all[i + 1]);
    wiring.nodes = options.count("nodes", 0)
                       .value_or(all.empty() ? 0 : add_capped(std::max<Count>(std::ranges::max(all), 0), 1));
    for (const std::string& count : options.all("endpoints"))
      wiring.endpoints.push_back(parse_count(count, "endpoints", 0, kMaxNodes));
    return api::Design(wiring, options.count("--p", 1));
  });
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
  const std::string text = without_gil([&] {
    const std::optional<std::string> path = options.text("--output");
    const api::ExportFormat format = api::export_format(options.text("--to"), path.value_or(""));
    const api::Design design = job.design(options, given);
    api::ExportOptions chosen{.model = job.model(options),
                              .table_options = options.write_options(),
                              .since = options.count("--since", 0).value_or(0)};
    chosen.servers = job.servers(options, design, chosen.model);
    if (format.is_table && path) chosen.table_format = api::required_format_of(*path);
    return job.write(options, [&](std::ostream& out) {
      notes = api::export_design(job.context(), design, format.name, out, chosen);
    });
  });
  return py::dict("text"_a = text_of(text), "notes"_a = notes);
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
      .def("node_names", &api::Design::node_names)
      .def("notes", &api::Design::notes);
  module.def("named_design", named_design);
  module.def("wired_design", wired_design);
  module.def("wiring_of", wiring_of);
  module.def("export_design", export_design);
}

}  // namespace topofront::python
