// One network's wiring, apart from its endpoints. Only neighbours() is required. The engine trusts whatever
// else is offered, and the conformance checks hold that against plain search. Formulas only save work, but
// groups, cuts and symmetries change results; the plugin guide says how.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "integer.hpp"
#include "parameter.hpp"
#include "rational.hpp"

namespace topofront {

/// One end of a link, seen from the other.
struct Link {
  Count to;
  int link_class = 0;  ///< index into FamilyInfo::link_classes
};

/// What is known of a network at once. Compute `nodes` with capped arithmetic: the engine refuses
/// a design past kMaxNodes before it asks anything else.
struct Outline {
  Count nodes;
  Count default_p = 1;
  Count hosts = nodes;              ///< nodes 0 to hosts - 1 carry endpoints
  Count dimension = 0;              ///< of a lattice, for `density`
  bool has_parallel_links = false;  ///< true if it may
};

struct Degrees {
  Wide links = 0;
  Count lowest = 0;
  Count highest = 0;
  Count highest_at_host = highest;

  static Degrees regular(Count nodes, Count degree) { return {Wide{nodes} * degree / 2, degree, degree}; }
  bool operator==(const Degrees&) const = default;
};

/// The largest and the mean distance between distinct hosting nodes.
struct Paths {
  Count diameter;
  Rational mean;

  bool operator==(const Paths&) const = default;
};

/// Limits on Paths. Equal ends are a formula.
struct PathBounds {
  Paths least;
  Paths most = least;
};

/// Ordered pairs of hosting nodes at each distance from 0, without trailing zeros.
using Histogram = std::vector<Wide>;

/// A renumbering of the nodes that keeps every link, its class, and the set of hosts.
using Symmetry = std::function<Count(Count node)>;

/// Which of two sides a node is on.
using Cut = std::function<bool(Count node)>;

/// Limits on the capacity of the best cut that halves the hosts.
struct CutBounds {
  Rational least;                ///< proved
  std::optional<Rational> most;  ///< no less than the capacity of one of the natural cuts
};

/// One part of a node's place in its family, such as its group.
struct Coordinate {
  std::string name;
  Argument value;
};

/// How a picture lays the nodes out.
enum class Drawing {
  ring,    ///< the groups on a ring
  grid,    ///< by their coordinates
  halves,  ///< two grids side by side; the first coordinate picks one
  levels,  ///< in rows, by the first coordinate
};

/// Called by a formula before it allocates. It throws if the run may not use that many bytes.
using Reserve = std::function<void(Count bytes)>;

/// Immutable, and safe to call from several threads. Construction must be cheap, as a search makes
/// millions: put tables in a Lazy.
class Topology {
 public:
  explicit Topology(const Outline& outline) : outline_(outline) {}
  virtual ~Topology() = default;
  Topology(const Topology&) = delete;
  Topology& operator=(const Topology&) = delete;

  [[nodiscard]] const Outline& outline() const { return outline_; }
  [[nodiscard]] Count nodes() const { return outline_.nodes; }
  [[nodiscard]] Count hosts() const { return outline_.hosts; }

  /// Appends the node's links in any order, a parallel link once per copy. No loops.
  virtual void neighbours(Count node, std::vector<Link>& out) const = 0;

  /// In constant time.
  [[nodiscard]] virtual std::optional<Degrees> degrees() const { return {}; }
  /// In constant time.
  [[nodiscard]] virtual std::optional<PathBounds> path_bounds() const { return {}; }
  /// By any exact method that beats searching the graph.
  [[nodiscard]] virtual std::optional<Histogram> histogram(const Reserve& /*reserve*/) const { return {}; }
  /// Generators of a group of symmetries. The engine then searches once per orbit.
  [[nodiscard]] virtual std::vector<Symmetry> symmetries() const { return {}; }
  /// In constant time, given the capacity of each link class.
  [[nodiscard]] virtual CutBounds cut_bounds(std::span<const Rational> /*capacities*/) const { return {}; }
  /// Promising ways to halve the hosts. The engine balances and improves them.
  [[nodiscard]] virtual std::vector<Cut> natural_cuts() const {
    return {[half = hosts() / 2](Count node) { return node < half; }};
  }
  /// Nodes of one group are racked together, and groups in rising order.
  [[nodiscard]] virtual Count group(Count node) const { return node; }
  /// The same names for every node.
  [[nodiscard]] virtual std::vector<Coordinate> coordinates(Count /*node*/) const { return {}; }
  [[nodiscard]] virtual Drawing drawing() const { return Drawing::ring; }
  /// The memory that neighbours() takes for its tables, where that grows with the links.
  [[nodiscard]] virtual Count table_bytes() const { return 0; }

  /// The endpoints at each host of a network that exists; empty if each has p. They apply at the
  /// default p, which must be the largest of them.
  [[nodiscard]] virtual std::span<const Count> attached() const { return {}; }
  /// What the user should know about this network, such as how its file was read.
  [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }

 private:
  Outline outline_;
};

}  // namespace topofront
