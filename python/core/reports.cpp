// Reports: their forms, the saved ones, and the lists of what exists.
#include "engine/base/option_values.hpp"
#include "python/core/binding.hpp"

namespace topofront::python {
namespace {

py::bytes report_text(const api::Report& report, const Job& job, const Options& options) {
  using api::Format;
  constexpr std::array kFormats = {Format::csv,      Format::json, Format::text,
                                   Format::markdown, Format::html, Format::svg};
  const Format format = kFormats[choice_option(options.text("--format").value_or("csv"), "--format",
                                               {"csv", "json", "table", "markdown", "html", "svg"})];
  return without_gil([&] {
    return job.write(options, [&](std::ostream& out) { report.write(out, format, options.write_options()); });
  });
}

void save_report(const api::Report& report, const Job& job, const Options& options) {
  without_gil([&] {
    const std::string path = options.text("--output").value_or("");
    job.check_output(path);
    report.save(path, options.write_options());
    return true;
  });
}

api::Report read_report(const Job& job, const std::string& path) {
  job.note_inputs({path});
  return without_gil([&] { return api::read_report(job.context(), path); });
}

py::dict diff(const Job& job, const Options& options, const std::string& old_path,
              const std::string& new_path) {
  job.note_inputs({old_path, new_path});
  std::optional<api::Number> tolerance;
  if (const auto given = options.text("--tolerance")) tolerance = exact_share(*given, "--tolerance");
  const api::Difference found =
      without_gil([&] { return api::diff(job.context(), old_path, new_path, tolerance); });
  return py::dict("report"_a = found.changes, "notes"_a = found.notes, "entered"_a = found.entered,
                  "left"_a = found.left, "moved"_a = found.moved);
}

}  // namespace

void bind_reports(py::module_& module) {
  py::class_<api::Report>(module, "Report")
      .def("columns", &api::Report::columns)
      .def("size", &api::Report::size)
      .def("preview", &api::Report::preview)
      .def("text", report_text)
      .def("save", save_report);
  module.def("read_report", read_report);
  module.def("diff", diff);
  module.def("metric_report", api::metric_report);
  module.def("family_report", [](const Job& job) { return api::family_report(job.context()); });
}

}  // namespace topofront::python
