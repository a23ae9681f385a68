// topofront families: what can be searched, with parameters and ranges.
#include <fmt/format.h>

#include <algorithm>

#include "api/listings.hpp"
#include "cli/commands/commands.hpp"
#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

ExitCode check_families(const std::vector<const Family*>& families, Session& session) {
  std::string report;
  bool all_conform = true;
  for (const auto& family : session.context.families()) {
    if (std::find(families.begin(), families.end(), family.get()) == families.end()) continue;
    const std::optional<api::FamilyCheck> checked = api::check_family(session.context, family->name());
    if (!checked) {
      report +=
          fmt::format("{}: nothing to check, as each file is checked when it is read\n", family->name());
      continue;
    }
    const api::FamilyCheck& result = *checked;
    all_conform = all_conform && result.failures.empty();
    report +=
        result.failures.empty()
            ? fmt::format("{}: ok; {} agree with plain search, and enumeration missed none of {}\n",
                          family->name(), counted(result.designs, "design"), with_commas(result.listings))
            : fmt::format("{}: FAILED\n  {}\n", family->name(), join(result.failures, "\n  "));
  }
  session.outputs.print(report);
  return all_conform ? kDone : kFailed;
}

ExitCode run_families(const Given& given, Session& session) {
  std::vector<const Family*> families;
  for (const std::string& name : given.all("NAME")) families.push_back(&session.context.family(name));
  if (families.empty()) {
    for (const auto& family : session.context.families()) families.push_back(family.get());
  }
  if (given.has("--check")) return check_families(families, session);
  if (session.outputs.format_of("") != api::Format::text) {
    session.outputs.write(api::family_report(session.context, given.all("NAME")));
    return kDone;
  }
  std::string prose;
  for (const Family* family : families) {
    const FamilyInfo& info = family->info();
    prose += fmt::format("{}{}: {}\n", prose.empty() ? "" : "\n", info.name, info.summary);
    for (const auto& [name, values, meaning] : api::parameters_of(*family))
      prose += fmt::format("  {:<12} {} ({})\n", name, meaning, values);
    prose += fmt::format("  {:<12} {}\n", "for example", info.example);
  }
  prose +=
      "\nEvery family also takes planes, the copies that each endpoint joins at that part of its rate, and "
      "rails, the\n"
      "copies that each have their own endpoints of every server.\n";
  session.outputs.print(prose);
  return kDone;
}

}  // namespace

Command families_command() {
  return {"families",
          "List the topology families and their parameters",
          "dragonfly",
          {{"NAME", "", "Only these families", Option::Takes::many, true},
           flag("--check", "Hold the families' formulas, symmetries and enumeration against plain search")},
          run_families};
}

}  // namespace topofront
