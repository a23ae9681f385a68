// An application's traffic: a weight from each rank to each other.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/io/text_file.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {

inline constexpr Count kMaxRanks = 10'000'000;
inline constexpr Count kMaxFlows = 40'000'000;

struct Flow {
  Node from;
  Node to;
  Wide weight;  ///< positive, in units of Traffic::unit
};

struct Traffic {
  Count ranks = 0;
  std::vector<Flow> flows;  ///< sorted, each pair once, and none from a rank to itself
  Rational unit = 1;        ///< a power of ten that makes every weight whole
  std::vector<std::string> notes;

  [[nodiscard]] Wide total() const;
};

/// Collects a file's entries. Repeated pairs add up.
class TrafficBuilder {
 public:
  /// With `is_pattern`, every pair that is not zero gets weight 1, whatever its sign.
  TrafficBuilder(std::string file, bool is_pattern) : file_(std::move(file)), is_pattern_(is_pattern) {}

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
  bool is_pattern_;
  std::vector<Entry> entries_;
  Count ranks_ = 0;
  Count to_self_ = 0;
};

/// Matrix Market, METIS, a dense or src,dst,bytes table, or the text of Open MPI monitoring files.
Traffic parse_traffic(const TextFile& file, bool is_pattern);
Traffic parse_traffic_table(const TextFile& file, bool is_pattern);
/// Adds the entries of one Open MPI monitoring file.
void add_profile(const TextFile& file, TrafficBuilder& builder);

/// "stencil:dims=16x16x16", "ring:ranks=64", "alltoall" or "butterfly"; nothing if `text` names none.
/// Without a size, a pattern has `default_ranks`.
std::optional<Traffic> pattern_traffic(std::string_view text, std::optional<Count> default_ranks,
                                       Count memory = kUnbounded);

/// A built-in pattern, or a path from `folder`. A folder of .prof files, or one NAME.RANK.prof, stands for
/// all of them.
Traffic load_traffic(const std::string& source, bool is_pattern, Count memory,
                     std::optional<Count> default_ranks = {}, const std::string& folder = "");

/// The same traffic with the ranks renumbered at random.
Traffic shuffled(Traffic traffic, Count seed);

}  // namespace topofront
