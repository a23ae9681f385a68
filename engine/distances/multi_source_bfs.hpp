// The bit-parallel search from one batch of sources.
#pragma once

#include <cstdlib>
#include <memory>

#include "engine/distances/reach_rows.hpp"
#include "engine/graph/source_batches.hpp"

namespace topofront {

/// How often a batch counts its pair with each host: never below `once`, twice from `twice` on.
struct Targets {
  Node once;
  Node twice;
};

/// Holds the rows, so that one object serves all the batches of a thread.
class MultiSourceBfs {
 public:
  static constexpr Count kBytesPerNode = 2 * sizeof(Reach) + 2;

  explicit MultiSourceBfs(const Graph& graph);

  /// The counted pairs at each distance.
  std::vector<Count> run(std::span<const Node> sources, const Targets& targets);

 private:
  void start(std::span<const Node> sources);
  bool wake();
  Count count(RowUpdate kind, const Targets& targets);

  const Graph& graph_;
  std::unique_ptr<Reach, decltype(&std::free)> rows_;
  Reach* now_ = nullptr;
  Reach* next_ = nullptr;
  Reach blank_{};
  Count width_ = 0;
  NodeSet awake_;   // a source may have reached them
  NodeSet layer_;   // those that woke last
  NodeSet active_;  // awake, and not yet full
  Count awake_count_ = 0;
  Count layer_count_ = 0;
  Count settled_pairs_ = 0;  // of the full rows
};

}  // namespace topofront
