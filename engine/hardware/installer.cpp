#include "engine/hardware/installer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"

namespace topofront {

Count Installer::bytes_for(Count nodes, Wide links, Count rail_endpoints, const Copies& copies) {
  const Wide bytes = Wide{nodes} * (120 + 4 * copies.count()) + links * 2 * sizeof(End) +
                     Wide{rail_endpoints} * (sizeof(End) + sizeof(Adapter));
  return static_cast<Count>(std::min<Wide>(bytes, kUnbounded));
}

Installer::Installer(InstallRequest request)
    : request_(std::move(request)),
      racking_(request_.topology, request_.order, request_.copies, request_.hardware, request_.floor),
      link_ends_(request_.graph.arcs()),
      switch_ends_(request_.order.size()),
      rack_phases_(racking_.grid().racks(), Phase::later) {
  rate_of(1);
  for (const Rational& capacity : request_.capacities) class_rates_.push_back(rate_of(capacity));
  route_at_.resize(racking_.grid().rows() * racking_.grid().columns() * rates_.size());
  for (const Part* part : request_.catalogue.parts()) bill_.lines.push_back({part});
  choose_switches();
}

size_t Installer::rate_of(const Rational& capacity) {
  const LinkRate rate(request_.hardware, request_.copies.planes, capacity);
  if (std::ranges::count(rates_, rate) == 0) rates_.push_back(rate);
  return std::ranges::find(rates_, rate) - rates_.begin();
}

/// Links of different rates share no port.
void Installer::choose_switches() {
  const Graph& graph = request_.graph;
  const auto ports_for = [&](const Part& part, const std::vector<Count>& links) {
    Count ports = request_.hardware.spare_ports;
    for (size_t rate = 0; rate < links.size(); ++rate) {
      const Count lanes = links[rate] == 0 ? 1 : rates_[rate].lanes(part);
      ports = add_capped(ports, lanes == 0 ? kUnbounded : ceil_div(links[rate], lanes));
    }
    return ports;
  };
  std::map<std::vector<Count>, Node> first_alike;
  std::vector<Count> links(rates_.size());
  for (Node node = 0; node < graph.nodes(); ++node) {
    std::ranges::fill(links, 0);
    links[0] = request_.order.slots(node);
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc)
      ++links[class_rates_[graph.link_class(arc)]];
    if (const Node model = first_alike.try_emplace(links, node).first->second; model != node) {
      switches_.push_back(switches_[model]);
      all_free_ports_.push_back(all_free_ports_[model]);
      for (size_t rate = 0; rate < links.size(); ++rate) all_lanes_.push_back(all_lanes_[model * links.size() + rate]);
      continue;
    }
    const Part* best = nullptr;
    for (const Part& part : request_.catalogue.switches) {
      if (ports_for(part, links) <= part.size && (best == nullptr || part.price < best->price)) best = &part;
    }
    switches_.push_back(best);
    all_free_ports_.push_back(best == nullptr ? 0 : best->size - ports_for(*best, links));
    std::vector<std::string> needs;
    for (size_t rate = 0; rate < links.size(); ++rate) {
      const Count in_port = best == nullptr ? 1 : std::max<Count>(1, rates_[rate].lanes(*best));
      all_lanes_.push_back({static_cast<std::int32_t>(in_port), static_cast<std::int32_t>(modulo(-links[rate], in_port))});
      if (links[rate] == 0) continue;
      if (bill_.rate_error.empty()) bill_.rate_error = rates_[rate].objection(request_.catalogue);
      needs.push_back(rates_[rate].gbps() ? fmt::format("{} of {} Gb/s", counted(links[rate], "port"), rates_[rate].gbps()->str(6))
                                          : counted(links[rate], "port"));
    }
    if (request_.hardware.spare_ports > 0) needs.push_back(fmt::format("{} to spare", request_.hardware.spare_ports));
    if (best == nullptr) bill_.obstacle = "no switch in the catalogue has " + join(needs, " and ");
  }
}

const LinkParts& Installer::route(std::int32_t rack, std::int32_t far_rack, size_t rate) {
  const RackGrid& grid = racking_.grid();
  const auto [columns, rows] = racking_.apart(rack, far_rack);
  const LinkParts*& known = route_at_[(rows * grid.columns() + columns) * rates_.size() + rate];
  if (known == nullptr) known = &routes_.emplace_back(request_.catalogue, rates_[rate], grid.length(columns, rows));
  return *known;
}

Count Installer::free_lanes(Node node, size_t rate) const {
  const Lanes& lanes = lanes_[node * rates_.size() + rate];
  return lanes.free + free_ports_[node] * lanes.in_port;
}

void Installer::leave_idle(Node node, size_t rate, Count lanes) {
  Lanes& own = lanes_[node * rates_.size() + rate];
  const Count opened = std::min(free_ports_[node], ceil_div(std::max<Count>(0, lanes - own.free), own.in_port));
  free_ports_[node] -= opened;
  own.free = static_cast<std::int32_t>(std::max<Count>(0, own.free + opened * own.in_port - lanes));
}

