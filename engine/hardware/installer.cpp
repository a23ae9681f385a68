#include "engine/hardware/installer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace topofront {
namespace {

bool is_cable(const Part* medium) { return medium != nullptr && medium->kind == Part::Kind::cable; }

bool is_fibre(const Part* medium) { return medium != nullptr && medium->kind == Part::Kind::fibre; }

}  // namespace

Count Installer::bytes_for(Count nodes, Wide links, Count rail_endpoints, const Copies& copies) {
  const Wide bytes = Wide{nodes} * (120 + 4 * copies.count()) + links * 2 * (sizeof(End) + sizeof(Run)) +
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
  routes_.resize(racking_.grid().rows() * racking_.grid().columns() * rates_.size());
  for (const Part* part : request_.catalogue.parts()) bill_.lines.push_back({part});
  find_runs();
  choose_switches();
}

size_t Installer::rate_of(const Rational& capacity) {
  const LinkRate rate(request_.hardware, request_.copies.planes, capacity);
  if (std::ranges::count(rates_, rate) == 0) rates_.push_back(rate);
  return std::ranges::find(rates_, rate) - rates_.begin();
}

void Installer::find_runs() {
  const Graph& graph = request_.graph;
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
      const Run run{graph.target(arc), static_cast<std::uint16_t>(class_rates_[graph.link_class(arc)]), 0};
      if (arc == graph.first_arc(node) || runs_.back().far != run.far || runs_.back().rate != run.rate)
        runs_.push_back(run);
      ++runs_.back().links;
    }
  }
}

void Installer::choose_switches() {
  const Graph& graph = request_.graph;
  SwitchPorts& ports = unused_ports_.emplace(request_.catalogue, rates_, request_.hardware.spare_ports);
  std::vector<Count> links(rates_.size());
  for (Node node = 0; node < graph.nodes(); ++node) {
    std::ranges::fill(links, 0);
    links[0] = request_.order.slots(node);
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc)
      ++links[class_rates_[graph.link_class(arc)]];
    ports.add(links);
  }
  bill_.obstacle = ports.obstacle;
  bill_.rate_error = ports.rate_error;
}

inline Installer::Route& Installer::route(std::int32_t rack, std::int32_t far_rack, size_t rate) {
  const RackGrid& grid = racking_.grid();
  const auto [columns, rows] = racking_.apart(rack, far_rack);
  Route& way = routes_[(rows * grid.columns() + columns) * rates_.size() + rate];
  if (way.parts == nullptr) [[unlikely]] {
    const LinkParts& parts =
        link_parts_.emplace_back(request_.catalogue, rates_[rate], grid.length(columns, rows));
    way = {&parts, static_cast<std::int32_t>(parts.outreached()),
           parts.fibre() != nullptr && parts.cable(1, 1).part == nullptr};
  }
  return way;
}

/// A cable for some of the links that are left, or a fibre for all of them. A cable that is not full takes
/// lanes all the same, so it needs free ones, unless nothing else reaches.
LinkParts::Pick Installer::next_piece(Node node, const Run& run, const LinkParts& parts, Count left) {
  const bool is_link = run.far != kToEndpoints;
  const Count near_lanes = ports_->lanes_in_port(node, run.rate);
  const Count far_lanes = is_link ? ports_->lanes_in_port(run.far, run.rate) : request_.copies.planes;
  const Count width = is_link ? std::min(near_lanes, far_lanes) : near_lanes;
  LinkParts::Pick pick = parts.cable(left, width);
  if (pick.links < pick.width) {
    const Count idle =
        std::min(ports_->free_lanes(node, run.rate), ports_->free_lanes(is_link ? run.far : node, run.rate));
    const LinkParts::Pick fitting = parts.cable(left, width, idle);
    if (fitting.part != nullptr || parts.fibre() != nullptr) pick = fitting;
  }
  if (parts.fibre() != nullptr &&
      (pick.part == nullptr || parts.optical_price(near_lanes, far_lanes) < pick.price_each))
    return {parts.fibre(), left, left};
  if (pick.part == nullptr) return {nullptr, left, left};
  if (pick.links < pick.width) ports_->leave_idle(node, run.rate, pick.width - pick.links);
  if (pick.links < pick.width && is_link) ports_->leave_idle(run.far, run.rate, pick.width - pick.links);
  return pick;
}

void Installer::buy(const Part& part, Phase phase, Count pieces, Count length) {
  if (phase != Phase::now) return;
  Bill::Line& line = bill_.lines[request_.catalogue.place_of(part)];
  line.count += pieces;
  line.length += Wide{pieces} * length;
}

