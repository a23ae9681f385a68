#include "python/core/options.hpp"

#include <fmt/format.h>

#include "engine/base/option_values.hpp"
#include "engine/base/text.hpp"

namespace topofront::python {
namespace {

std::optional<Rational> fraction_in(std::string_view text) {
  const size_t bar = text.find('/');
  if (bar == std::string_view::npos) return {};
  const auto over = Rational::parse(text.substr(0, bar));
  const auto under = Rational::parse(text.substr(bar + 1));
  return over && under && *under != 0 ? std::optional(*over / *under) : std::nullopt;
}

}  // namespace

std::vector<std::string> Options::all(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::optional<std::string> Options::text(const std::string& name) const {
  return has(name) ? std::optional(join(values_.at(name), ",")) : std::nullopt;
}

std::optional<Count> Options::count(const std::string& name, Count least, Count most) const {
  return has(name) ? std::optional(parse_count(*text(name), name, least, most)) : std::nullopt;
}

std::optional<std::chrono::milliseconds> Options::time_limit() const {
  const std::optional<std::string> limit = text("--time-limit");
  return limit ? std::optional(duration_option(*limit, "--time-limit")) : std::nullopt;
}

api::WriteOptions Options::write_options() const {
  api::WriteOptions options;
  if (const auto dialect = text("--csv-dialect")) options.dialect = api::dialect_named(*dialect);
  if (const auto width = count("width", 1)) options.width = *width;
  return options;
}

Rational exact_number(const std::string& text, const std::string& name) {
  const std::optional<Rational> fraction = fraction_in(text);
  return fraction ? *fraction : number_option(text, name);
}

Rational exact_share(const std::string& text, const std::string& name) {
  const std::optional<Rational> fraction = fraction_in(text);
  return fraction ? *fraction : share_option(text, name);
}

}  // namespace topofront::python
