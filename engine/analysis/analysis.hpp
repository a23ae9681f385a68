// One wiring with its graph, its distances and its memory. Distances are found once, by the cheapest exact
// route: a formula, else one search per orbit, else a search from every host. Every other subject is a facet.
// Designs that differ only in p share all of it.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/analysis/memo.hpp"
#include "engine/graph/orbits.hpp"

namespace topofront {

/// The most sources times arcs that a distance search takes on.
inline constexpr Count kMaxSearchWork = 100'000'000'000'000;

inline constexpr Method kDistanceMethod{"distances", 1};

/// One subject of an analysis, such as its bill. It is constructed from the Analysis& on first use, and keeps
/// its results for as long as that lives.
class Facet {
 public:
  Facet() = default;
  virtual ~Facet() = default;
  Facet(const Facet&) = delete;
  Facet& operator=(const Facet&) = delete;

  /// Gives back what is large and can be made again.
  virtual void shed() noexcept {}
};

/// Use it from one thread, and one at a time per thread: it holds a lease on the memory budget.
class Analysis {
 public:
  /// The settings must outlive it.
  Analysis(Shape shape, const Settings& settings);
  /// Of a graph that belongs to no family.
  Analysis(Graph graph, const Settings& settings);
  /// Of a part of another's wiring, which must outlive it. `name` tells its results from those of other
  /// parts. They take turns with one lease, so one gives up its graph when another needs memory.
  Analysis(Analysis& whole, std::unique_ptr<Topology> part, std::string name);
  ~Analysis();
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const Topology& topology() const { return *topology_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] Design design(Count p) const { return {shape_, p, topology_->outline().default_p}; }

  const Degrees& degrees();
  /// Of its link classes, under the settings.
  const Capacities& capacities();
  /// The endpoints at each host, if they are not p at all of them.
  [[nodiscard]] std::span<const Count> attached(Count p) const;
  /// Whether there are such, so that traffic goes by them.
  [[nodiscard]] bool weighs_hosts(Count p) const { return !attached(p).empty(); }
  /// Whether some hosts then have more than others.
  [[nodiscard]] bool is_uneven(Count p) const;
  [[nodiscard]] Wide endpoints(Count p) const;
  [[nodiscard]] Count endpoints_at(Count node, Count p) const;
  Count radix(Count p);

  /// Whether paths() would answer at once.
  bool knows_paths();
  /// Whether distances have been found by more than a formula.
  [[nodiscard]] bool has_searched() const { return searched_; }
  /// Limits on paths(), if it has a value, found without a search.
  const PathBounds& path_bounds();
  /// Tightens path_bounds() a little further, for much less than paths() takes. False if it cannot.
  bool sketch_paths();
  bool can_sketch_paths();
  [[nodiscard]] bool has_sketched_paths() const { return path_sketches_ > 0; }
  /// Nothing if some hosts cannot reach each other, or there is only one.
  const std::optional<Paths>& paths();
  const Histogram& histogram();

  /// Whether all hosts can reach each other.
  bool is_connected();

  template <typename Subject>
  Subject& facet() {
    for (const auto& [tag, known] : facets_) {
      if (tag == &kTag<Subject>) return static_cast<Subject&>(*known);
    }
    auto made = std::make_unique<Subject>(*this);
    return static_cast<Subject&>(*facets_.emplace_back(&kTag<Subject>, std::move(made)).second);
  }
  Memo& memo() { return memo_; }

  /// Gives back the graph and its memory, or those of a part, and keeps the results.
  void shed() noexcept;
  /// Sets memory aside for work that needs no graph. Throws RunError past the limit.
  void reserve(Count bytes) { reserve(bytes, bytes); }
  /// Waits until that much is free beside the graph, or else the whole budget.
  void reserve_beside_graph(Count bytes) { reserve(0, add_capped(graph_bytes(), bytes)); }
  /// Whether graph() is within the limits on nodes and memory.
  [[nodiscard]] bool graph_fits() const;
  const Graph& graph();
  /// Null unless it is in memory now.
  [[nodiscard]] const Graph* built_graph() const { return graph_ ? &*graph_ : nullptr; }
  const std::vector<Source>& sources();
  /// The bytes that a kernel may use beside the graph.
  Count spare_memory();
  /// Builds the graph, and makes that at least `bytes`. Throws RunError, which names the `work`, if the limit
  /// does not allow it.
  void require_spare(Count bytes, std::string_view work);

 private:
  template <typename Subject>
  static constexpr char kTag = 0;  // its address tells one kind of facet from another

  [[nodiscard]] Count graph_bytes() const;
  void reserve(Count needed, Count wanted);
  void reserve_for_graph();
  void release() noexcept;

  Analysis* whole_ = this;
  Analysis* leaseholder_ = nullptr;  // of the whole and its parts
  Shape shape_;
  const Settings& settings_;
  Memo memo_{shape_, settings_};
  std::optional<MemoryBudget::Lease> lease_;
  std::unique_ptr<Topology> topology_;
  std::optional<Degrees> degrees_;
  std::optional<Capacities> capacities_;
  std::optional<PathBounds> path_bounds_;
  std::optional<std::optional<Paths>> paths_;
  std::optional<Histogram> histogram_;
  std::optional<Graph> graph_;
  std::vector<Source> sources_;
  Count path_sketches_ = 0;
  Wide far_pairs_ = 0;  // that the sketches have found
  bool searched_ = false;
  std::vector<std::pair<const char*, std::unique_ptr<Facet>>> facets_;
};

/// Sheds an analysis at the end of a scope, however that comes.
class Shedding {
 public:
  explicit Shedding(Analysis& analysis) : analysis_(analysis) {}
  ~Shedding() { analysis_.shed(); }
  Shedding(const Shedding&) = delete;
  Shedding& operator=(const Shedding&) = delete;

 private:
  Analysis& analysis_;
};

}  // namespace topofront