/// A cable for some of the links that are left, or a fibre for all of them. A cable that is not full takes lanes
/// all the same, so it needs free ones, unless nothing else reaches.
LinkParts::Pick Installer::next_piece(const Run& run, const LinkParts& way, Count left) {
  const Count near_lanes = lanes_[run.node * rates_.size() + run.rate].in_port;
  const Count far_lanes = run.far ? lanes_[*run.far * rates_.size() + run.rate].in_port : request_.copies.planes;
  const Count width = run.far ? std::min(near_lanes, far_lanes) : near_lanes;
  LinkParts::Pick pick = way.cable(left, width);
  if (pick.links < pick.width) {
    const Count idle = std::min(free_lanes(run.node, run.rate), free_lanes(run.far.value_or(run.node), run.rate));
    const LinkParts::Pick fitting = way.cable(left, width, idle);
    if (fitting.part != nullptr || way.fibre() != nullptr) pick = fitting;
  }
  if (way.fibre() != nullptr &&
      (pick.part == nullptr || way.optical_price(near_lanes, far_lanes) < pick.price_each))
    return {way.fibre(), left, left};
  if (pick.part == nullptr) return {nullptr, left, left};
  if (pick.links < pick.width) leave_idle(run.node, run.rate, pick.width - pick.links);
  if (pick.links < pick.width && run.far) leave_idle(*run.far, run.rate, pick.width - pick.links);
  return pick;
}

void Installer::buy(const Part& part, Phase phase, Count length) {
  if (phase != Phase::now) return;
  Bill::Line& line = bill_.lines[request_.catalogue.place_of(part)];
  ++line.count;
  line.length += length;
}

void Installer::count_link(const Run& run, const LinkParts& way, const Part* medium, Phase phase) {
  if (medium == nullptr) longest_unmet_ = std::max(longest_unmet_, way.length());
  if (phase != Phase::now) return;
  if (medium == nullptr) unmet_length_ += way.length();
  if (medium != nullptr && medium->kind == Part::Kind::fibre) buy(*medium, phase, way.length());
  ++bill_.links.all;
  bill_.links.optical += medium != nullptr && medium->is_optical ? 1 : 0;
  bill_.links.longest = std::max(bill_.links.longest, way.length());
  if (const auto [low, high] = std::minmax(racks_[run.node], run.far_rack); request_.counts_bundles && low != high)
    bundles_.insert(low * racking_.grid().racks() + high);
}

void Installer::plug_adapter(Adapter& adapter, const Part* medium, const LinkParts& parts, Phase phase) {
  if (medium == nullptr || medium->kind != Part::Kind::fibre) {
    adapter.end = {medium, nullptr, ++adapter.plugs};
    return;
  }
  const LinkParts::Pick pick = parts.module(request_.copies.planes - plane_, request_.copies.planes);
  if (adapter.free == 0 || adapter.module->size < parts.length()) {
    buy(*pick.part, phase);
    adapter.module = pick.part;
    adapter.module_plug = ++adapter.plugs;
    adapter.free = static_cast<std::int32_t>(pick.width);
  }
  --adapter.free;
  adapter.end = {medium, adapter.module, adapter.module_plug};
}

void Installer::wire_endpoints(Node node) {
  const EndpointOrder& order = request_.order;
  const Count slots = order.slots(node);
  if (slots == 0) return;
  const Count first = order.index({node, 0});
  const Count stride = order.stride(node);
  const auto endpoint = [&](Count slot) { return (first + slot * stride) * order.rails() + rail_; };
  const auto rack_at = [&](Count slot) { return racking_.endpoint_rack(endpoint(slot), {node, slot}); };
  for (Count slot = 0; slot < slots;) {
    Run run{node, rack_at(slot), 0, 1};
    while (slot + run.links < slots && rack_at(slot + run.links) == run.far_rack) ++run.links;
    const LinkParts& way = route(racks_[node], run.far_rack, 0);
    rack_phases_[run.far_rack] = std::min(rack_phases_[run.far_rack], endpoint_phase(endpoint(slot)));
    for (const Count end = slot + run.links; slot < end;) {
      const LinkParts::Pick pick = next_piece(run, way, end - slot);
      const bool is_cable = pick.part != nullptr && pick.part->kind == Part::Kind::cable;
      if (is_cable) buy(*pick.part, endpoint_phase(endpoint(slot)), way.length());
      const std::int32_t plug = is_cable ? ++plugs_[node] : 0;
      for (const Count last = slot + pick.links; slot < last; ++slot) {
        const Phase phase = endpoint_phase(endpoint(slot));
        End& own = switch_ends_[first + slot * stride] = {pick.part, nullptr, plug};
        count_link(run, way, pick.part, phase);
        plug_adapter(adapters_[first + slot * stride], pick.part, way, phase);
        if (pick.part != nullptr && !is_cable) opticals_.push_back({&way, 0, phase, &own});
      }
    }
  }
}

