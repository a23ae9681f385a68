#include "engine/analysis/analysis.hpp"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <numeric>

#include "engine/base/text.hpp"
#include "engine/design/stored_shape.hpp"
#include "engine/distances/distances.hpp"
#include "engine/distances/two_hop_sketch.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/graph/drawn_rows.hpp"
#include "engine/graph/moore.hpp"

namespace topofront {
namespace {

// Beside the graph: the sources, their orbits and the buffers of one plain search.
constexpr Count kLeastBytesPerNode = 48;
constexpr Method kFarPairsMethod{"far pairs", kDistanceMethod.version};

void require_graph_size(const Shape& shape, const Topology& topology) {
  if (topology.nodes() <= kMaxGraphNodes) return;
  throw InputError(fmt::format(
      "{} would have to be built for this, and is past the limit of {} nodes; choose a smaller network",
      shape.name(), with_commas(kMaxGraphNodes)));
}

void require_searchable(const Shape& shape, Count sources, Wide links) {
  if (2 * links * sources <= kMaxSearchWork) return;
  throw InputError(fmt::format(
      "{} needs a search from {} over {} links, past the limit of 10^14 steps; choose a smaller network",
      shape.name(), counted(sources, "node"), Rational(links).str()));
}

}  // namespace

Analysis::Analysis(Shape shape, const Settings& settings)
    : shape_(std::move(shape)), settings_(settings), topology_(shape_.build()) {}

Analysis::Analysis(Graph graph, const Settings& settings)
    : Analysis(stored_shape({std::move(graph)}, "unnamed"), settings) {}

Analysis::Analysis(Analysis& whole, std::unique_ptr<Topology> part, std::string name)
    : whole_(whole.whole_),
      shape_(whole.shape_),
      settings_(whole.settings_),
      memo_(shape_, settings_, whole.memo_.part() + std::move(name)),
      topology_(std::move(part)),
      capacities_(whole.capacities()) {}

Analysis::~Analysis() {
  if (whole_->leaseholder_ == this) whole_->leaseholder_ = nullptr;
}

void Analysis::reserve(Count needed, Count wanted) {
  require_memory(needed, settings_.memory->total(), shape_.name());
  if (lease_ && lease_->bytes() >= wanted) return;
  if (whole_->leaseholder_ != nullptr && whole_->leaseholder_ != this) whole_->leaseholder_->release();
  whole_->leaseholder_ = this;
  lease_.reset();
  lease_.emplace(*settings_.memory, wanted);
}

void Analysis::release() noexcept {
  graph_.reset();
  sources_ = std::vector<Source>();
  for (const auto& entry : facets_) entry.second->shed();
  lease_.reset();
}

void Analysis::shed() noexcept {
  Analysis* const holder = std::exchange(whole_->leaseholder_, nullptr);
  if (holder == nullptr) return;
  holder->release();
  std::unique_ptr<Topology>& wiring = whole_->topology_;
  try {
    if (wiring->table_bytes() > 0 && wiring->attached().empty()) wiring = shape_.build();
  } catch (const std::exception&) {
    // The topology keeps its tables, which only costs memory.
  }
}

const Degrees& Analysis::degrees() {
  if (!degrees_ && settings_.use_structure) degrees_ = topology_->degrees();
  if (!degrees_) degrees_ = graph().degrees();
  return *degrees_;
}

const Capacities& Analysis::capacities() {
  if (!capacities_)
    capacities_.emplace(settings_.model.capacities, *shape_.family, stored_graph_of(*topology_).speeds);
  return *capacities_;
}

std::span<const Count> Analysis::attached(Count p) const {
  return p == topology_->outline().default_p ? topology_->attached() : std::span<const Count>();
}

bool Analysis::is_uneven(Count p) const {
  const auto counts = attached(p);
  return std::any_of(counts.begin(), counts.end(), [&](Count count) { return count != p; });
}

Wide Analysis::endpoints(Count p) const {
  const auto counts = attached(p);
  return counts.empty() ? Wide{topology_->hosts()} * p
                        : std::accumulate(counts.begin(), counts.end(), Wide{0});
}

Count Analysis::endpoints_at(Count node, Count p) const {
  if (node >= topology_->hosts()) return 0;
  const auto counts = attached(p);
  return counts.empty() ? p : counts[node];
}

Count Analysis::radix(Count p) {
  const auto counts = attached(p);
  Count ports = std::max(degrees().highest, counts.empty() ? degrees().highest_at_host + p : 0);
  for (Node host = 0; host < counts.size(); ++host)
    ports = std::max(ports, graph().degree(host) + counts[host]);
  return ports;
}

const PathBounds& Analysis::path_bounds() {
  if (!path_bounds_ && settings_.use_structure) path_bounds_ = topology_->path_bounds();
  if (!path_bounds_) {
    // Putting the hosts nearest in a Moore tree only shortens their paths.
    const Paths least =
        topology_->hosts() > 1 ? moore_paths(topology_->hosts(), degrees().highest) : Paths{0, 0};
    path_bounds_ = {least, {topology_->nodes(), topology_->nodes()}};
  }
  return *path_bounds_;
}

bool Analysis::knows_paths() { return paths_ || path_bounds().least == path_bounds().most; }

bool Analysis::can_sketch_paths() {
  return dynamic_cast<const DrawnRows*>(topology_.get()) != nullptr && settings_.use_structure &&
         !knows_paths() && path_sketches_ < TwoHopSketch(topology_->nodes(), degrees().highest).rounds();
}

bool Analysis::sketch_paths() {
  if (!can_sketch_paths()) return false;
  const TwoHopSketch sketch(topology_->nodes(), degrees().highest);
  const auto count = [&] {
    reserve_for_graph();
    pulse(settings_.tick);
    return Fields{
        {"pairs", sketch.far_pairs(dynamic_cast<const DrawnRows&>(*topology_).rows(), path_sketches_)}};
  };
  far_pairs_ += memo_
                    .recall(
                        kFarPairsMethod, [&] { return fmt::format("round={}", path_sketches_); }, count)
                    .at("pairs")
                    .floor();
  ++path_sketches_;
  const Paths found = sketch.least_paths(far_pairs_);
  Paths& least = path_bounds_->least;
  least = {std::max(least.diameter, found.diameter), std::max(least.mean, found.mean)};
  return true;
}

const std::optional<Paths>& Analysis::paths() {
  if (paths_) return *paths_;
  searched_ = !settings_.use_structure || !knows_paths();
  if (!searched_) return paths_.emplace(path_bounds().least);
  const Fields found = memo_.recall(
      kDistanceMethod, [] { return ""; },
      [&] {
        const auto summary = summarize_paths(histogram(), topology_->hosts());
        return summary ? Fields{{"diameter", summary->diameter}, {"mean", summary->mean}} : Fields{};
      });
  if (!found.find("diameter")) return paths_.emplace(std::nullopt);
  path_bounds_ = PathBounds{{found.at("diameter").floor(), found.at("mean")}};
  return paths_.emplace(path_bounds_->least);
}

const Histogram& Analysis::histogram() {
  if (!histogram_ && settings_.use_structure)
    histogram_ = topology_->histogram([&](Count bytes) { reserve(bytes); });
  if (histogram_) return *histogram_;
  require_graph_size(shape_, *topology_);
  if (const auto known = topology_->degrees();
      known && (!settings_.use_structure || topology_->symmetries().empty())) {
    require_searchable(shape_, topology_->hosts(), known->links);  // before the graph is built in vain
  }
  require_searchable(shape_, std::ssize(sources()), degrees().links);
  histogram_ = distance_histogram(graph(), sources(), spare_memory(), settings_.tick);
  return *histogram_;
}

bool Analysis::is_connected() { return paths_ ? paths_->has_value() : joins_hosts(graph()); }

Count Analysis::graph_bytes() const {
  const auto known = topology_->degrees();
  return add_capped(Graph::bytes_for(topology_->nodes(), (known ? *known : count_degrees(*topology_)).links),
                    topology_->table_bytes());
}

bool Analysis::graph_fits() const {
  const Count nodes = topology_->nodes();
  return graph_ || (nodes <= kMaxGraphNodes &&
                    add_capped(graph_bytes(), nodes * kLeastBytesPerNode) <= settings_.memory->total());
}

void Analysis::reserve_for_graph() {
  require_graph_size(shape_, *topology_);
  const Count nodes = topology_->nodes();
  const Count bytes = graph_bytes();
  // Room for a kernel whose memory is linear to use every thread. Little of it is usually touched.
  const Count per_thread = add_capped(mul_capped(bytes, 4), (nodes + 4096) * 1024);
  const Count ample = mul_capped(per_thread, tbb::this_task_arena::max_concurrency() + 2);
  reserve(add_capped(bytes, nodes * kLeastBytesPerNode), ample);
}

const Graph& Analysis::graph() {
  if (graph_) return *graph_;
  reserve_for_graph();
  return graph_.emplace(*topology_, settings_.tick);
}

const std::vector<Source>& Analysis::sources() {
  if (sources_.empty()) {
    const Graph& built = graph();
    sources_ =
        source_orbits(built, settings_.use_structure ? topology_->symmetries() : std::vector<Symmetry>());
  }
  return sources_;
}

Count Analysis::spare_memory() {
  const Graph& built = graph();
  return lease_->bytes() - topology_->table_bytes() - Graph::bytes_for(built.nodes(), built.arcs() / 2) -
         Count{built.nodes()} * static_cast<Count>(sizeof(Source));
}

void Analysis::require_spare(Count bytes, std::string_view work) {
  if (const Count lacking = bytes - spare_memory(); lacking > 0)
    reserve(0, add_capped(lease_->bytes(), lacking));
  require_memory(bytes, spare_memory(), fmt::format("beside the graph, {}", work));
}

}  // namespace topofront
