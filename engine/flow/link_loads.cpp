#include "engine/flow/link_loads.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <numeric>

#include "engine/base/random.hpp"
#include "engine/base/workers.hpp"
#include "engine/flow/long_counts.hpp"
#include "engine/flow/path_flow.hpp"
#include "engine/flow/router.hpp"
#include "engine/flow/short_flow.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/graph/source_batches.hpp"

namespace topofront {
namespace {

constexpr Count kLeastSample = 256;

struct FlowJob {
  const Graph& graph;
  const LoadRequest& request;
  std::vector<SourceBatch> batches;
  double scale;  // loads are summed as whole numbers, so that the order of the threads cannot matter
};

/// What PathFlow gives, where there are too many paths for it. The traffic runs towards each source rather
/// than away from it, which comes to the same, as every two hosts exchange equal amounts.
class RouterFlow {
 public:
  static constexpr Count kBytesPerNode = 120;
  static constexpr Count kBytesPerArc = 32;

  RouterFlow(const Graph& graph, std::span<const double> demand, bool far_end)
      : graph_(graph), demand_(demand), far_end_(far_end), bfs_(graph), router_(graph, false) {}

  bool run(std::span<const Node> sources, double scale, std::vector<Wide>& loads) {
    for (const Node source : sources) {
      senders_.clear();
      for (const Node node : bfs_.run(source).subspan(1)) {
        const long double parts = far_end_ ? std::max<Node>(bfs_.distance(node) - 1, 1) : 1;
        if (node < graph_.hosts()) senders_.push_back({node, demand_[node] * scale / parts});
      }
      const auto shares = router_.route(source, senders_);
      if (router_.has_overflowed()) return false;
      for (const auto& [arc, amount] : shares)
        loads[arc] += static_cast<Wide>(amount * (far_end_ ? bfs_.distance(graph_.target(arc)) : 1));
    }
    return true;
  }

 private:
  const Graph& graph_;
  std::span<const double> demand_;
  bool far_end_;
  Bfs bfs_;
  BasicRouter<long double> router_;
  std::vector<BasicRouter<long double>::Sender> senders_;
};

/// Empty if path counts overflow.
template <typename Kernel, typename... More>
std::vector<Wide> sum_flows(const FlowJob& job, const More&... more) {
  const Count per_table = job.graph.arcs() * static_cast<Count>(sizeof(Wide));
  const Count per_thread =
      per_table + job.graph.nodes() * Kernel::kBytesPerNode + job.graph.arcs() * Kernel::kBytesPerArc + 1;
  std::vector<Wide> total;
  std::mutex mutex;
  std::atomic<bool> overflowed = false;
  const Chore chore{std::ssize(job.batches), per_thread,       job.request.memory,
                    "finding link loads",    job.request.tick, per_table / 2};
  run_workers(chore, [&](Tasks& tasks, Count /*memory*/) {
    std::optional<Count> i = tasks.next();
    if (!i) return;
    Kernel kernel(job.graph, more...);
    std::vector<Wide> loads(job.graph.arcs());
    for (; i && !overflowed; i = tasks.next()) {
      const SourceBatch& batch = job.batches[*i];
      if (!kernel.run(batch.sources, job.scale * static_cast<double>(batch.weight), loads)) overflowed = true;
    }
    if constexpr (std::is_same_v<Kernel, ShortFlow>) kernel.finish(loads);
    const std::lock_guard lock(mutex);
    for (size_t arc = 0; arc < total.size(); ++arc) loads[arc] += total[arc];
    total = std::move(loads);
  });
  return overflowed ? std::vector<Wide>() : total;
}

Count total_weight(const std::vector<Source>& sources) {
  return std::accumulate(sources.begin(), sources.end(), Count{0},
                         [](Count sum, const Source& source) { return sum + source.weight; });
}

}  // namespace

bool sample_sources(const Graph& graph, const LoadRequest& request, std::vector<Source>& sources) {
  const Count sample = std::max(kLeastSample, request.exact_work / std::max<Count>(graph.arcs(), 1));
  if (sample >= std::ssize(sources)) return false;
  Random(request.seed).shuffle(sources);
  sources.resize(sample);
  std::sort(sources.begin(), sources.end(), [](const Source& a, const Source& b) { return a.node < b.node; });
  return true;
}

LinkLoads link_loads(const Graph& graph, const LoadRequest& request) {
  if (graph.arcs() == 0) return {};
  std::vector<Source> sources = source_orbits(graph, request.symmetries);
  const bool uses_orbits = sources.size() < graph.hosts();
  std::vector<double> demand(graph.hosts(), 1);
  std::copy(request.endpoints.begin(), request.endpoints.end(), demand.begin());
  Count heaviest = 1;
  for (Source& source : sources)
    heaviest = std::max(heaviest, source.weight *= static_cast<Count>(demand[source.node]));
  const auto all_weight = static_cast<double>(total_weight(sources));

  const bool sampled = sample_sources(graph, request, sources);
  // One batch puts at most this much on an arc.
  const double scale =
      std::exp2(61 - std::ceil(std::log2(kFlowLanes * static_cast<double>(heaviest) * all_weight)));
  const FlowJob job{graph, request, batch_sources(graph, sources, kFlowLanes, Dealing::balls).batches, scale};
  const bool is_short =
      request.is_short && !sampled && request.endpoints.empty() && ShortCounts::can_take(graph);
  std::vector<Wide> sums = is_short ? sum_flows<ShortFlow>(job) : sum_flows<PathFlow>(job, demand, sampled);
  if (sums.empty()) sums = sum_flows<RouterFlow>(job, demand, sampled);
  if (sums.empty()) refuse_path_count();
  if (uses_orbits) average_over_orbits(arc_orbits(graph, request.symmetries), sums);

  // A sampled source overloads the links near it. So each path was counted mostly at its far end, and
  // the other half of its traffic is that of the reverse path.
  LinkLoads loads{std::vector<double>(graph.arcs()), sampled};
  const double unit = all_weight / static_cast<double>(total_weight(sources)) / scale;
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
      loads.of_arc[arc] =
          static_cast<double>(sums[arc] + (sampled ? sums[graph.find_arc(graph.target(arc), node)] : 0)) *
          unit;
    }
  }
  return loads;
}

std::vector<Rational> busiest_of_each_class(const Graph& graph, std::span<const double> loads,
                                            size_t classes) {
  std::vector<double> most(classes);
  for (Count arc = 0; arc < graph.arcs(); ++arc)
    most[graph.link_class(arc)] = std::max(most[graph.link_class(arc)], loads[arc]);
  std::vector<Rational> busiest(classes);
  std::transform(most.begin(), most.end(), busiest.begin(), simplest_near);
  return busiest;
}

Rational simplest_near(double load) {
  // The convergents of its continued fraction.
  std::array<Wide, 2> top = {0, 1};
  std::array<Wide, 2> bottom = {1, 0};
  for (long double rest = load;; rest = 1 / (rest - std::floor(rest))) {
    const auto whole = static_cast<Wide>(std::floor(rest));
    top = {top[1], whole * top[1] + top[0]};
    bottom = {bottom[1], whole * bottom[1] + bottom[0]};
    const long double near = static_cast<long double>(top[1]) / static_cast<long double>(bottom[1]);
    if (std::abs(near - load) <= 1e-13L * load) return {top[1], bottom[1]};
  }
}

}  // namespace topofront
