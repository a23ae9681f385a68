// A place to keep dear results between runs.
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
/// ones are computed again. Whole searches and shards depend on all of them.
struct MethodVersions {
  int search = 1;  ///< the families' wiring, formulas and enumeration, and the metric table
  int distances = 1;
  int cuts = 1;
  int loads = 1;
  int bill = 1;
  int resilience = 1;
  int mapping = 1;
};
inline constexpr MethodVersions kMethods;

}  // namespace topofront
