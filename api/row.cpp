#include "api/row.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/internal/states.hpp"
#include "api/internal/typed_value.hpp"

namespace topofront::api {

Row::Row(detail::RowState state) : state_(detail::share(std::move(state))) {}

Design Row::design() const {
  const topofront::Design& design = state_->row.design;
  return Design(detail::share(detail::DesignState{design.shape.holder ? nullptr : state_->context, design}));
}

bool Row::on_front() const { return state_->row.on_front; }

std::vector<std::string> Row::metrics() const {
  std::vector<std::string> names;
  for (size_t i = 0; i < state_->columns.size(); ++i) {
    if (state_->row.values[i]) names.emplace_back(state_->columns[i]->name);
  }
  return names;
}

Value Row::operator[](std::string_view metric) const {
  const std::vector<const Metric*>& columns = state_->columns;
  const size_t column = column_of(columns, &metric_named(metric));
  if (column < columns.size() && state_->row.values[column])
    return detail::typed(*state_->row.values[column]);
  throw InputError(fmt::format("{} was not computed for {}; evaluate the design with that metric", metric,
                               state_->row.design.name()));
}

}  // namespace topofront::api