/// Fibres are bought at the end, route by route.
void Installer::count_links(Route& way, const Part* medium, Phase phase, Count links) {
  if (medium == nullptr) longest_unmet_ = std::max(longest_unmet_, way.parts->length());
  if (phase != Phase::now) return;
  (is_fibre(medium) ? way.fibres : way.others) += links;
  if (medium == nullptr) unmet_length_ += Wide{links} * way.parts->length();
  if (is_cable(medium) && medium->is_optical) bill_.links.optical += links;
}

inline void Installer::count_bundle(std::int32_t rack, std::int32_t far_rack, Phase phase) {
  if (request_.counts_bundles && phase == Phase::now && rack != far_rack)
    bundles_.insert(std::min(rack, far_rack) * racking_.grid().racks() + std::max(rack, far_rack));
}

inline void Installer::await_modules(const Route& way, size_t rate, Phase phase, Count links, End* ends) {
  if (keeps_ends_) {
    for (Count i = 0; i < links; ++i) opticals_.push_back({&way, rate, phase, 1, ends + i});
  } else if (!opticals_.empty() && opticals_.back().route->outreached == way.outreached &&
             opticals_.back().rate == rate && opticals_.back().phase == phase) {
    opticals_.back().links += links;
  } else {
    opticals_.push_back({&way, rate, phase, links, nullptr});
  }
}

/// An endpoint's planes share its modules.
void Installer::plug_endpoints(const LinkParts::Pick& piece, Route& way, Node node, Count slot) {
  const EndpointOrder& order = request_.order;
  const Count stride = order.stride(node);
  Count index = order.index({node, slot});
  const auto phase_at = [&] { return endpoint_phase(index * order.rails() + rail_); };
  if (is_cable(piece.part)) buy(*piece.part, phase_at(), 1, way.parts->length());
  const End switch_end{piece.part, nullptr, is_cable(piece.part) ? ++plugs_[node] : 0};
  const LinkParts::Pick module = way.parts->module(request_.copies.planes - plane_, request_.copies.planes);
  for (Count i = 0; i < piece.links; ++i, index += stride) {
    Adapter& adapter = adapters_[index];
    count_links(way, piece.part, phase_at(), 1);
    if (keeps_ends_) switch_ends_[index] = switch_end;
    if (!is_fibre(piece.part)) {
      adapter.end = {piece.part, nullptr, ++adapter.plugs};
      continue;
    }
    if (adapter.free == 0 || adapter.module->size < way.parts->length()) {
      buy(*module.part, phase_at());
      adapter.module = module.part;
      adapter.module_plug = ++adapter.plugs;
      adapter.free = static_cast<std::int32_t>(module.width);
    }
    --adapter.free;
    adapter.end = {piece.part, adapter.module, adapter.module_plug};
    await_modules(way, 0, phase_at(), 1, &switch_ends_[index]);
  }
}

void Installer::wire_endpoints(Node node) {
  const EndpointOrder& order = request_.order;
  for (Count slot = 0, slots = order.slots(node); slot < slots;) {
    const Count endpoint = order.endpoint(rail_, {node, slot});
    const std::int32_t rack = racking_.endpoint_rack(endpoint, {node, slot});
    const Count end =
        std::min(slots, slot + racking_.slots_in_rack(endpoint, slot, order.stride(node) * order.rails()));
    Route& way = route(racks_[node], rack, 0);
    rack_phases_[rack] = std::min(rack_phases_[rack], endpoint_phase(endpoint));
    count_bundle(racks_[node], rack, endpoint_phase(endpoint));
    while (slot < end) {
      const LinkParts::Pick piece = way.is_far
                                        ? LinkParts::Pick{way.parts->fibre(), end - slot, end - slot}
                                        : next_piece(node, {kToEndpoints, 0, 0}, *way.parts, end - slot);
      plug_endpoints(piece, way, node, slot);
      slot += piece.links;
    }
  }
}

/// The run starts at that arc. One to a lower node has its cables already.
void Installer::wire_run(Node node, const Run& run, Count arc, Route& way) {
  const Phase phase = link_phase(node, run.far);
  for (Count next = arc; run.far > node && next < arc + run.links;) {
    const LinkParts::Pick piece = next_piece(node, run, *way.parts, arc + run.links - next);
    if (is_cable(piece.part)) buy(*piece.part, phase, 1, way.parts->length());
    count_links(way, piece.part, phase, piece.links);
    const auto end_at = [&](Node own) {
      return End{piece.part, nullptr, is_cable(piece.part) ? ++plugs_[own] : 0};
    };
    std::fill_n(&link_ends_[next], piece.links, end_at(node));
    std::fill_n(&link_ends_[next_arc_down_[run.far]], piece.links, end_at(run.far));
    next += piece.links;
    next_arc_down_[run.far] += piece.links;
  }
  for (End& end : std::span(link_ends_).subspan(arc, run.links)) {
    if (is_fibre(end.medium)) await_modules(way, run.rate, phase, 1, &end);
  }
}

