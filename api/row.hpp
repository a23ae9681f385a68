// A design with the values of its metrics.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/design.hpp"
#include "api/value.hpp"

namespace topofront::api {

namespace detail {
struct RowState;
}  // namespace detail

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
