#include "python/core/binding.hpp"

#include <array>

namespace topofront::python {
namespace {

py::object integer_of(const std::string& digits) {
  constexpr size_t kShort = 600;  // int() refuses long text, from a length that a user can lower to 640
  const py::str text(digits);
  return digits.size() < kShort ? py::int_(text)
                                : py::int_(py::module_::import("decimal").attr("Decimal")(text));
}

}  // namespace

py::str text_of(const std::string& bytes) {
  PyObject* text = PyUnicode_DecodeFSDefaultAndSize(bytes.data(), std::ssize(bytes));
  if (text == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(text);
}

py::object number_of(const Rational& number) {
  const std::string fraction = number.fraction();
  const size_t bar = fraction.find('/');
  py::object over = integer_of(fraction.substr(0, bar));
  if (number.is_integer()) return over;
  return py::module_::import("fractions").attr("Fraction")(over, integer_of(fraction.substr(bar + 1)));
}

py::object fields_of(const api::Note& note) {
  constexpr std::array kLevels = {"status", "note", "warning", "alert"};
  constexpr std::array kTopics = {"input", "run", "prices", "answer"};
  return py::dict("level"_a = kLevels[static_cast<size_t>(note.level)],
                  "topic"_a = kTopics[static_cast<size_t>(note.topic)], "text"_a = text_of(note.text),
                  "scenario"_a = note.scenario, "line"_a = text_of(note.str()));
}

py::object fields_of(const api::Value& value) {
  return py::dict("number"_a = value.number, "estimated"_a = value.estimated, "least"_a = value.least,
                  "most"_a = value.most, "shift"_a = value.shift, "text"_a = value.str());
}

}  // namespace topofront::python