void Installer::wire_links(Node node) {
  const Graph& graph = request_.graph;
  for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); arc += next_run_++->links) {
    const Run& run = *next_run_;
    Route& way = route(racks_[node], racks_[run.far], run.rate);
    const Phase phase = link_phase(node, run.far);
    count_bundle(racks_[node], racks_[run.far], phase);
    if (!way.is_far || keeps_ends_) {
      wire_run(node, run, arc, way);
      continue;
    }
    // Most links of a large design go this way, which leaves nothing to choose.
    if (run.far > node) next_arc_down_[run.far] += run.links;
    way.fibres += run.far > node && phase == Phase::now ? run.links : 0;
    await_modules(way, run.rate, phase, run.links, nullptr);
  }
}

/// Links share modules in the order of their ports, but those that need the most reach go first.
void Installer::fit_modules(Node node) {
  const auto order = [](const Opticals& some) { return std::pair(some.rate, -some.route->outreached); };
  if (!std::ranges::is_sorted(opticals_, {}, order)) std::ranges::stable_sort(opticals_, {}, order);
  for (auto next = opticals_.begin(); next != opticals_.end();) {
    Count left = 0;
    for (auto same = next; same != opticals_.end() && same->rate == next->rate; ++same) left += same->links;
    const Count in_port = ports_->lanes_in_port(node, next->rate);
    while (left > 0) {
      const LinkParts::Pick pick = next->route->parts->module(left, in_port);
      // While a full port's worth is left, the choice stays the same.
      const Count pieces = std::max<Count>(1, std::min(next->links, left - in_port) / pick.links);
      Phase phase = Phase::later;
      plugs_[node] += static_cast<std::int32_t>(pieces);
      left -= pieces * pick.links;
      for (Count wanted = pieces * pick.links; wanted > 0;) {
        const Count taken = std::min(wanted, next->links);
        if (keeps_ends_) *next->end = {next->end->medium, pick.part, plugs_[node]};
        phase = std::min(phase, next->phase);
        wanted -= taken;
        if ((next->links -= taken) == 0) ++next;
      }
      buy(*pick.part, phase, pieces);
    }
  }
  opticals_.clear();
}

void Installer::wire_copy() {
  const Graph& graph = request_.graph;
  racks_ = racking_.switch_racks(plane_ * request_.copies.rails + rail_);
  ports_ = unused_ports_;
  plugs_.assign(graph.nodes(), 0);
  next_arc_down_.assign(graph.offsets().begin(), graph.offsets().end());
  next_run_ = runs_.data();
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (node % 1024 == 1023) pulse(request_.tick);
    if (const Part* part = ports_->part(node)) buy(*part, request_.phases[node]);
    rack_phases_[racks_[node]] = std::min(rack_phases_[racks_[node]], request_.phases[node]);
    wire_endpoints(node);
    wire_links(node);
    fit_modules(node);
  }
}

Bill Installer::run(const std::function<void(Count plane, Count rail)>& done) {
  keeps_ends_ = done != nullptr;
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
  for (const Route& way : routes_) {
    if (way.fibres + way.others == 0) continue;
    if (way.fibres > 0) buy(*way.parts->fibre(), Phase::now, way.fibres, way.parts->length());
    bill_.links.all += way.fibres + way.others;
    bill_.links.optical += way.fibres;
    bill_.links.longest = std::max(bill_.links.longest, way.parts->length());
  }
  Wide length = unmet_length_;
  for (const Bill::Line& line : bill_.lines) length += line.length;
  bill_.metres = {length, kMillimetres};
  bill_.racks = std::ranges::count(rack_phases_, Phase::now);
  bill_.links.bundles = std::ssize(bundles_);
  if (longest_unmet_ > 0 && bill_.obstacle.empty())
    bill_.obstacle = fmt::format("no cable{} in the catalogue reaches {} m",
                                 request_.catalogue.modules.empty() ? "" : " or module",
                                 Rational(longest_unmet_, kMillimetres).str());
  if (!bill_.rate_error.empty()) bill_.obstacle = bill_.rate_error;
  bill_.add_up();
  return std::move(bill_);
}

}  // namespace topofront
