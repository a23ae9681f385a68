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

/// The version of each method. Raise one whenever a change could alter its results, so that stored
/// ones are computed again. A whole search depends on all of them; a shard is read whatever they are.
struct MethodVersions {
  int families = 1;  ///< the wiring that each name stands for
  int search = 2;    ///< the families' formulas and enumeration, and the metric table
  int distances = 1;
  int cuts = 2;
  int loads = 1;
  int bill = 1;
  int resilience = 1;
  int mapping = 1;
};
inline constexpr MethodVersions kMethods;

}  // namespace topofront
