// The names of the servers at a design's endpoints, for launchers, schedulers and installers.
#pragma once

#include <string>
#include <vector>

#include "api/design.hpp"

namespace topofront::api {

/// One name per endpoint, node by node. A server with several endpoints is named several times.
class ServerNames {
 public:
  ServerNames() = default;
  /// Throws InputError unless they are plain host names, as many as the design has endpoints.
  ServerNames(const Design& design, const std::vector<std::string>& names);
  /// The same from a file with one name per line.
  static ServerNames read(const Design& design, const std::string& path);

  [[nodiscard]] const std::vector<std::string>& list() const { return names_; }
  /// Throws InputError unless there are that many.
  void require(const Rational& endpoints) const;

 private:
  std::vector<std::string> names_;
};

}  // namespace topofront::api
