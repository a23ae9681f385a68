// An application's traffic: a weight from each rank to each other.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {

inline constexpr Count kMaxRanks = 10'000'000;
inline constexpr Count kMaxFlows = 40'000'000;

struct Flow {
  Node from;
  Node to;
  Wide weight;  ///< positive, in units of Traffic::unit
};

/// Sorts flows by their ends, adds up repeated pairs, and drops those from a node to itself.
std::vector<Flow> merged_flows(std::vector<Flow> flows);

struct Traffic {
  Count ranks = 0;
  std::vector<Flow> flows;  ///< sorted, each pair once, and none from a rank to itself
  Rational unit = 1;        ///< a power of ten that makes every weight whole
  std::vector<std::string> notes;
  std::string columns;             ///< of a table, that were read, in words
  std::vector<std::string> files;  ///< that were read

  [[nodiscard]] Wide total() const;
};

/// Collects a file's entries. Repeated pairs add up.
class TrafficBuilder {
 public:
  /// With `ignores_weights`, every pair that is not zero gets weight 1, whatever its sign.
  TrafficBuilder(std::string file, bool ignores_weights)
      : file_(std::move(file)), ignores_weights_(ignores_weights) {}

  /// A long double holds any 64-bit weight exactly. Throws InputError if it is negative or past 10^24.
  void add(Count from, Count to, long double weight, Count line);
  /// There are at least `ranks`, and more if an entry names them.
  Traffic finish(Count ranks);

 private:
  struct Entry {
    Node from;
    Node to;
    long double weight;
  };

  std::string file_;
  bool ignores_weights_;
  std::vector<Entry> entries_;
  Count ranks_ = 0;
  Count to_self_ = 0;
};

/// The same traffic with the ranks renumbered at random.
Traffic shuffled(Traffic traffic, Count seed);

}  // namespace topofront
