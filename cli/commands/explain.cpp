// topofront explain: why a design is on the front, or is not.
#include <fmt/format.h>

#include "api/explain.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

ExitCode run_explain(const Given& given, Session& session) {
  const std::vector<api::Query> queries = session.queries();
  const api::Design design = session.designs()[0];
  session.outputs.check({});
  std::string prose;
  std::vector<std::vector<std::string>> rows;
  for (const api::Query& query : queries) {
    const api::Explanation found = api::explain(session.context, query, design);
    prose += fmt::format("{}{}\n{}\n", design.name(),
                         query.name().empty() ? "" : fmt::format(" in scenario {}", quote(query.name())),
                         found.text);
    std::vector<std::string> broken;
    for (const api::Explanation::Breach& breach : found.broken) broken.push_back(breach.metric);
    rows.push_back(
        {query.name(), design.name(), api::name_of(found.standing), join(broken, " "),
         found.dominator ? found.dominator->design().name() : "",
         replace_all(replace_all(replace_all(found.text, ":\n  ", ": "), "\n  ", "; "), "\n", ". ")});
  }
  if (given.has("--format") && session.outputs.format_of("") != api::Format::text) {
    session.outputs.write(
        api::Report({"scenario", "design", "standing", "breaks", "dominated_by", "reason"}, rows));
  } else {
    session.outputs.print(prose);
  }
  return kDone;
}

}  // namespace

Command explain_command() {
  return {"explain", "Say why a design is on the front or not", "examples/radix64.toml slimfly:q=29",
          joined({{{"FILE", "", "A TOML constraint file, or a table of scenarios; - for standard input"},
                   {"DESIGN", "", "The design to place"},
                   cache_option()},
                  setting_options(),
                  {p_option()},
                  reading_options()}),
          run_explain};
}

}  // namespace topofront
