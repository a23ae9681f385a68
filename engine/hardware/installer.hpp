// Chooses the parts of a design link by link, with split ports, modules and all its copies. Every choice is
// made for the whole design, and a piece is bought when its first link is installed; so growing moves
// nothing.
#pragma once

#include <tsl/robin_set.h>

#include <deque>
#include <vector>

#include "engine/hardware/bill.hpp"
#include "engine/hardware/racking.hpp"
#include "engine/hardware/switch_ports.hpp"

namespace topofront {

/// When something is installed, as seen from one purchase.
enum class Phase : std::uint8_t { earlier, now, later };

struct InstallRequest {
  const Topology& topology;
  const Graph& graph;
  EndpointOrder order;
  Copies copies;
  std::span<const Rational> capacities;  ///< of each link class
  const Catalogue& catalogue;
  const FloorSettings& floor;
  const Hardware& hardware;
  std::vector<Phase> phases;  ///< of the nodes, alike in all copies
  Count earlier_endpoints;
  Count endpoints;  ///< those and the ones of this purchase
  bool counts_bundles = false;
  Ticker tick = {};
};

class Installer {
 public:
  /// One end of a link. The links of a switch or an endpoint with one `plug` share a module or a split cable.
  struct End {
    const Part* medium = nullptr;  ///< the cable or the fibre; null if none reaches
    const Part* module = nullptr;
    std::int32_t plug = 0;
  };

  explicit Installer(InstallRequest request);
  Installer(const Installer&) = delete;
  Installer& operator=(const Installer&) = delete;

  /// Chooses for each rail, and within it for each plane. `done` may then read that copy's ends.
  Bill run(const std::function<void(Count plane, Count rail)>& done = {});

  [[nodiscard]] const Racking& racking() const { return racking_; }
  [[nodiscard]] const End& link_end(Count arc) const { return link_ends_[arc]; }
  /// Of the link to the endpoint with that index in its rail.
  [[nodiscard]] const End& switch_end(Count index) const { return switch_ends_[index]; }
  [[nodiscard]] const End& endpoint_end(Count index) const { return adapters_[index].end; }
  [[nodiscard]] Phase link_phase(Node from, Node to) const {
    return std::max(request_.phases[from], request_.phases[to]);
  }
  [[nodiscard]] Phase endpoint_phase(Count endpoint) const {
    if (endpoint < request_.earlier_endpoints) return Phase::earlier;
    return endpoint < request_.endpoints ? Phase::now : Phase::later;
  }

  /// Beside the graph.
  static Count bytes_for(Count nodes, Wide links, Count rail_endpoints, const Copies& copies);

 private:
  /// An endpoint's side of its link in this plane, and the module that it filled last.
  struct Adapter {
    End end;
    const Part* module = nullptr;
    std::int32_t module_plug = 0;
    std::int32_t free = 0;
    std::int32_t plugs = 0;
  };
  /// The way between racks that are so far apart, for links of one rate.
  struct Route {
    const LinkParts* parts = nullptr;
    std::int32_t outreached = 0;
    bool is_far = false;  // only fibre goes that way
    Count fibres = 0;     // of this purchase
    Count others = 0;     // its links that take none
  };
  /// Links that wait for their modules at the switch in hand. Their ends are kept only for a list.
  struct Opticals {
    const Route* route;
    size_t rate;
    Phase phase;
    Count links;
    End* end;
  };
  /// The links from one switch that could share cables: parallel ones, or those to the endpoints of one rack.
  struct Run {
    Node far;  // kToEndpoints for the second kind
    std::uint16_t rate;
    std::int32_t links;
  };
  static constexpr Node kToEndpoints = ~Node{0};

  size_t rate_of(const Rational& capacity);
  void find_runs();
  void choose_switches();
  Route& route(std::int32_t rack, std::int32_t far_rack, size_t rate);
  LinkParts::Pick next_piece(Node node, const Run& run, const LinkParts& parts, Count left);
  void buy(const Part& part, Phase phase, Count pieces = 1, Count length = 0);
  void count_links(Route& way, const Part* medium, Phase phase, Count links);
  void count_bundle(std::int32_t rack, std::int32_t far_rack, Phase phase);
  void await_modules(const Route& way, size_t rate, Phase phase, Count links, End* ends);
  void plug_endpoints(const LinkParts::Pick& piece, Route& way, Node node, Count slot);
  void wire_endpoints(Node node);
  void wire_run(Node node, const Run& run, Count arc, Route& way);
  void wire_links(Node node);
  void fit_modules(Node node);
  void wire_copy();
  Bill finish();

  InstallRequest request_;
  Racking racking_;
  std::vector<LinkRate> rates_;  // the endpoints' first
  std::vector<size_t> class_rates_;
  std::optional<SwitchPorts> unused_ports_;  // before any cable is chosen
  std::vector<Run> runs_;                    // node by node
  std::deque<LinkParts> link_parts_;
  bool keeps_ends_ = false;
  std::vector<Route> routes_;  // by rows apart, columns apart, and rate

  // Of the copy in hand.
  Count plane_ = 0;
  Count rail_ = 0;
  const Run* next_run_ = nullptr;
  std::span<const std::int32_t> racks_;
  std::optional<SwitchPorts> ports_;
  std::vector<std::int32_t> plugs_;
  std::vector<Count> next_arc_down_;
  std::vector<End> link_ends_;
  std::vector<End> switch_ends_;
  std::vector<Adapter> adapters_;
  std::vector<Opticals> opticals_;

  Bill bill_;
  std::vector<Phase> rack_phases_;
  tsl::robin_set<std::int64_t> bundles_;
  Wide unmet_length_ = 0;
  Count longest_unmet_ = 0;
};

}  // namespace topofront
