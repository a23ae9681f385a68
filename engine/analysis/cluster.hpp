// A design as it is installed: its wiring, with endpoints, copies and the model's hardware. Every metric is
// evaluated on this one layer, so a family knows nothing of planes, rails or servers.
#pragma once

#include <optional>
#include <string>
#include <tuple>

#include "engine/analysis/analysis.hpp"
#include "engine/hardware/endpoint_order.hpp"

namespace topofront {

/// A light view; the results are kept by the analysis, which must outlive it.
class Cluster {
 public:
  /// With as many endpoints as the model populates, or all if it has fewer.
  Cluster(Analysis& whole, Count p, const Copies& copies = {});
  /// Of a design that the user has named. Throws InputError if it does not suit the model's hardware.
  static Cluster checked(Analysis& whole, const Design& design);
  /// The same with so many endpoints installed, or all.
  [[nodiscard]] Cluster at_size(std::optional<Count> endpoints) const;
  /// Throws InputError unless the cluster can have grown from so many endpoints.
  void require_earlier_size(Count since) const;

  [[nodiscard]] Design design() const {
    return {whole_->shape(), p_, whole_->topology().outline().default_p, copies_};
  }
  [[nodiscard]] const Copies& copies() const { return copies_; }
  [[nodiscard]] const Settings& settings() const { return whole_->settings(); }
  [[nodiscard]] const Hardware& hardware() const { return settings().model.hardware; }

  /// One copy with every endpoint installed, and the endpoints at each of its hosts.
  [[nodiscard]] Analysis& whole() const { return *whole_; }
  [[nodiscard]] Count whole_p() const { return p_; }
  [[nodiscard]] EndpointOrder order() const;
  /// Whether some endpoints are left out.
  [[nodiscard]] bool is_partial() const { return installed_.has_value(); }
  /// The hosts of one copy that have endpoints.
  [[nodiscard]] Count hosts() const;

  /// Whether one switch joins all the endpoints of a copy, which then has a throughput of 1. A file or a
  /// plugin with one host has none.
  [[nodiscard]] bool is_one_switch() const;

  /// One copy as far as it stands, and the p to ask it for. Its hosts keep their numbers, and the other
  /// switches follow in their order.
  [[nodiscard]] Analysis& network() const;
  [[nodiscard]] Count p() const;
  /// Whether those two take no work.
  [[nodiscard]] bool is_at_hand() const;
  /// The number that a node of network() has in whole().
  [[nodiscard]] Count whole_node(Count node) const;

  /// In all copies.
  [[nodiscard]] Rational endpoints() const;
  [[nodiscard]] Rational nodes() const { return Rational(network().topology().nodes()) * copies_.count(); }
  [[nodiscard]] Rational links() const { return Rational(network().degrees().links) * copies_.count(); }

  /// Differs between the clusters of one analysis.
  using Key = std::tuple<Count, Copies, std::optional<Count>>;
  [[nodiscard]] Key key() const { return {p_, copies_, installed_}; }
  /// The same for a cache, with the hardware. Without copies and hardware it is "p=N".
  [[nodiscard]] std::string cache_inputs() const;

 private:
  Analysis* whole_;
  Count p_;
  Copies copies_;
  std::optional<Count> installed_;
};

}  // namespace topofront
