#include "api/servers.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/io/server_names.hpp"

namespace topofront::api {

ServerNames::ServerNames(const Design& design, const std::vector<std::string>& names)
    : names_(parse_server_names({"server names", join(names, "\n")}, design.endpoints().floor())) {
  if (names_ != names)
    throw InputError("a server's name is empty, or has a blank or a #; give plain host names");
}

ServerNames ServerNames::read(const Design& design, const std::string& path) {
  ServerNames servers;
  servers.names_ = parse_server_names(read_text_file(path, kMaxListBytes), design.endpoints().floor());
  return servers;
}

void ServerNames::require(const Rational& endpoints) const {
  if (endpoints == std::ssize(names_)) return;
  throw InputError(fmt::format("there are {} for {} endpoints; give one per endpoint, node by node",
                               counted(std::ssize(names_), "server name"), endpoints.str()));
}

}  // namespace topofront::api
