#include "api/servers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "api/internal/states.hpp"
#include "engine/base/text.hpp"
#include "engine/design/stored_shape.hpp"
#include "engine/io/server_names.hpp"

namespace topofront::api {

ServerNames::ServerNames(const Design& design, const std::vector<std::string>& names) : names_(names) {
  if (const auto wrong = std::ranges::find_if_not(names, is_host_name); wrong != names.end())
    throw InputError(fmt::format("the server's name {} is empty, or is no host name; give plain host names",
                                 quote(*wrong)));
  require(design.endpoints());
}

ServerNames ServerNames::read(const Design& design, const std::string& source) {
  return read(design, source, {});
}

ServerNames ServerNames::read(const Design& design, const std::string& source, const Model& model) {
  std::error_code missing;
  const bool is_list = source.find_first_of("[,:") != std::string::npos &&
                       source.find('/') == std::string::npos && !std::filesystem::exists(source, missing);
  ServerNames servers;
  servers.names_ = parse_server_names(is_list ? TextFile{"", source} : read_text_file(source, kMaxListBytes),
                                      design.endpoints().floor(), model.state().model.hardware.server());
  return servers;
}

ServerNames ServerNames::of(const Design& design) {
  const topofront::Design& held = design.state().design;
  ServerNames servers;
  if (!takes_path(*held.shape.family) || held.p != held.default_p) return servers;
  const Cabling& cabling = stored_graph_of(*held.shape.build()).cabling;
  for (size_t i = 0; cabling.names_servers && i < cabling.endpoints.size(); ++i)
    servers.names_.push_back(cabling.endpoints[i].server);
  servers.names_ = as_host_names(std::move(servers.names_));
  return servers;
}

void ServerNames::require(const Rational& endpoints) const {
  if (endpoints >= std::ssize(names_)) return;
  throw InputError(fmt::format("there are {} for {} endpoints; give at most one per endpoint, node by node",
                               counted(std::ssize(names_), "server name"), endpoints.str()));
}

}  // namespace topofront::api
