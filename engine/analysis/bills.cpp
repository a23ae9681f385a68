#include "engine/analysis/bills.hpp"

#include <fmt/format.h>

#include "engine/analysis/model_settings.hpp"
#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"
#include "engine/design/stored_shape.hpp"
#include "engine/hardware/standing.hpp"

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

/// Whether each link is one cable on the FloorPlan, so that the links can be streamed.
bool is_plain(const Cluster& cluster) {
  const Hardware& hardware = cluster.hardware();
  return !cluster.is_partial() && !hardware.racks_servers(cluster.copies()) && !hardware.endpoint_gbps &&
         hardware.spare_ports == 0 && cluster.settings().model.catalogue->modules.empty();
}

void require_floor(const Cluster& cluster, const Rational& endpoint_links) {
  Analysis& whole = cluster.whole();
  const Count copies = cluster.copies().count();
  if (mul_capped(whole.topology().nodes(), copies) <= kMaxFloorNodes &&
      (endpoint_links + whole.degrees().links) * copies <= kMaxBillLinks)
    return;
  throw InputError(
      fmt::format("{} is past the limit for a floor layout, of {} and {}; choose a smaller network",
                  cluster.design().name(), counted(kMaxFloorNodes, "node"), counted(kMaxBillLinks, "link")));
}

std::vector<Phase> phases_of(const Cluster& cluster, Count since) {
  const Graph& graph = cluster.whole().graph();
  std::vector<Phase> phases(graph.nodes(), Phase::later);
  for (const auto& [phase, hosts] :
       {std::pair(Phase::now, cluster.hosts()), std::pair(Phase::earlier, cluster.at_size(since).hosts())}) {
    if (hosts == 0) continue;
    const std::vector<bool> stands = standing_nodes(graph, hosts, cluster.settings().tick);
    for (Node node = 0; node < graph.nodes(); ++node) phases[node] = stands[node] ? phase : phases[node];
  }
  return phases;
}

/// Capacities change a bill only through the rates.
std::string bill_inputs(const Cluster& cluster) {
  return fmt::format("{} {}{}", cluster.cache_inputs(),
                     digest(cache_key(kCostGroup, cluster.settings().model)),
                     cluster.hardware().endpoint_gbps ? " " + cluster.whole().capacities().key() : "");
}

}  // namespace

Installer installer_of(const Cluster& cluster, Count since, bool counts_bundles) {
  Analysis& whole = cluster.whole();
  require_floor(cluster, whole.endpoints(cluster.whole_p()));
  EndpointOrder order = cluster.order();
  whole.require_spare(
      Installer::bytes_for(whole.topology().nodes(), whole.degrees().links, order.size(), cluster.copies()),
      "choosing the parts");
  const Model& model = cluster.settings().model;
  return Installer({.topology = whole.topology(),
                    .graph = whole.graph(),
                    .order = std::move(order),
                    .copies = cluster.copies(),
                    .capacities = whole.capacities().of_class,
                    .catalogue = *model.catalogue,
                    .floor = model.floor,
                    .hardware = model.hardware,
                    .phases = phases_of(cluster, since),
                    .earlier_endpoints = since,
                    .endpoints = cluster.endpoints().floor(),
                    .counts_bundles = counts_bundles,
                    .tick = cluster.settings().tick});
}

Bill bill_of(const Cluster& cluster, Count since) {
  if (since > 0 || !is_plain(cluster)) return installer_of(cluster, since).run();
  require_floor(cluster, 0);
  Analysis& whole = cluster.whole();
  whole.reserve(add_capped(whole.topology().table_bytes(), whole.topology().nodes() * kFloorBytesPerNode));
  const Model& model = cluster.settings().model;
  const auto endpoints_at = [&](Count node) { return whole.endpoints_at(node, cluster.whole_p()); };
  return make_bill({whole.topology(), whole.built_graph(), endpoints_at, *model.catalogue, model.floor,
                    cluster.settings().tick});
}

