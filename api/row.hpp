// A design with the values of its metrics.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/design.hpp"

namespace topofront::api {

namespace detail {
struct RowState;
}  // namespace detail

/// An exact number, or an estimate with whatever bounds are proved.
struct Value {
  std::optional<Rational> number;  ///< empty where the metric does not apply
  bool estimated = false;
  /// The true figure lies between these; a missing end is open. Both equal the number if that is exact.
  std::optional<Rational> least = {};
  std::optional<Rational> most = {};
  /// All three are to be taken times 10^shift. It is 0 but for Moore ratios below 10^-300, whose denominators
  /// run to millions of digits; those keep their leading 40.
  Count shift = 0;

  /// As a report writes it.
  [[nodiscard]] std::string str() const { return number ? number->str(12, shift) : ""; }
};

class Row {
 public:
  [[nodiscard]] Design design() const;
  /// Whether a search found nothing that dominates it.
  [[nodiscard]] bool on_front() const;

  /// Those that were computed for it, in the order of a report's columns.
  [[nodiscard]] std::vector<std::string> metrics() const;
  /// Throws InputError for any other metric.
  Value operator[](std::string_view metric) const;

  explicit Row(detail::RowState state);

 private:
  std::shared_ptr<const detail::RowState> state_;
};

}  // namespace topofront::api
