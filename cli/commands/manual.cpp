// topofront manual: the man page and the shell completion, from the same table as --help.
#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

std::string roff(std::string_view text) {
  return fmt::format("\\&{}", replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"));
}

std::string roff_options(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options)
    text += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(replace_all(option.names, ",", ", ")),
                        roff(option.value_name), roff(replace_all(option.help, "\n  ", "; ")));
  return text;
}

std::string man_page(const std::vector<Command>& commands) {
  std::string text = fmt::format(
      ".TH TOPOFRONT 1 \"\" \"topofront {}\"\n.SH NAME\ntopofront \\- find the cluster networks worth "
      "building\n.SH SYNOPSIS\n"
      "\\fBtopofront\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR]\n.SH DESCRIPTION\nSearches every topology family "
      "under the constraints of a file, and writes the Pareto front.\n"
      "Start with \\fBtopofront init\\fR.\n.SH COMMON OPTIONS\n{}.SH COMMANDS\n",
      api::version(), roff_options(common_options()));
  for (const Command& command : commands) {
    text += fmt::format(".SS {}\n{}.\nFor example:\n.IP\ntopofront {} {}\n{}", command.name,
                        roff(command.summary), command.name, roff(command.example),
                        roff_options(command.options));
  }
  return text += fmt::format(
             ".SH EXIT STATUS\n{}\n.SH SEE ALSO\nThe manual and the examples, in share/doc/topofront under "
             "the installation's prefix.\n",
             roff(kExitCodesHelp));
}

std::string bash_completion(std::vector<Command> commands) {
  std::string cases;
  std::vector<std::string> names;
  for (Command& command : commands) {
    names.push_back(command.name);
    for (const Option& option : common_options()) command.options.push_back(option);
    cases += fmt::format("    {}) words='--help", command.name);
    for (const Option& option : command.options)
      cases += option.names.starts_with('-') ? fmt::format(" {}", replace_all(option.names, ",", " ")) : "";
    cases += "' ;;\n";
  }
  return fmt::format(R"sh(_topofront() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}} in
{}  esac
  if ((COMP_CWORD == 1)); then words='{} --help --version'; elif [[ $word != -* ]]; then words=; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _topofront topofront
)sh",
                     cases, join(names, " "));
}

}  // namespace

Command manual_command(std::vector<Command> others) {
  Command manual{"manual",
                 "Print the man page, or the bash completion",
                 "man | man -l -",
                 {{"FORM", "", "man or bash"}}};
  others.push_back(manual);
  manual.run = [commands = std::move(others)](const Given& given, Session& session) {
    session.outputs.print(given.choice("FORM", {"man", "bash"}) == "man" ? man_page(commands)
                                                                         : bash_completion(commands));
    return kDone;
  };
  return manual;
}

}  // namespace topofront
