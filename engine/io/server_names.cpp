#include "engine/io/server_names.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/io/lines.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {

std::vector<std::string> parse_server_names(const TextFile& file, Count endpoints) {
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyz0123456789.-_:";
  std::vector<std::string> names;
  Lines lines(file.text);
  while (lines.next_content("#")) {
    const std::string_view name = trim(lines.line().substr(0, lines.line().find('#')));
    if (lowercase(name).find_first_not_of(kAllowed) != std::string::npos) {
      throw InputError(
          {file.name, lines.number()},
          fmt::format(
              "{} is not a server's host name; give one plain name per line, once for each of its endpoints",
              quote(name)));
    }
    if (!name.empty()) names.emplace_back(name);
  }
  if (std::ssize(names) != endpoints) {
    throw InputError({file.name, lines.number()},
                     fmt::format("there are {} for {}; give one per endpoint, node by node",
                                 counted(std::ssize(names), "name"), counted(endpoints, "endpoint")));
  }
  return names;
}

}  // namespace topofront
