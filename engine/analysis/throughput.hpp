// Bisection and throughput of one wiring, each with the cheap bounds that let a search skip it.
// Designs that differ only in p share all of the work.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "engine/analysis/bisection.hpp"

namespace topofront {

/// All values are empty for a network with one host.
class Bandwidth {
 public:
  struct Busiest {
    Rational load;  ///< over its capacity
    bool sampled;
  };

  explicit Bandwidth(Analysis& analysis);

  /// The cut that halves the hosts.
  Bisection& host_cut();
  /// The one that halves the endpoints as nearly as whole switches allow: the same, unless hosts differ.
  Bisection& endpoint_cut(Count p);
  /// The endpoints on the smaller side of that.
  Wide smaller_side(Count p);

  /// Before the distances are known, an upper bound on throughput_bound().
  Rational throughput_ceiling(Count p);
  Value throughput_bound(Count p);
  /// At least what throughput() will be. It also uses the family's own cut.
  Rational even_split_ceiling(Count p);
  Value throughput(Count p);

  /// The most loaded link when each two hosts exchange 1, or the product of their endpoints.
  const Busiest& busiest(bool by_endpoints);

 private:
  [[nodiscard]] bool has_one_host() const;
  Rational total_capacity();

  Analysis& analysis_;
  Capacities capacities_;
  std::optional<Bisection> host_cut_;
  std::unique_ptr<Bisection> endpoint_cut_;
  std::optional<Rational> total_capacity_;
  std::array<std::optional<Busiest>, 2> busiest_;
};

}  // namespace topofront
