#include "engine/flow/multiplicity.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <optional>
#include <unordered_map>

#include "engine/base/workers.hpp"
#include "engine/flow/long_counts.hpp"
#include "engine/flow/path_lanes.hpp"
#include "engine/flow/short_counts.hpp"
#include "engine/graph/source_batches.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

using CountWord = LongCounts::Word;

constexpr size_t kMostDifferentCounts = 1'000'000;
/// Smaller batches do not pay for their lanes.
constexpr size_t kLeastLanes = 3;

/// One thread's sums. They are whole numbers, so the order of the threads cannot matter.
class PathTally {
 public:
  PathTally(const Graph& graph, bool keeps_pairs, Count memory)
      : graph_(graph), keeps_pairs_(keeps_pairs), memory_(memory) {}

  void add_short(const SourceBatch& batch) {
    if (!short_) short_.emplace(graph_);
    for (const Node source : batch.sources) {
      short_->count(source);
      const std::span<const ShortCounts::Small> paths = short_->paths();
      const std::span<const ShortCounts::Small> far = short_->far();
      CountWord sum =
          std::accumulate(paths.begin(), paths.end(), static_cast<CountWord>(graph_.degree(source)));
      for (size_t i = 0; i < far.size(); ++i) {
        if (i + ShortCounts::kRowsAhead < far.size()) ask_for(short_->row(far[i + ShortCounts::kRowsAhead]));
        CountWord count = 0;
        for (const Node before : short_->row(far[i])) count += paths[before];
        sum += count;
        if (keeps_pairs_) keep(count, batch.weight);
      }
      small_sum_ += Wide{sum} * batch.weight;
      if (!keeps_pairs_) continue;
      for (const CountWord count : paths) keep(count, batch.weight);
      const std::span<const Node> row = graph_.neighbours(source);
      for (auto first = row.begin(); first != row.end();) {
        const auto end = std::upper_bound(first, row.end(), *first);
        keep(end - std::exchange(first, end), batch.weight);
      }
    }
  }

  void add(const SourceBatch& batch) {
    // Where the lanes keep overflowing, trying them only wastes time.
    if (batch.sources.size() >= kLeastLanes && overflows_in_a_row_ < 3) {
      if (!lanes_) lanes_.emplace(graph_);
      overflows_in_a_row_ = lanes_->count(batch.sources, 0x1p53) ? 0 : overflows_in_a_row_ + 1;
      if (overflows_in_a_row_ == 0) return add_lanes(batch);
    }
    if (!long_) long_.emplace(graph_, memory_);
    for (const Node source : batch.sources)
      long_->count(source, [&](const LongCounts::Level& level) { add_level(level, batch.weight); });
  }

  /// Adds the sum of all counts to the mean.
  void add_to(PathSpread& spread) const {
    spread.mean = spread.mean + small_sum_ + number_of(digit_sums_);
    for (const auto& [count, pairs] : small_pairs_) {
      if (pairs != 0) spread.pairs[Wide{count}] += pairs;
    }
    for (const auto& [digits, pairs] : long_pairs_) spread.pairs[number_of(digits)] += pairs;
    require_few(spread.pairs.size());
  }

 private:
  static void require_few(size_t different) {
    if (different > kMostDifferentCounts)
      throw InputError("the histogram is past the limit of 1,000,000 rows; eval gives the mean without it");
  }

  void keep(CountWord count, Count pairs) {
    if (count > 0) small_pairs_[count] += pairs;
    require_few(small_pairs_.size());
  }

  void add_lanes(const SourceBatch& batch) {
    // A source counts one path to itself.
    Wide sum = -std::ssize(batch.sources);
    if (keeps_pairs_) keep(1, -std::ssize(batch.sources) * batch.weight);
    for (const FlowRow& row : lanes_->paths().first(graph_.hosts())) {
      Count here = 0;
      for (const double count : row.of) here += static_cast<Count>(count);
      sum += here;
      if (!keeps_pairs_) continue;
      for (const double count : row.of) keep(static_cast<CountWord>(count), batch.weight);
    }
    small_sum_ += sum * batch.weight;
  }

  void add_level(const LongCounts::Level& level, Count weight) {
    digit_sums_.resize(std::max(digit_sums_.size(), level.width));
    const Node hosts = graph_.hosts();
    for (size_t digit = 0; digit < level.width; ++digit) {
      Wide sum = 0;
      for (size_t i = 0; i < level.nodes.size(); ++i)
        sum += level.nodes[i] < hosts ? level.digits[i * level.width + digit] : 0;
      digit_sums_[digit] += sum * weight;
    }
    for (size_t i = 0; keeps_pairs_ && i < level.nodes.size(); ++i) {
      if (level.nodes[i] >= hosts) continue;
      std::span<const CountWord> digits = level.digits.subspan(i * level.width, level.width);
      while (digits.back() == 0) digits = digits.first(digits.size() - 1);
      long_pairs_[{digits.begin(), digits.end()}] += weight;
      require_few(long_pairs_.size());
    }
  }

  template <typename Digit>
  [[nodiscard]] Rational number_of(const std::vector<Digit>& digits) const {
    Rational number = 0;
    for (size_t i = digits.size(); i-- > 0;)
      number = number * (Wide{1} << long_->digit_bits()) + Wide{digits[i]};
    return number;
  }

  const Graph& graph_;
  bool keeps_pairs_;
  Count memory_;
  std::optional<ShortCounts> short_;
  std::optional<PathLanes> lanes_;
  std::optional<LongCounts> long_;
  int overflows_in_a_row_ = 0;
  Wide small_sum_ = 0;
  std::vector<Wide> digit_sums_;
  std::unordered_map<CountWord, Wide> small_pairs_;
  std::map<std::vector<CountWord>, Wide> long_pairs_;
};

}  // namespace

PathSpread path_multiplicity(const Graph& graph, const LoadRequest& request, bool keeps_pairs) {
  std::vector<Source> sources = source_orbits(graph, request.symmetries);
  PathSpread spread{.is_estimate = sample_sources(graph, request, sources)};
  const std::vector<SourceBatch> batches = batch_sources(graph, sources, kFlowLanes, Dealing::balls).batches;
  const bool is_short = request.is_short && ShortCounts::can_take(graph);
  const Count per_node =
      is_short ? ShortCounts::kBytesPerNode
               : LongCounts::kBytesPerNode + (sources.size() < kLeastLanes ? 0 : PathLanes::kBytesPerNode);
  const Count bytes = graph.nodes() * per_node + (is_short ? graph.arcs() * ShortCounts::kBytesPerArc : 0);
  std::mutex mutex;
  // A quarter more is the least that is left for the levels of long counts.
  run_workers({std::ssize(batches), bytes + bytes / 4 + 4096, request.memory, "counting paths", request.tick},
              [&](Tasks& tasks, Count memory) {
                PathTally tally(graph, keeps_pairs, memory - bytes);
                while (const std::optional<Count> i = tasks.next())
                  is_short ? tally.add_short(batches[*i]) : tally.add(batches[*i]);
                const std::lock_guard lock(mutex);
                tally.add_to(spread);
              });
  Wide pairs = 0;
  for (const Source& source : sources) pairs += Wide{source.weight} * (graph.hosts() - 1);
  spread.mean = spread.mean / pairs;
  const Wide unjoined = pairs - spread.listed_pairs();
  if (keeps_pairs && unjoined > 0) spread.pairs[0] = unjoined;
  return spread;
}

}  // namespace topofront
