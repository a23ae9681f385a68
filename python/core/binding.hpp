// What the parts of the extension share. A call's result is a dict of the fields of its class in topofront/.
#pragma once

#include <fmt/format.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "api/api.hpp"
#include "python/core/job.hpp"

namespace topofront::python {

namespace py = pybind11;
using py::literals::operator""_a;

/// For text that may hold a file's name, and so be no UTF-8.
py::str text_of(const std::string& bytes);
/// An int or a Fraction.
py::object number_of(const Rational& number);
py::object fields_of(const api::Note& note);
py::object fields_of(const api::Value& value);

/// The work must not touch Python's objects. No destructor takes the lock again, as a thread that asks for it
/// while the interpreter ends is unwound, which within a destructor aborts the process.
template <typename Work>
auto without_gil(const Work& work) {
  std::optional<decltype(work())> result;
  std::exception_ptr failure;
  PyThreadState* thread = PyEval_SaveThread();
  try {
    result.emplace(work());
  } catch (...) {
    failure = std::current_exception();
  }
  PyEval_RestoreThread(thread);
  if (failure) std::rethrow_exception(failure);
  return *std::move(result);
}

void bind_designs(py::module_& module);
void bind_reports(py::module_& module);
void bind_metrics(py::module_& module);
void bind_searches(py::module_& module);
void bind_inventing(py::module_& module);
void bind_mapping(py::module_& module);

/// For a type that only goes to Python, by `convert`.
template <typename Type, py::object (*convert)(const Type&)>
struct Outward {
  static constexpr auto name = py::detail::const_name("object");
  static py::handle cast(const Type& value, py::return_value_policy /*policy*/, py::handle /*parent*/) {
    return convert(value).release();
  }
};

}  // namespace topofront::python

namespace pybind11::detail {

template <>
struct type_caster<topofront::Rational>
    : topofront::python::Outward<topofront::Rational, topofront::python::number_of> {};
template <>
struct type_caster<topofront::api::Note>
    : topofront::python::Outward<topofront::api::Note, topofront::python::fields_of> {};
template <>
struct type_caster<topofront::api::Value>
    : topofront::python::Outward<topofront::api::Value, topofront::python::fields_of> {};

}  // namespace pybind11::detail
