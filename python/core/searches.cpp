// Queries, their fronts, and how a design stands against them.
#include <algorithm>
#include <array>

#include "engine/base/option_values.hpp"
#include "python/core/binding.hpp"

namespace topofront::python {
namespace {

/// A metric, "min" or "max", and a number.
using Bound = std::tuple<std::string, std::string, std::string>;
using NamedRange = std::pair<std::string, std::vector<std::string>>;

api::Question question_of(const Options& options, const std::vector<Bound>& bounds,
                          const std::vector<NamedRange>& ranges, const api::Comparison& comparison) {
  api::Question question{.name = options.text("name").value_or(""),
                         .minimize = options.all("minimize"),
                         .maximize = options.all("maximize"),
                         .families = options.all("families"),
                         .metrics = options.all("metrics"),
                         .settings = options.settings(),
                         .baseline = comparison.baseline.value_or(""),
                         .tolerance = comparison.tolerance.value_or(0)};
  for (const auto& [metric, end, number] : bounds) {
    const bool is_max = choice_option(end, "key", {"min", "max"}) == 1;
    api::Question::Constraint& constraint =
        question.constraints.emplace_back(api::Question::Constraint{metric});
    (is_max ? constraint.max : constraint.min) =
        exact_number(number, fmt::format("the {} of {}", end, metric));
  }
  for (const auto& [name, values] : ranges) question.parameters.push_back({name, values});
  return question;
}

std::vector<api::Query> queries_of(const Job& job, const Options& options, const std::vector<Bound>& bounds,
                                   const std::vector<NamedRange>& ranges) {
  std::vector<api::Query> queries = without_gil([&]() -> std::vector<api::Query> {
    const api::Context& context = job.context();
    api::Comparison comparison{.baseline = options.text("--baseline")};
    if (const auto share = options.text("--tolerance"))
      comparison.tolerance = exact_share(*share, "--tolerance");
    if (const auto file = options.text("file"))
      return api::Query::read(context, *file, job.model(options), comparison);
    if (const auto text = options.text("text"))
      return {api::Query::parse(context, *text, job.model(options), comparison)};
    return {api::Query(context, question_of(options, bounds, ranges, comparison))};
  });
  if (const std::string name = options.text("name").value_or(""); !name.empty()) {
    if (queries.size() > 1) throw InputError("a table's scenarios have their own names; leave out name");
    queries[0] = queries[0].with_name(name);
  }
  for (const api::Query& query : queries) job.note_inputs(query.files());
  return queries;
}

api::SearchResult search(const Job& job, const Options& options, const std::vector<api::Query>& queries) {
  return without_gil([&] {
    return api::search(job.context(), queries,
                       {.keep_all = options.has("--all"),
                        .prune = !options.has("--no-prune"),
                        .verify = options.has("--verify"),
                        .time_limit = options.time_limit(),
                        .by_family = options.has("--by-family")});
  });
}

api::SearchResult merge(const Job& job, const std::vector<std::string>& paths) {
  job.note_inputs(paths);
  return without_gil([&] { return api::merge(job.context(), paths); });
}

py::list answers_of(const api::SearchResult& result) {
  py::list answers;
  for (const api::Answer& answer : result.answers) {
    answers.append(py::dict("name"_a = answer.name, "front"_a = answer.front(), "rows"_a = answer.rows(),
                            "baseline"_a = answer.baseline(), "is_incomplete"_a = answer.is_incomplete,
                            "hidden"_a = answer.hidden, "summary"_a = text_of(answer.summary),
                            "notes"_a = answer.notes));
  }
  return answers;
}

api::Notes diagnose(const api::SearchResult& result, bool only_empty) {
  return without_gil([&] {
    api::Notes notes;
    for (const api::Answer& answer : result.answers) {
      if (answer.front_size == 0 || !only_empty)
        std::ranges::copy(api::diagnose(answer).notes, std::back_inserter(notes));
    }
    return notes;
  });
}

py::list briefs_of(const api::SearchResult& result) {
  py::list briefs;
  for (const std::vector<api::BriefLine>& brief : without_gil([&] { return result.briefs(); })) {
    py::list lines;
    for (const auto& [heading, text] : brief) lines.append(py::make_tuple(heading, text_of(text)));
    briefs.append(lines);
  }
  return briefs;
}

template <api::Report (api::SearchResult::*make)() const>
api::Report report_of(const api::SearchResult& result) {
  return without_gil([&] { return (result.*make)(); });
}

py::dict explain(const Job& job, const Options& options, const api::Query& query,
                 const DesignArgument& design) {
  const api::Explanation found =
      without_gil([&] { return api::explain(job.context(), query, job.design(options, design)); });
  py::list broken;
  for (const auto& [metric, rule] : found.broken) broken.append(py::make_tuple(metric, rule));
  return py::dict("standing"_a = api::name_of(found.standing), "row"_a = found.row, "broken"_a = broken,
                  "dominator"_a = found.dominator, "text"_a = text_of(found.text), "notes"_a = found.notes);
}

}  // namespace

void bind_searches(py::module_& module) {
  using api::SearchResult;
  py::class_<api::Query>(module, "Query").def("name", &api::Query::name);
  py::class_<SearchResult>(module, "SearchResult")
      .def("answers", answers_of)
      .def_readonly("notes", &SearchResult::notes)
      .def_readonly("has_all", &SearchResult::has_all)
      .def("diagnose", diagnose, "only_empty"_a)
      .def("briefs", briefs_of)
      .def("report", report_of<&SearchResult::report>)
      .def("full_report", report_of<&SearchResult::full_report>)
      .def("family_report", report_of<&SearchResult::family_report>)
      .def("price_report", report_of<&SearchResult::price_report>);
  module.def("queries_of", queries_of);
  module.def("search", search);
  module.def("merge", merge);
  module.def("explain", explain);
}

}  // namespace topofront::python
