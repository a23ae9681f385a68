// The names of the servers at a design's endpoints, for launchers, schedulers and installers.
#pragma once

#include <string>
#include <vector>

#include "api/design.hpp"
#include "api/model.hpp"

namespace topofront::api {

/// The names of the first endpoints, node by node. A server with several endpoints is named several times.
class ServerNames {
 public:
  ServerNames() = default;
  /// Throws InputError unless they are plain host names, and no more than the design has endpoints.
  ServerNames(const Design& design, const std::vector<std::string>& names);
  /// The same from a file of names, Slurm's ranges and NAME:COUNT. A list such as cn[01-16] needs no file.
  static ServerNames read(const Design& design, const std::string& source);
  /// The same, but if the model sets server_endpoints and no name repeats or has a count, each name is a
  /// whole server.
  static ServerNames read(const Design& design, const std::string& source, const Model& model);
  /// Those that the design's own file gives; none if it gives none.
  static ServerNames of(const Design& design);

  [[nodiscard]] const std::vector<std::string>& list() const { return names_; }
  /// Throws InputError if there are more names than that.
  void require(const Rational& endpoints) const;

 private:
  std::vector<std::string> names_;
};

}  // namespace topofront::api
