#include "python/core/options.hpp"

#include <fmt/format.h>

#include <array>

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
  using Dialect = api::WriteOptions::Dialect;
  api::WriteOptions options;
  if (const auto dialect = text("--csv-dialect"))
    options.dialect = std::array{
        Dialect::excel, Dialect::excel_eu}[choice_option(*dialect, "--csv-dialect", {"excel", "excel-eu"})];
  if (const auto width = count("width", 1)) options.width = *width;
  return options;
}

api::Model Options::model(const api::Context& context) const {
  const std::optional<std::string> plan = text("--plan");
  return plan ? api::Model::of_plan(context, *plan, settings_) : api::Model(context, settings_);
}

api::Design Options::design(const api::Context& context, const DesignArgument& given) const {
  const std::optional<Count> p = count("--p", 1);
  if (const auto* name = std::get_if<std::string>(&given)) return {context, *name, p};
  const api::Design& made = *std::get<const api::Design*>(given);
  if (p && *p != made.p())
    throw InputError(fmt::format("{} has its p already; give p where the Design is made", made.name()));
  return made;
}

std::vector<api::Design> Options::designs(const api::Context& context,
                                          const std::vector<DesignArgument>& given) const {
  std::vector<api::Design> made;
  made.reserve(given.size());
  for (const DesignArgument& one : given) made.push_back(design(context, one));
  return made;
}

api::ServerNames Options::servers(const api::Design& design, const api::Model& model) const {
  if (has("names")) return {design, all("names")};
  return has("--hosts") ? api::ServerNames::read(design, *text("--hosts"), model)
                        : api::ServerNames::of(design);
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
