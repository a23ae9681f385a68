// topofront explain: why a design is on the front, or is not.
#include "search/diagnosis/explain.hpp"

#include <fmt/format.h>

#include <array>

#include "cli/session.hpp"
#include "engine/base/text.hpp"
#include "reports/prose/summary.hpp"

namespace topofront {
namespace {

ExitCode run_explain(const Given& given, Session& session) {
  const std::vector<Scenario> scenarios = session.scenarios();
  const Design design = session.designs()[0];
  session.check_outputs({});
  session.open_cache();
  constexpr std::array kStandings = {"infeasible", "dominated", "on_front", "not_searched"};
  std::string prose;
  std::vector<std::vector<Cell>> rows;
  for (const Scenario& scenario : scenarios) {
    const Explanation explanation =
        explain(scenario, design, session.settings(), {.progress = session.progress()});
    const std::string text = explanation_text(scenario, explanation);
    prose +=
        fmt::format("{}{}\n{}\n", design.name(),
                    scenario.name.empty() ? "" : fmt::format(" in scenario {}", quote(scenario.name)), text);
    std::vector<std::string> broken;
    for (const Constraint& constraint : explanation.broken) broken.emplace_back(constraint.metric->name);
    rows.push_back({{scenario.name},
                    {design.name()},
                    {kStandings[static_cast<size_t>(explanation.standing)]},
                    {join(broken, " ")},
                    {explanation.dominator ? explanation.dominator->design.name() : ""},
                    {replace_all(replace_all(replace_all(text, ":\n  ", ": "), "\n  ", "; "), "\n", ". ")}});
  }
  if (given.has("--format") && session.format_of("") != "table") {
    session.write(Table::of(
        {{"scenario"}, {"design"}, {"standing"}, {"breaks"}, {"dominated_by"}, {"reason"}}, std::move(rows)));
  } else {
    session.write({{"-", [&](std::ostream& out) { out << prose; }}});
  }
  return kDone;
}

}  // namespace

Command explain_command() {
  return {"explain",
          "Say why a design is on the front or not",
          "examples/radix64.toml slimfly:q=29",
          {{"FILE", "", "A TOML constraint file, or a CSV table of scenarios"},
           {"DESIGN", "", "The design to place"},
           cache_option(),
           capacity_option(),
           catalogue_option(),
           floor_option(),
           p_option()},
          run_explain};
}

}  // namespace topofront
