#include "engine/distances/multi_source_bfs.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>

namespace topofront {
namespace {

constexpr size_t kHugePage = size_t{2} << 20U;

/// Uninitialized rows. They are read at random, so large tables ask for huge pages.
Reach* allocate_rows(size_t count) {
  const size_t bytes = count * sizeof(Reach);
  const size_t alignment = bytes >= kHugePage / 2 ? kHugePage : alignof(Reach);
  const size_t whole = (bytes + alignment - 1) / alignment * alignment;
  void* memory = std::aligned_alloc(alignment, whole);
  if (memory == nullptr) throw std::bad_alloc();
  if (alignment == kHugePage) madvise(memory, whole, MADV_HUGEPAGE);
  return static_cast<Reach*>(memory);
}

template <typename Words>
void set_bit(Words& words, size_t bit) {
  words[bit / 64] |= std::uint64_t{1} << bit % 64;
}

}  // namespace

MultiSourceBfs::MultiSourceBfs(const Graph& graph)
    : graph_(graph), rows_(allocate_rows(size_t{2} * graph.nodes()), &std::free) {}

std::vector<Count> MultiSourceBfs::run(std::span<const Node> sources, const Targets& targets) {
  start(sources);
  const Count all_pairs = width_ * (2 * Count{graph_.hosts()} - targets.once - targets.twice);
  Count within = count(RowUpdate::count, targets);
  std::vector<Count> pairs = {within};
  for (NodeSet reached; within < all_pairs;) {
    std::swap(now_, next_);
    const bool is_first = pairs.size() == 1;
    const bool was_sparse = 2 * awake_count_ < graph_.nodes() && 3 * layer_count_ > 2 * awake_count_;
    if (is_first || was_sparse) reached = awake_;
    const bool pushes = (wake() && was_sparse) || is_first;
    if (is_first) std::fill_n(next_, graph_.nodes(), blank_);
    if (pushes) push_rows(graph_, now_, next_, reached);
    pairs.push_back(count(pushes ? RowUpdate::count : RowUpdate::pull_count, targets) - within);
    within += pairs.back();
    if (within == all_pairs || pushes) continue;
    // The nodes that do not count still pass the sources on.
    const bool below = update_rows(RowUpdate::pull, graph_, now_, next_, active_, 0, targets.once).changed;
    const bool above =
        update_rows(RowUpdate::pull, graph_, now_, next_, active_, graph_.hosts(), graph_.nodes()).changed;
    if (pairs.back() == 0 && !below && !above) break;  // the rest lies in other components
  }
  return pairs;
}

void MultiSourceBfs::start(std::span<const Node> sources) {
  // Bits that no source uses are set from the start, so that a row is full when all its bits are.
  width_ = std::ssize(sources);
  blank_ = {};
  for (size_t bit = sources.size(); bit < kBatchWidth; ++bit) set_bit(blank_.words, bit);
  next_ = rows_.get();
  now_ = next_ + graph_.nodes();
  std::fill_n(next_, graph_.nodes(), blank_);
  awake_.assign(ceil_div(graph_.nodes(), 64), 0);
  for (size_t bit = 0; bit < sources.size(); ++bit) {
    set_bit(next_[sources[bit]].words, bit);
    set_bit(awake_, sources[bit]);
  }
  layer_ = active_ = awake_;
  layer_count_ = awake_count_ = width_;
  settled_pairs_ = 0;
}

/// Wakes the nodes that the next level may reach. Returns whether that more than doubles them.
bool MultiSourceBfs::wake() {
  if (awake_count_ == graph_.nodes()) return false;
  // A layer with so many links reaches nearly every node.
  const bool wakes_all = layer_count_ * (graph_.arcs() / graph_.nodes()) > 2 * Count{graph_.nodes()};
  NodeSet near(awake_.size(), wakes_all ? ~std::uint64_t{0} : 0);
  for (size_t word = 0; word < layer_.size() && !wakes_all; ++word) {
    for (std::uint64_t left = layer_[word]; left != 0; left &= left - 1) {
      for (const Node node : graph_.neighbours(static_cast<Node>(word * 64 + std::countr_zero(left))))
        set_bit(near, node);
    }
  }
  near.back() &= ~std::uint64_t{0} >> (near.size() * 64 - graph_.nodes());
  layer_count_ = 0;
  for (size_t word = 0; word < near.size(); ++word) {
    layer_[word] = near[word] & ~awake_[word];
    if (layer_[word] == 0) continue;
    awake_[word] |= layer_[word];
    active_[word] |= layer_[word];
    layer_count_ += std::popcount(layer_[word]);
  }
  awake_count_ += layer_count_;
  return 2 * layer_count_ > awake_count_;
}

/// Updates the rows that count, and returns the pairs within the distance so far. A full row need
/// not be copied again: it fills its neighbours' rows at the next level, and then has no readers.
Count MultiSourceBfs::count(RowUpdate kind, const Targets& targets) {
  const std::array<Node, 3> limits = {targets.once, targets.twice, graph_.hosts()};
  Count pairs = settled_pairs_;
  for (const Count times : {1, 2}) {
    const Updated updated = update_rows(kind, graph_, now_, next_, active_, limits[times - 1], limits[times]);
    pairs += times * (updated.bits - updated.nodes * (kBatchWidth - width_));
    settled_pairs_ += times * updated.filled * width_;
  }
  return pairs;
}

}  // namespace topofront
