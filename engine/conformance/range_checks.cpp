// The checks on a ranged family: each design that fits must lie within the bounds of every range around it.
#include <fmt/format.h>

#include "engine/analysis/bills.hpp"
#include "engine/analysis/bisection.hpp"
#include "engine/base/random.hpp"
#include "engine/conformance/conformance.hpp"
#include "engine/design/range_list.hpp"

namespace topofront {
namespace {

/// Past so many designs of one space, a thinning sample is checked.
constexpr Count kMostRangeChecks = 10'000;

/// The first promise of the bounds that the design breaks; null if it keeps all.
const char* broken_promise(const RangeBounds& range, Analysis& analysis, const Interval& offered, Count p) {
  const Topology& topology = analysis.topology();
  const Degrees& degrees = analysis.degrees();
  if (!range.nodes.holds(topology.nodes()) || !range.hosts.holds(topology.hosts())) return "nodes or hosts";
  if (!range.links.holds(static_cast<Count>(degrees.links))) return "links";
  if (range.degree > degrees.highest || range.host_degree > degrees.highest_at_host) return "degree";
  if (!range.default_p.holds(topology.outline().default_p) || range.p.max < offered.max ||
      range.p.min > std::max<Count>(offered.min, 1))
    return "p";
  if (const auto& paths = analysis.paths();
      paths && (range.paths.diameter > paths->diameter || range.paths.mean > paths->mean))
    return "paths";
  if (range.cut_per_host &&
      *range.cut_per_host * (topology.hosts() / 2) < *analysis.facet<Cuts>().of_hosts().formula().most)
    return "cut_per_host";
  const BillTotals& bill = analysis.facet<Bills>().totals(Cluster(analysis, p));
  const LeastBill least = analysis.settings().bill_bounds_for({})->least(
      {range.nodes.min, range.links.min, Wide{range.hosts.min} * p, p, 0, range.makeup});
  const bool overprices = bill.cost && (!least.is_buildable || least.cost > *bill.cost);
  return overprices || least.metres > bill.metres ? "makeup" : nullptr;
}

class RangeCheck {
 public:
  RangeCheck(const Selection& selection, const Envelope& envelope)
      : selection_(selection), envelope_(envelope) {
    // Unequal capacities and small racks, so that small designs put every term to the test.
    for (const std::string& name : selection.family->info().link_classes)
      settings_.model.capacities[name] = 1 + std::ssize(settings_.model.capacities) % 2;
    settings_.model.floor.rack_endpoints = 4;
    settings_.bill_bounds = std::make_shared<const std::map<Copies, BillBounds>>(
        std::map<Copies, BillBounds>{{{}, bill_bounds_of(settings_.model, {})}});
  }

  std::string run() {
    const Capacities capacities(settings_.model.capacities, *selection_.family);
    const RangeList list(selection_, envelope_, capacities);
    descend(list, list.top());
    return failure_;
  }

 private:
  void descend(const RangeList& list, const Opened& opened) {
    for (const Opened::Offer& offer : opened.offers) check(offer);
    for (const DesignRange& range : opened.ranges) {
      if (!failure_.empty()) return;
      around_.push_back(list.bounds(range).value_or(RangeBounds{}));
      descend(list, list.open(range));
      around_.pop_back();
    }
  }

  void check(const Opened::Offer& offer) {
    if (++offers_ > kMostRangeChecks && random_.below(offers_) >= kMostRangeChecks) return;
    Analysis analysis({selection_.family, offer.arguments}, settings_);
    const Count hosts = analysis.topology().hosts();
    const Count p = std::max<Count>(1, ceil_div(envelope_.endpoints.min, hosts));
    if (analysis.topology().nodes() > envelope_.nodes.max || mul_capped(hosts, p) > envelope_.endpoints.max ||
        analysis.degrees().highest > envelope_.max_degree || analysis.radix(p) > envelope_.max_radix)
      return;
    for (const RangeBounds& range : around_) {
      const char* broken = broken_promise(range, analysis, offer.p, p);
      if (broken != nullptr && failure_.empty())
        failure_ = fmt::format("{}: it lies outside the bounds on {} of a range that holds it",
                               analysis.shape().name(), broken);
    }
  }

  const Selection& selection_;
  Envelope envelope_;
  Settings settings_;
  std::vector<RangeBounds> around_;
  std::string failure_;
  Count offers_ = 0;
  Random random_{1};
};

}  // namespace

std::string check_ranges(const Selection& selection, const Envelope& envelope) {
  return is_ranged(*selection.family) ? RangeCheck(selection, envelope).run() : "";
}

}  // namespace topofront
