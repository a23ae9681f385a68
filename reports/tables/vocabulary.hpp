// Metrics and their values as people say them. The page's format.js writes figures the same way.
#pragma once

#include <string>

#include "reports/tables/table.hpp"
#include "search/breach.hpp"

namespace topofront {

struct Vocabulary {
  std::string currency = {};
  /// Else a server has several endpoints, or that is not known, and they are called server ports.
  bool has_one_endpoint_per_server = false;

  static Vocabulary of(const Model& model);

  /// "switches", "mean path".
  [[nodiscard]] std::string label(const Metric& metric) const;
  /// "mean path (hops)".
  [[nodiscard]] std::string heading(const Metric& metric) const;
  /// "$10.49M", "68.9%", "66.5 kW", "10,017" or "1.924"; `more` digits than those if asked.
  [[nodiscard]] std::string figure(const Metric& metric, double value, int more = 0) const;
  /// The same, with a tilde for an estimate. A whole number keeps every digit.
  [[nodiscard]] std::string figure(const Metric& metric, const Cell& cell, bool is_estimate,
                                   int more = 0) const;
  /// "371 switches", "mean path 1.924 hops".
  [[nodiscard]] std::string phrase(const Metric& metric, const std::string& figure) const;
  /// "at most 64 ports per switch", "bisection at least 50%".
  [[nodiscard]] std::string phrase(const Constraint& constraint) const;
  /// "fewest switches", "lowest cost".
  [[nodiscard]] std::string phrase(const Objective& objective) const;
  /// "bisection 48.2% (needs at least 50%)", for each.
  [[nodiscard]] std::string phrase(const std::vector<Breach>& broken) const;
  /// "26% fewer switches", "mean path 51% lower".
  [[nodiscard]] std::string change(const Metric& metric, double from, double to) const;
  /// As many more digits as it takes to tell the two apart.
  [[nodiscard]] int digits_apart(const Metric& metric, double a, double b) const;
};

/// "26%" or "0.81%", without a sign.
std::string percent(double share);
/// "a, b and c".
std::string in_a_row(const std::vector<std::string>& items);
std::string capitalized(std::string text);

}  // namespace topofront
