#include "reports/exports/ns3_exports.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/base/text.hpp"
#include "engine/graph/bfs.hpp"
#include "reports/exports/losses.hpp"
#include "reports/exports/ports.hpp"

namespace topofront {
namespace {

/// What SimAI's own generator gives an NVLink unless told.
constexpr Count kUsualDomainGbps = 2880;

/// The endpoints come first, then the switches of the domains, and then the others copy by copy.
class Ns3Network {
 public:
  Ns3Network(const ExportJob& job, const std::optional<Rational>& domain_gbps)
      : cluster_(job.cluster),
        graph_(graph_with_endpoints(job)),
        domain_gbps_(domain_gbps),
        unit_(link_gbps(job)),
        endpoints_(cluster_.endpoints().floor()),
        domains_(domain_gbps ? ceil_div(endpoints_, cluster_.hardware().domain()) : 0) {
    const std::vector<Rational>& capacities = job.analysis.capacities().of_class;
    for (Node node = 0; node < graph_.nodes(); ++node) {
      for (Count arc = graph_.first_arc(node); arc < graph_.first_arc(node + 1); ++arc) {
        if (graph_.target(arc) < node) continue;
        const Edge ends{node, graph_.target(arc)};
        if (bundles_.empty() || bundles_.back().first != ends) bundles_.emplace_back(ends, 0);
        bundles_.back().second = bundles_.back().second + unit_ * capacities[graph_.link_class(arc)];
      }
    }
  }

  [[nodiscard]] Count domains() const { return domains_; }
  [[nodiscard]] Count switches() const { return graph_.nodes() * cluster_.copies().count(); }
  [[nodiscard]] Count nodes() const { return endpoints_ + domains_ + switches(); }
  [[nodiscard]] Count links() const {
    const Copies& copies = cluster_.copies();
    return endpoints_ * (copies.planes + (domain_gbps_ ? 1 : 0)) + std::ssize(bundles_) * copies.count();
  }

  /// All but the first line.
  void write(std::ostream& out) const {
    for (Count node = endpoints_; node < nodes(); ++node)
      out << fmt::format("{}{}", node, node + 1 < nodes() ? ' ' : '\n');
    const auto link = [&](Count from, Count to, const Rational& gbps, const char* delay = "0.0005") {
      out << fmt::format("{} {} {}Gbps {}ms 0\n", from, to, gbps.str(), delay);
    };
    const auto [planes, rails] = cluster_.copies();
    const auto first_switch = [&](Count copy) { return endpoints_ + domains_ + copy * graph_.nodes(); };
    const EndpointOrder order = cluster_.order();
    for (Count endpoint = 0; endpoint < endpoints_ && out; ++endpoint) {
      if (domain_gbps_)
        link(endpoint, endpoints_ + endpoint / cluster_.hardware().domain(), *domain_gbps_, "0.000025");
      for (Count plane = 0; plane < planes; ++plane)
        link(endpoint, first_switch(plane * rails + endpoint % rails) + order.socket(endpoint / rails).host,
             unit_);
    }
    for (Count copy = 0; copy < planes * rails && out; ++copy) {
      for (const auto& [ends, gbps] : bundles_)
        link(first_switch(copy) + ends.first, first_switch(copy) + ends.second, gbps);
    }
  }

  [[nodiscard]] Caveats caveats(const ExportJob& job) const {
    Caveats caveats = losses(job, {.capacities = true});
    if (!cluster_.hardware().endpoint_gbps)
      caveats.push_back(
          {fmt::format("took an endpoint's rate to be {} Gb/s; set it with --hardware endpoint_gbps=X",
                       kUsualGbps),
           false});
    if (count_parallel_links(graph_) > 0)
      caveats.push_back(
          {"the simulator allows one link between two switches, so each bundle of parallel links is one "
           "link with their total rate"});
    std::set<Rational> rates = {unit_, domain_gbps_.value_or(unit_)};
    for (const auto& bundle : bundles_) rates.insert(bundle.second);
    std::vector<std::string> words;
    words.reserve(rates.size());
    for (const Rational& rate : rates) words.push_back(rate.str());
    caveats.push_back(
        {fmt::format(
             "the simulator's KMAX_MAP, KMIN_MAP and PMAX_MAP must each list every rate in the file: {} Gb/s",
             join(words, ", ")),
         false});
    return caveats;
  }

 private:
  const Cluster& cluster_;
  const Graph& graph_;
  std::optional<Rational> domain_gbps_;
  Rational unit_;
  Count endpoints_;
  Count domains_;
  std::vector<std::pair<Edge, Rational>> bundles_;
};

Ns3Network astra_sim_network(const ExportJob& job) {
  const Hardware& hardware = job.cluster.hardware();
  if (job.cluster.copies().rails > 1 && !hardware.domain_gbps)
    throw InputError("rails reach each other only through their domain, which has no rate; set domain_gbps");
  return {job, hardware.domain() > 1 ? hardware.domain_gbps : std::nullopt};
}

Ns3Network simai_network(const ExportJob& job) {
  const Hardware& hardware = job.cluster.hardware();
  if (!(job.cluster.endpoints() / hardware.domain()).is_integer())
    throw InputError(
        fmt::format("SimAI takes only whole servers of {} GPUs, and there are {}; set populate to a multiple",
                    hardware.domain(), job.cluster.endpoints().str()));
  return {job, hardware.domain_gbps.value_or(kUsualDomainGbps)};
}

}  // namespace

void write_astra_sim(const ExportJob& job, std::ostream& out) {
  const Ns3Network network = astra_sim_network(job);
  out << fmt::format("{} {} {}\n", network.nodes(), network.domains() + network.switches(), network.links());
  network.write(out);
}

Caveats astra_sim_caveats(const ExportJob& job) {
  const Ns3Network network = astra_sim_network(job);
  Caveats caveats = network.caveats(job);
  if (network.domains() > 0) {
    caveats.push_back(
        {"each domain is one more switch, so the file does not read back as the same network", false});
  } else if (job.cluster.hardware().domain() > 1) {
    caveats.push_back(
        {"the domains have no rate, so all traffic takes the fabric; set domain_gbps to include them"});
  }
  return caveats;
}

void write_simai(const ExportJob& job, std::ostream& out) {
  const Ns3Network network = simai_network(job);
  out << fmt::format("{} {} {} {} {} H100\n", network.nodes(), job.cluster.hardware().domain(),
                     network.domains(), network.switches(), network.links());
  network.write(out);
}

Caveats simai_caveats(const ExportJob& job) {
  Caveats caveats = simai_network(job).caveats(job);
  caveats.push_back({"the first line ends with the type of GPU, H100; change it if yours is another", false});
  if (!job.cluster.hardware().domain_gbps)
    caveats.push_back(
        {fmt::format("took an NVLink's rate to be {} Gb/s; set it with --hardware domain_gbps=X",
                     kUsualDomainGbps),
         false});
  return caveats;
}

}  // namespace topofront
