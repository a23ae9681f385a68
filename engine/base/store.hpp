// A place to keep costly results between runs.
#pragma once

#include <optional>
#include <string>

namespace topofront {

/// Safe to call from several threads. A key says everything that its value depends on.
class Store {
 public:
  virtual ~Store() = default;
  virtual std::optional<std::string> get(const std::string& key) = 0;
  virtual void put(const std::string& key, const std::string& value) = 0;
};

}  // namespace topofront
