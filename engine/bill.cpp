#include "engine/bill.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "engine/analysis.hpp"
#include "engine/drawn_rows.hpp"
#include "engine/text.hpp"

namespace topofront {
namespace {

constexpr Count kMaxBillLinks = 2'000'000'000;
constexpr Count kFloorBytesPerNode = 40;

/// How many switches need each number of ports, and how many cables span each offset between racks.
struct Needs {
  std::map<Count, Wide> switches;
  std::vector<Count> cables;  // rows apart * columns + columns apart
};

Needs survey(const Topology& topology, const Floor& floor, const std::function<Count(Count)>& endpoints_at,
             Count rack_endpoints) {
  Needs needs{{}, std::vector<Count>(floor.rows() * floor.columns())};
  const auto cables_between = [&, columns = floor.columns()](Floor::Spot a, Floor::Spot b) -> Count& {
    return needs.cables[std::abs(a.row - b.row) * columns + std::abs(a.column - b.column)];
  };
  std::vector<Floor::Spot> spots(topology.nodes());
  for (Count node = 0; node < topology.nodes(); ++node) spots[node] = floor.spot(floor.rack_of(node));
  const auto* drawn = dynamic_cast<const DrawnRows*>(&topology);
  const std::span<const Node> rows = drawn == nullptr ? std::span<const Node>() : drawn->rows();
  const Count row_length = std::ssize(rows) / topology.nodes();
  std::vector<Link> links;
  for (Count node = 0; node < topology.nodes(); ++node) {
    const auto lay_to = [&, from = spots[node]](Count other) {
      cables_between(from, spots[other]) += other > node ? 1 : 0;
    };
    links.clear();
    if (rows.empty()) topology.neighbours(node, links);
    for (const Link& link : links) lay_to(link.to);
    for (const Node other : rows.subspan(node * row_length, row_length)) lay_to(other);
    const Count endpoints = endpoints_at(node);
    ++needs.switches[std::ssize(links) + row_length + endpoints];
    for (Count left = endpoints, rack = floor.rack_of(node); left > 0; left -= rack_endpoints, ++rack) {
      cables_between(spots[node], floor.spot(rack)) += std::min(left, rack_endpoints);
    }
  }
  return needs;
}

void buy(Bill& bill, const Catalogue& catalogue, const Needs& needs, const Floor& floor) {
  for (const Part& part : catalogue.switches) bill.lines.push_back({&part, true});
  for (const Part& part : catalogue.cables) bill.lines.push_back({&part, false});
  Wide all_length = 0;
  Count longest_unmet = 0;
  for (Count offset = 0; offset < std::ssize(needs.cables); ++offset) {
    const Wide count = needs.cables[offset];
    if (count == 0) continue;
    const Count length = floor.length(offset % floor.columns(), offset / floor.columns());
    all_length += count * length;
    if (const Part* part = catalogue.cable_for(length)) {
      Bill::Line& line = bill.lines[catalogue.switches.size() + (part - catalogue.cables.data())];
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
      bill.lines[part - catalogue.switches.data()].count += count;
    } else {
      bill.obstacle = fmt::format("no switch in the catalogue has {}", counted(ports, "port"));
    }
  }
  std::erase_if(bill.lines, [](const Bill::Line& line) { return line.count == 0; });
}

}  // namespace

Rational Bill::Line::cost() const {
  return (Rational(count) * part->price + Rational(length, kMillimetres) * part->price_per_metre) /
         kMillionths;
}

Bill make_bill(Analysis& analysis, Count p) {
  const Topology& topology = analysis.topology();
  const Model& model = analysis.settings().model;
  if (topology.nodes() > kMaxFloorNodes || analysis.degrees().links > kMaxBillLinks) {
    throw InputError(fmt::format(
        "{} is past the limit for a floor layout, of {} and {}; choose a smaller network",
        analysis.shape().name(), counted(kMaxFloorNodes, "node"), counted(kMaxBillLinks, "link")));
  }
  analysis.reserve(add_capped(topology.table_bytes(), topology.nodes() * kFloorBytesPerNode));
  const auto endpoints_at = [&](Count node) { return analysis.endpoints_at(node, p); };
  const Floor floor(topology, endpoints_at, model.floor);
  Bill bill{.racks = floor.racks()};
  buy(bill, *model.catalogue, survey(topology, floor, endpoints_at, model.floor.rack_endpoints), floor);
  for (const Bill::Line& line : bill.lines) {
    bill.cost = bill.cost + line.cost();
    bill.watts = bill.watts + line.watts();
  }
  return bill;
}

}  // namespace topofront
