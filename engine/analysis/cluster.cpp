#include "engine/analysis/cluster.hpp"

#include <fmt/format.h>

#include "engine/analysis/model_settings.hpp"
#include "engine/analysis/standing_part.hpp"
#include "engine/base/text.hpp"
#include "engine/design/family_traits.hpp"
#include "engine/hardware/standing.hpp"

namespace topofront {
namespace {

StandingParts::Size standing_size(const Cluster& cluster) {
  const Count rails = cluster.copies().rails;
  return {cluster.whole_p(), cluster.hardware().block(rails), cluster.endpoints().floor() / rails};
}

const StandingParts::Part& standing_part(const Cluster& cluster) {
  return cluster.whole().facet<StandingParts>().part(standing_size(cluster));
}

}  // namespace

Cluster::Cluster(Analysis& whole, Count p, const Copies& copies) : whole_(&whole), p_(p), copies_(copies) {
  if (hardware().populate) installed_ = at_size(hardware().populate).installed_;
}

Cluster Cluster::checked(Analysis& whole, const Design& design) {
  const Cluster cluster(whole, design.p, design.copies);
  check_model(whole.settings().model);
  if (const std::string why = rails_objection(cluster.hardware(), design.copies.rails); !why.empty())
    throw InputError(fmt::format("{}: {}", design.name(), why));
  if (const Count wanted = cluster.hardware().populate.value_or(0); cluster.endpoints() < wanted) {
    throw InputError(
        fmt::format("populate is {}, but {} has room for {}; lower it, or choose a larger design",
                    with_commas(wanted), design.name(), counted(cluster.endpoints().floor(), "endpoint")));
  }
  return cluster;
}

Cluster Cluster::at_size(std::optional<Count> endpoints) const {
  Cluster other = *this;
  other.installed_ =
      endpoints && *endpoints / copies_.rails < whole_->endpoints(p_) ? endpoints : std::nullopt;
  return other;
}

void Cluster::require_earlier_size(Count since) const {
  if (since < 0 || endpoints() <= since)
    throw InputError(
        fmt::format("the step is since {} endpoints, but it ends at {}; give fewer, or raise populate", since,
                    endpoints().str()));
  require_whole_servers(hardware(), since, "the earlier size");
  if (since % copies_.rails != 0)
    throw InputError(
        fmt::format("{} endpoints do not fill {} rails evenly; give a multiple", since, copies_.rails));
}

EndpointOrder Cluster::order() const {
  return {whole_->topology().hosts(), p_, whole_->attached(p_), copies_.rails,
          hardware().block(copies_.rails)};
}

Count Cluster::hosts() const {
  return installed_ ? order().hosts_filled(*installed_ / copies_.rails) : whole_->topology().hosts();
}

bool Cluster::is_one_switch() const {
  return hosts() == 1 && (is_partial() || traits_of(*whole_->shape().family).is_one_switch);
}

Analysis& Cluster::network() const {
  Analysis* const own = installed_ ? standing_part(*this).own.get() : nullptr;
  return own == nullptr ? *whole_ : *own;
}

Count Cluster::p() const { return installed_ ? standing_part(*this).p : p_; }

bool Cluster::is_at_hand() const {
  return !installed_ || whole_->facet<StandingParts>().has(standing_size(*this));
}

Count Cluster::whole_node(Count node) const {
  if (!installed_) return node;
  const std::vector<Node>& nodes = standing_part(*this).whole_nodes;
  return nodes.empty() ? node : nodes[node];
}

Rational Cluster::endpoints() const {
  if (installed_) return *installed_;
  return copies_.rails == 1 ? whole_->endpoints(p_) : Rational(whole_->endpoints(p_)) * copies_.rails;
}

std::string Cluster::cache_inputs() const {
  std::string text = fmt::format("p={}{}", p_, cache_key(kHardwareGroup, settings().model));
  if (copies_ != Copies{}) text += fmt::format(" planes={} rails={}", copies_.planes, copies_.rails);
  if (installed_) text += fmt::format(" standing {} endpoints={}", kStandingVersion, *installed_);
  return text;
}

}  // namespace topofront
