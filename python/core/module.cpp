// topofront._core, which binds api/. Its types are in topofront/_core.pyi.
#include "python/core/binding.hpp"

namespace topofront::python {
namespace {

void raise_as(const char* type, const std::exception& error) {
  PyErr_SetObject(py::module_::import("topofront._errors").attr(type).ptr(), text_of(error.what()).ptr());
}

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's type
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    raise_as("InputError", error);
  } catch (const RunError& error) {
    raise_as("RunError", error);
  }
}

void bind_jobs(py::module_& module) {
  py::class_<Options>(module, "Options")
      .def(py::init<Options::Values, api::SettingList, std::optional<api::Query>>());
  py::class_<Job>(module, "Job")
      .def(py::init<>())
      .def(py::init<const Job&, const Options&>())
      .def("set_cancelled", &Job::set_cancelled)
      .def("collect", &Job::collect);
}

}  // namespace
}  // namespace topofront::python

PYBIND11_MODULE(_core, module) {
  using namespace topofront::python;
  py::register_local_exception_translator(translate);
  module.attr("version") = topofront::api::version();
  for (const auto bind :
       {bind_jobs, bind_designs, bind_reports, bind_metrics, bind_searches, bind_inventing, bind_mapping})
    bind(module);
}