/// Its links to lower nodes have their cables already.
void Installer::wire_links(Node node) {
  const Graph& graph = request_.graph;
  for (Count arc = graph.first_arc(node), row_end = graph.first_arc(node + 1); arc < row_end;) {
    const Node far = graph.target(arc);
    Run run{node, racks_[far], class_rates_[graph.link_class(arc)], 1, far};
    while (arc + run.links < row_end && graph.target(arc + run.links) == far &&
           class_rates_[graph.link_class(arc + run.links)] == run.rate)
      ++run.links;
    const LinkParts& way = route(racks_[node], run.far_rack, run.rate);
    const Phase phase = link_phase(node, far);
    for (Count next = arc; far > node && next < arc + run.links;) {
      const LinkParts::Pick pick = next_piece(run, way, arc + run.links - next);
      const bool is_cable = pick.part != nullptr && pick.part->kind == Part::Kind::cable;
      if (is_cable) buy(*pick.part, phase, way.length());
      const End near_end{pick.part, nullptr, is_cable ? ++plugs_[node] : 0};
      const End far_end{pick.part, nullptr, is_cable ? ++plugs_[far] : 0};
      for (const Count last = next + pick.links; next < last; ++next) {
        link_ends_[next] = near_end;
        link_ends_[next_arc_down_[far]++] = far_end;
        count_link(run, way, pick.part, phase);
      }
    }
    for (const Count last = arc + run.links; arc < last; ++arc) {
      const Part* medium = link_ends_[arc].medium;
      if (medium != nullptr && medium->kind == Part::Kind::fibre)
        opticals_.push_back({&way, run.rate, phase, &link_ends_[arc]});
    }
  }
}

/// Links share modules in the order of their ports, but those that need the most reach go first.
void Installer::fit_modules(Node node) {
  const auto order = [](const Optical& link) { return std::pair(link.rate, -link.parts->outreached()); };
  if (!std::ranges::is_sorted(opticals_, {}, order)) std::ranges::stable_sort(opticals_, {}, order);
  for (auto link = opticals_.begin(); link != opticals_.end();) {
    const size_t rate = link->rate;
    const auto end = std::find_if(link, opticals_.end(), [&](const Optical& other) { return other.rate != rate; });
    while (link != end) {
      const LinkParts::Pick pick = link->parts->module(end - link, lanes_[node * rates_.size() + rate].in_port);
      Phase phase = Phase::later;
      ++plugs_[node];
      for (const auto last = link + pick.links; link != last; ++link) {
        link->end->module = pick.part;
        link->end->plug = plugs_[node];
        phase = std::min(phase, link->phase);
      }
      buy(*pick.part, phase);
    }
  }
  opticals_.clear();
}

void Installer::wire_copy() {
  const Graph& graph = request_.graph;
  racks_ = racking_.switch_racks(plane_ * request_.copies.rails + rail_);
  lanes_ = all_lanes_;
  free_ports_ = all_free_ports_;
  plugs_.assign(graph.nodes(), 0);
  next_arc_down_.assign(graph.offsets().begin(), graph.offsets().end());
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (node % 1024 == 1023) pulse(request_.tick);
    if (switches_[node] != nullptr) buy(*switches_[node], request_.phases[node]);
    rack_phases_[racks_[node]] = std::min(rack_phases_[racks_[node]], request_.phases[node]);
    wire_endpoints(node);
    wire_links(node);
    fit_modules(node);
  }
}

Bill Installer::run(const std::function<void(Count plane, Count rail)>& done) {
  for (rail_ = 0; rail_ < request_.copies.rails; ++rail_) {
    adapters_.assign(request_.order.size(), {});
    for (plane_ = 0; plane_ < request_.copies.planes; ++plane_) {
      pulse(request_.tick);
      wire_copy();
      if (done) done(plane_, rail_);
    }
  }
  return finish();
}

Bill Installer::finish() {
  Wide length = unmet_length_;
  for (const Bill::Line& line : bill_.lines) length += line.length;
  bill_.metres = {length, kMillimetres};
  bill_.racks = std::ranges::count(rack_phases_, Phase::now);
  bill_.links.bundles = std::ssize(bundles_);
  if (longest_unmet_ > 0 && bill_.obstacle.empty())
    bill_.obstacle = fmt::format("no cable{} in the catalogue reaches {} m", request_.catalogue.modules.empty() ? "" : " or module",
                                 Rational(longest_unmet_, kMillimetres).str());
  if (!bill_.rate_error.empty()) bill_.obstacle = bill_.rate_error;
  bill_.add_up();
  return std::move(bill_);
}

}  // namespace topofront
