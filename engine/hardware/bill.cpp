#include "engine/hardware/bill.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "engine/base/text.hpp"
#include "engine/graph/drawn_rows.hpp"

namespace topofront {
namespace {

/// How many switches need each number of ports, and how many cables span each offset between racks.
struct Needs {
  std::map<Count, Wide> switches;
  std::vector<Count> cables;  // rows apart * columns + columns apart
};

/// The neighbours of each node, from the quickest source at hand.
class FarEnds {
 public:
  explicit FarEnds(const BillRequest& request) : topology_(request.topology), graph_(request.graph) {
    if (const auto* drawn = dynamic_cast<const DrawnRows*>(&topology_); drawn != nullptr && graph_ == nullptr)
      rows_ = drawn->rows();
  }

  /// Valid until the next call.
  std::span<const Node> of(Count node) {
    if (graph_ != nullptr) return graph_->neighbours(static_cast<Node>(node));
    if (const Count degree = std::ssize(rows_) / topology_.nodes(); degree > 0)
      return rows_.subspan(node * degree, degree);
    links_.clear();
    topology_.neighbours(node, links_);
    ends_.resize(links_.size());
    std::transform(links_.begin(), links_.end(), ends_.begin(),
                   [](const Link& link) { return static_cast<Node>(link.to); });
    return ends_;
  }

 private:
  const Topology& topology_;
  const Graph* graph_;
  std::span<const Node> rows_;
  std::vector<Link> links_;
  std::vector<Node> ends_;
};

Needs count_needs(const BillRequest& request, const FloorPlan& plan) {
  const RackGrid& floor = plan.grid();
  const Topology& topology = request.topology;
  const Count rack_endpoints = request.floor.rack_endpoints;
  Needs needs{{}, std::vector<Count>(floor.rows() * floor.columns())};
  const auto cables_between = [&, columns = floor.columns()](RackGrid::Spot a, RackGrid::Spot b) -> Count& {
    return needs.cables[std::abs(a.row - b.row) * columns + std::abs(a.column - b.column)];
  };
  std::vector<RackGrid::Spot> spots(topology.nodes());
  for (Count node = 0; node < topology.nodes(); ++node) spots[node] = floor.spot(plan.rack_of(node));
  FarEnds far_ends(request);
  for (Count node = 0; node < topology.nodes(); ++node) {
    if (node % 4096 == 4095) pulse(request.tick);
    const std::span<const Node> others = far_ends.of(node);
    const RackGrid::Spot here = spots[node];
    for (const Node other : others) cables_between(here, spots[other]) += other > node ? 1 : 0;
    const Count endpoints = request.endpoints_at(node);
    ++needs.switches[std::ssize(others) + endpoints];
    for (Count left = endpoints, rack = plan.rack_of(node); left > 0; left -= rack_endpoints, ++rack) {
      cables_between(spots[node], floor.spot(rack)) += std::min(left, rack_endpoints);
    }
  }
  return needs;
}

void buy(Bill& bill, const Catalogue& catalogue, const Needs& needs, const RackGrid& floor) {
  for (const Part* part : catalogue.parts()) bill.lines.push_back({part});
  Wide all_length = 0;
  Count longest_unmet = 0;
  for (Count offset = 0; offset < std::ssize(needs.cables); ++offset) {
    const Wide count = needs.cables[offset];
    if (count == 0) continue;
    const Count length = floor.length(offset % floor.columns(), offset / floor.columns());
    all_length += count * length;
    if (const Part* part = catalogue.cable_for(length)) {
      Bill::Line& line = bill.lines[catalogue.place_of(*part)];
      line.count += count;
      line.length += count * length;
    } else {
      longest_unmet = std::max(longest_unmet, length);
    }
  }
  bill.metres = {all_length, kMillimetres};
  if (longest_unmet > 0)
    bill.obstacle =
        fmt::format("no cable in the catalogue reaches {} m", Rational(longest_unmet, kMillimetres).str());
  for (const auto& [ports, count] : needs.switches) {
    if (const Part* part = catalogue.switch_for(ports)) {
      bill.lines[catalogue.place_of(*part)].count += count;
    } else {
      bill.obstacle = fmt::format("no switch in the catalogue has {}", counted(ports, "port"));
    }
  }
}

}  // namespace

Rational Bill::Line::cost() const {
  return (Rational(count) * part->price + Rational(length, kMillimetres) * part->price_per_metre) /
         kMillionths;
}

std::optional<Rational> Bill::Line::watts() const {
  return part->has_watts ? std::optional(Rational(count) * Rational(part->watts, kMillionths)) : std::nullopt;
}

void Bill::add_up() {
  std::erase_if(lines, [](const Line& line) { return line.count == 0; });
  for (const Line& line : lines) {
    cost = cost + line.cost();
    watts = watts && line.watts() ? std::optional(*watts + *line.watts()) : std::nullopt;
  }
}

Bill make_bill(const BillRequest& request) {
  const FloorPlan plan(request.topology, request.endpoints_at, request.floor);
  Bill bill{.racks = plan.grid().racks()};
  buy(bill, request.catalogue, count_needs(request, plan), plan.grid());
  bill.add_up();
  return bill;
}

}  // namespace topofront