LeastParts least_parts(const Cluster& cluster) {
  Analysis& whole = cluster.whole();
  const Topology& topology = whole.topology();
  const Count p = cluster.whole_p();
  const auto* known = whole.settings().use_structure ? dynamic_cast<const KnowsMakeup*>(&topology) : nullptr;
  const LeastParts parts{.nodes = topology.nodes(),
                         .links = whole.degrees().links,
                         .endpoints = whole.endpoints(p),
                         .p = whole.is_uneven(p) ? 1 : p,
                         .radix = whole.radix(p),
                         .makeup = known == nullptr ? plain_makeup(whole) : known->makeup(),
                         .most_p = p,
                         .has_runs_as_groups = known != nullptr,
                         .may_lack_blocks = !whole.attached(p).empty()};
  if (!cluster.is_partial()) return parts;
  const Count hosts = cluster.hosts();
  const Count installed = cluster.endpoints().floor() / cluster.copies().rails;
  const Rational share(hosts, topology.hosts());
  if (share == 1 || (known != nullptr && known->thins_evenly()))
    return parts.thinned_evenly(hosts, installed, share);
  const Wide lost = Wide{topology.nodes() - hosts} * whole.degrees().highest;
  return parts.thinned(hosts, installed, 0,
                       lost < parts.links ? Rational(parts.links - lost, parts.links) : 0);
}

BillBounds bill_bounds_of(const Model& model, const Copies& copies, std::vector<Rational> capacities) {
  for (const auto& entry : model.capacities) capacities.push_back(entry.second);
  return {*model.catalogue, model.floor, model.hardware, copies, capacities};
}

const BillTotals& Bills::totals(const Cluster& cluster) {
  if (const auto known = totals_.find(cluster.key()); known != totals_.end()) return known->second;
  const auto add_up = [&] {
    // The bills of many values of p read the links quicker from a graph.
    if (totals_.size() > 1 && analysis_.degrees().links <= kMostLinksForBills && analysis_.graph_fits())
      analysis_.graph();
    const Bill made = bill_of(cluster);
    Fields fields{{"metres", made.metres}, {"racks", made.racks}};
    if (!made.obstacle.empty()) return fields;
    fields.set("cost", made.cost);
    if (made.watts) fields.set("watts", *made.watts);
    return fields;
  };
  const Fields found = analysis_.memo().recall(
      kMethod, [&] { return bill_inputs(cluster); }, add_up);
  if (totals_.size() == kMostKeptBills) totals_.clear();
  // A cache may hold 0 watts for a catalogue that has none.
  const bool has_watts = analysis_.settings().model.catalogue->has_any_watts();
  return totals_[cluster.key()] = {found.at("metres"), found.at("racks"), found.find("cost"),
                                   has_watts ? found.find("watts") : std::nullopt};
}

const LinkTotals& Bills::links(const Cluster& cluster) {
  if (links_ && links_->first == cluster.key()) return links_->second;
  const auto inputs = [&] {
    return bill_inputs(cluster) + optics_key(*analysis_.settings().model.catalogue);
  };
  const Fields found = analysis_.memo().recall(kLinksMethod, inputs, [&] {
    const Bill made = installer_of(cluster, 0, true).run();
    Fields fields{{"bundles", made.links.bundles}, {"longest", Rational(made.links.longest, kMillimetres)}};
    if (made.obstacle.empty()) fields.set("optical", Rational(made.links.optical, made.links.all));
    return fields;
  });
  return links_
      .emplace(cluster.key(), LinkTotals{found.at("bundles"), found.at("longest"), found.find("optical")})
      .second;
}

const LeastBill& Bills::least(const Cluster& cluster) {
  if (least_ && least_->first == cluster.key()) return least_->second;
  const Settings& settings = analysis_.settings();
  const LeastParts parts = least_parts(cluster);
  const bool has_own_rates =
      cluster.hardware().endpoint_gbps && !stored_graph_of(analysis_.topology()).speeds.empty();
  const BillBounds* ready = has_own_rates ? nullptr : settings.bill_bounds_for(cluster.copies());
  return least_
      .emplace(cluster.key(), ready != nullptr ? ready->least(parts)
                                               : bill_bounds_of(settings.model, cluster.copies(),
                                                                analysis_.capacities().of_class)
                                                     .least(parts))
      .second;
}

}  // namespace topofront
