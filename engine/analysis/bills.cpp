#include "engine/analysis/bills.hpp"

#include <fmt/format.h>

#include "engine/analysis/model_settings.hpp"
#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

constexpr Count kMaxBillLinks = 2'000'000'000;
constexpr Count kFloorBytesPerNode = 40;
constexpr size_t kMostKeptBills = 1024;
constexpr Count kMostLinksForBills = 5'000'000;

/// What its degrees say of any network.
Makeup plain_makeup(Analysis& analysis) {
  const Topology& topology = analysis.topology();
  const Degrees& degrees = analysis.degrees();
  const Count others = topology.nodes() - topology.hosts();
  Makeup makeup{.hosts = {topology.hosts(), degrees.lowest, others == 0 ? 2 * degrees.links : 0}};
  makeup.others[0] = {others, degrees.lowest,
                      others == 0 ? 0 : 2 * degrees.links - Wide{topology.hosts()} * degrees.highest_at_host};
  if (others == 0 && !topology.outline().has_parallel_links) makeup.fans[0] = {degrees.links, degrees.lowest};
  return makeup;
}

}  // namespace

const Bill& Bills::bill(Count p) {
  if (bill_ && bill_->first == p) return bill_->second;
  const Topology& topology = analysis_.topology();
  if (topology.nodes() > kMaxFloorNodes || analysis_.degrees().links > kMaxBillLinks) {
    throw InputError(fmt::format(
        "{} is past the limit for a floor layout, of {} and {}; choose a smaller network",
        analysis_.shape().name(), counted(kMaxFloorNodes, "node"), counted(kMaxBillLinks, "link")));
  }
  analysis_.reserve(add_capped(topology.table_bytes(), topology.nodes() * kFloorBytesPerNode));
  const Model& model = analysis_.settings().model;
  const auto endpoints_at = [&](Count node) { return analysis_.endpoints_at(node, p); };
  return bill_
      .emplace(p, make_bill({topology, analysis_.built_graph(), endpoints_at, *model.catalogue, model.floor,
                             analysis_.settings().tick}))
      .second;
}

const BillTotals& Bills::totals(Count p) {
  if (const auto known = totals_.find(p); known != totals_.end()) return known->second;
  const Model& model = analysis_.settings().model;
  const auto add_up = [&] {
    // The bills of many values of p read the links quicker from a graph.
    if (totals_.size() > 1 && analysis_.degrees().links <= kMostLinksForBills && analysis_.graph_fits())
      analysis_.graph();
    const Bill& made = bill(p);
    Fields fields{{"metres", made.metres}, {"racks", made.racks}};
    if (!made.obstacle.empty()) return fields;
    fields.set("cost", made.cost);
    if (made.watts) fields.set("watts", *made.watts);
    return fields;
  };
  const Fields found = analysis_.memo().recall(
      kMethod, [&] { return fmt::format("p={} {}", p, digest(cache_key(kCostGroup, model))); }, add_up);
  if (totals_.size() == kMostKeptBills) totals_.clear();
  // A cache may hold 0 watts for a catalogue that has none.
  return totals_[p] = {found.at("metres"), found.at("racks"), found.find("cost"),
                       model.catalogue->has_any_watts() ? found.find("watts") : std::nullopt};
}

const LeastBill& Bills::least(Count p) {
  if (least_ && least_->first == p) return least_->second;
  const Settings& settings = analysis_.settings();
  const auto* known =
      settings.use_structure ? dynamic_cast<const KnowsMakeup*>(&analysis_.topology()) : nullptr;
  const LeastParts parts{.nodes = analysis_.topology().nodes(),
                         .links = analysis_.degrees().links,
                         .endpoints = analysis_.endpoints(p),
                         .p = analysis_.is_uneven(p) ? 1 : p,
                         .radix = analysis_.radix(p),
                         .makeup = known == nullptr ? plain_makeup(analysis_) : known->makeup()};
  return least_
      .emplace(p, settings.bill_bounds
                      ? settings.bill_bounds->least(parts)
                      : BillBounds(*settings.model.catalogue, settings.model.floor).least(parts))
      .second;
}

}  // namespace topofront
