#include "api/number.hpp"

#include <fmt/format.h>

#include "engine/plugin/error.hpp"

namespace topofront::api {

Number::Number(double decimal) {
  const std::optional<Rational> exact = Rational::parse(fmt::format("{}", decimal));
  if (!exact)
    throw InputError(
        fmt::format("{} is no number that can be held exactly; give a finite one below 10^300", decimal));
  exact_ = *exact;
}

}  // namespace topofront::api
