// The facet of a wiring's bills, of which there is one for each cluster.
#pragma once

#include <map>
#include <optional>
#include <utility>

#include "engine/analysis/cluster.hpp"
#include "engine/hardware/installer.hpp"

namespace topofront {

struct BillTotals {
  Rational metres;
  Rational racks;
  std::optional<Rational> cost;   ///< empty if no parts can build it
  std::optional<Rational> watts;  ///< likewise, and if the catalogue has none
};

/// Of all links, those of endpoints included.
struct LinkTotals {
  Rational bundles;
  Rational longest;                       ///< in metres
  std::optional<Rational> optical_share;  ///< empty if no parts can build it
};

/// What takes the cluster from `since` endpoints to its own. It reads the graph of the whole design, which
/// must stay built. Throws InputError past a limit on size.
Installer installer_of(const Cluster& cluster, Count since = 0, bool counts_bundles = false);

/// The bill of that step. Its lines point into the catalogue.
Bill bill_of(const Cluster& cluster, Count since = 0);

/// Lower bounds on the parts of one copy as it stands, in constant time.
LeastParts least_parts(const Cluster& cluster);

/// The model's, for designs with those copies. A stored graph may have capacities of its own.
BillBounds bill_bounds_of(const Model& model, const Copies& copies, std::vector<Rational> capacities = {});

/// It belongs to the analysis of the whole design.
class Bills : public Facet {
 public:
  static constexpr Method kMethod{"bill", 1};
  static constexpr Method kLinksMethod{"cabling", 1};

  explicit Bills(Analysis& analysis) : analysis_(analysis) {}

  const BillTotals& totals(const Cluster& cluster);
  /// These two are valid until they are asked for another cluster.
  const LinkTotals& links(const Cluster& cluster);
  /// Lower bounds on the totals, in constant time. They never fall as p rises, unless hosts differ or some
  /// endpoints are left out.
  const LeastBill& least(const Cluster& cluster);

 private:
  Analysis& analysis_;
  std::map<Cluster::Key, BillTotals> totals_;
  std::optional<std::pair<Cluster::Key, LinkTotals>> links_;
  std::optional<std::pair<Cluster::Key, LeastBill>> least_;
};

inline Bills& bills_of(const Cluster& cluster) { return cluster.whole().facet<Bills>(); }

}  // namespace topofront
