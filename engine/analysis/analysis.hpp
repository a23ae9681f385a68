// Everything computed about one wiring, each thing once and by the cheapest exact route: a formula,
// else one search per orbit, else a search from every host. Designs that differ only in p share it.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "engine/analysis/throughput.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/store.hpp"
#include "engine/design/design.hpp"
#include "engine/distances/distances.hpp"
#include "engine/graph/graph.hpp"
#include "engine/graph/orbits.hpp"
#include "engine/hardware/bill.hpp"
#include "engine/hardware/bill_bounds.hpp"
#include "engine/hardware/floor_plan.hpp"

namespace topofront {

/// The most sources times arcs that a distance search takes on.
inline constexpr Count kMaxSearchWork = 100'000'000'000'000;

struct WorkloadScores {
  Rational dilation;
  Rational mean_dilation;
  Rational congestion;
};

/// An application to be placed on each design. mapping/ implements it.
class Workload {
 public:
  virtual ~Workload() = default;
  /// Differs between workloads that could score differently.
  [[nodiscard]] virtual std::string key() const = 0;
  /// Nothing if the design cannot run it.
  [[nodiscard]] virtual std::optional<WorkloadScores> scores(Analysis& analysis, Count p) const = 0;
  /// Lower bounds on those, in constant time.
  [[nodiscard]] virtual WorkloadScores least(Analysis& analysis, Count p) const = 0;
};

/// What a design's metrics depend on, beside its wiring.
struct Model {
  CapacityTable capacities;
  std::shared_ptr<const Catalogue> catalogue = built_in_catalogue();
  FloorSettings floor;
  std::shared_ptr<const Workload> workload;

  /// Differs between models that could give different bills.
  [[nodiscard]] std::string bill_key() const;
};

struct Settings {
  bool use_structure = true;  ///< false ignores formulas and symmetry
  Count seed = 1;
  std::shared_ptr<MemoryBudget> memory = std::make_shared<MemoryBudget>(default_memory());
  Ticker tick = {};  ///< follows the long work on one design
  Model model = {};
  std::shared_ptr<const BillBounds> bill_bounds = {};  ///< those of the model, if they are ready
  Count exact_load_work = 100'000'000'000;  ///< past this many sources times arcs, link loads are sampled
  std::shared_ptr<Store> store = {};
  std::map<const Family*, std::string> plugin_digests = {};

  /// Of the plugin that the family came from; empty for a built-in one.
  [[nodiscard]] std::string code_digest(const Family& family) const {
    return plugin_digests.contains(&family) ? plugin_digests.at(&family) : "";
  }
};

/// Use it from one thread, and one at a time per thread: it holds a lease on the memory budget.
class Analysis {
 public:
  Analysis(Shape shape, const Settings& settings);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const Topology& topology() const { return *topology_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] Design design(Count p) const { return {shape_, p, topology_->outline().default_p}; }

  const Degrees& degrees();
  /// The endpoints at each host, if they are not p at all of them.
  [[nodiscard]] std::span<const Count> attached(Count p) const;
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

  Bandwidth& bandwidth() { return bandwidth_ ? *bandwidth_ : bandwidth_.emplace(*this); }
  /// Valid until it is asked for another p.
  const Bill& bill(Count p);
  /// Of the bill, and empty where no parts can build it.
  const BillTotals& bill_totals(Count p);
  /// Lower bounds on that, in constant time. Valid until it is asked for another p.
  const LeastBill& least_bill(Count p);
  std::optional<Rational> resilience();
  /// The model must have a workload.
  const std::optional<WorkloadScores>& workload_scores(Count p);

  /// Names the wiring: by its content if it is from a file, and with its code if from a plugin.
  const std::string& key();
  using Numbers = std::vector<Rational>;
  /// What `compute` gives, or gave in an earlier run if the settings have a store. `describe` must name
  /// the method, its version, and everything but the wiring that the result depends on.
  Numbers recall(const std::function<std::string()>& describe, const std::function<Numbers()>& compute);

  /// Gives back the graph and its memory, and keeps the results.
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

 private:
  [[nodiscard]] Count graph_bytes() const;
  void reserve(Count needed, Count wanted);
  void reserve_for_graph();

  Shape shape_;
  const Settings& settings_;
  std::optional<MemoryBudget::Lease> lease_;
  std::unique_ptr<Topology> topology_;
  std::optional<Degrees> degrees_;
  std::optional<PathBounds> path_bounds_;
  std::optional<std::optional<Paths>> paths_;
  std::optional<Histogram> histogram_;
  std::optional<Graph> graph_;
  std::vector<Source> sources_;
  std::optional<Bandwidth> bandwidth_;
  std::optional<std::pair<Count, Bill>> bill_;
  std::map<Count, BillTotals> bill_totals_;
  std::optional<std::pair<Count, LeastBill>> least_bill_;
  Count path_sketches_ = 0;
  Wide far_pairs_ = 0;  // that those found
  std::string key_;
  bool searched_ = false;
  std::optional<Rational> resilience_;
  std::optional<std::pair<Count, std::optional<WorkloadScores>>> workload_scores_;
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
