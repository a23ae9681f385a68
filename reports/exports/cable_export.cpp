#include "reports/exports/cable_export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/bills.hpp"
#include "engine/base/text.hpp"
#include "reports/exports/ports.hpp"

namespace topofront {
namespace {

Cell port_cell(std::string port) {
  const bool is_number = parse_integer(port) && std::to_string(*parse_integer(port)) == port;
  return {std::move(port), is_number};
}

class CableTable {
 public:
  explicit CableTable(const ExportJob& job)
      : model_(job.analysis.settings().model),
        capacities_(job.analysis.capacities()),
        ports_(job),
        floor_(
            job.analysis.topology(), [&](Count node) { return job.analysis.endpoints_at(node, job.p); },
            model_.floor),
        has_speeds_(!ports_.endpoint_speed(0).empty()) {
    ports_.each_link([&](Node node, Count arc) { cables_.emplace_back(node, arc); });
    ports_.each_endpoint([&](Node node, Count slot, Count endpoint) {
      if (endpoint < ports_.servers()) cables_.emplace_back(node, -1 - slot);
      has_adapters_ = has_adapters_ ||
                      (ports_.installed(endpoint) != nullptr && !ports_.installed(endpoint)->adapter.empty());
    });
    has_capacities_ =
        std::ranges::any_of(job.analysis.shape().family->info().link_classes, [&](const std::string& name) {
          return model_.capacities.contains(name) && model_.capacities.at(name) != 1;
        });
  }

  [[nodiscard]] Table table() const {
    std::vector<Column> columns;
    for (const char* name : {"cable", "from_rack", "from_switch", "from_port", "to_rack", "to_switch",
                             "to_port", "to_endpoint", "class", "length_m", "part"})
      columns.push_back({name});
    if (ports_.names_switches()) columns.insert(columns.end(), {{"from_switch_name"}, {"to_switch_name"}});
    if (has_adapters_) columns.push_back({"adapter"});
    if (has_speeds_) columns.push_back({"speed"});
    if (has_capacities_) columns.push_back({"capacity"});
    return {columns, cables_.size(), [this](size_t i) { return row(i); }};
  }

 private:
  [[nodiscard]] Count length_between(Count rack, Count far_rack) const {
    return floor_.length(std::abs(floor_.spot(rack).column - floor_.spot(far_rack).column),
                         std::abs(floor_.spot(rack).row - floor_.spot(far_rack).row));
  }

  [[nodiscard]] std::vector<Cell> row(size_t i) const {
    const auto [node, arc] = cables_[i];
    const bool is_link = arc >= 0;
    const Count slot = -1 - arc;
    const Count endpoint = ports_.first_endpoint(node) + slot;
    const Node far = is_link ? ports_.graph.target(arc) : node;
    const Cabling::Endpoint* const installed = is_link ? nullptr : ports_.installed(endpoint);
    const std::string server_port =
        installed == nullptr || installed->server_port.empty() ? "1" : installed->server_port;
    const Count rack = floor_.rack_of(node);
    const Count far_rack = is_link ? floor_.rack_of(far) : rack + slot / model_.floor.rack_endpoints;
    const Count length = length_between(rack, far_rack);
    std::vector<Cell> cells = {
        Cell::of(i),
        Cell::of(rack),
        Cell::of(node),
        port_cell(is_link ? ports_.link_port(node, arc) : ports_.endpoint_port(node, slot)),
        Cell::of(far_rack),
        is_link ? Cell::of(far) : Cell{},
        port_cell(is_link ? ports_.link_port(far, ports_.reverse(node, arc)) : server_port),
        {is_link ? "" : ports_.server_name(endpoint)},
        {is_link ? capacities_.names[ports_.graph.link_class(arc)] : "endpoint"},
        Cell::of(Rational(length, kMillimetres)),
        {model_.catalogue->cable_for(length)->name}};
    if (ports_.names_switches())
      cells.insert(cells.end(), {{ports_.switch_name(node)}, {is_link ? ports_.switch_name(far) : ""}});
    if (has_adapters_) cells.push_back({installed == nullptr ? "" : installed->adapter});
    if (has_speeds_) cells.push_back({is_link ? ports_.link_speed(arc) : ports_.endpoint_speed(endpoint)});
    if (has_capacities_)
      cells.push_back(Cell::of(is_link ? capacities_.of_class[ports_.graph.link_class(arc)] : 1));
    return cells;
  }

  const Model& model_;
  const Capacities& capacities_;
  Ports ports_;
  FloorPlan floor_;
  // A link is a node and an arc; an endpoint's cable is a node and, counting down from -1, a slot.
  std::vector<std::pair<Node, Count>> cables_;
  bool has_speeds_;
  bool has_adapters_ = false;
  bool has_capacities_ = false;
};

}  // namespace

void write_cables(const ExportJob& job, std::ostream& out) {
  if (const Bill& bill = job.analysis.facet<Bills>().bill(job.p); !bill.obstacle.empty())
    throw InputError(fmt::format("it cannot be built: {}; add such a part with --catalogue", bill.obstacle));
  const CableTable cables(job);
  job.write_table(cables.table(), out);
}

}  // namespace topofront
