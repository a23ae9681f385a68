#include "engine/analysis/fields.hpp"

#include <fmt/format.h>

#include <vector>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

std::string version_1_name(std::string_view method, size_t place) {
  if (method == "loads") return place == 0 ? "sampled" : fmt::format("class{}", place - 1);
  static const std::map<std::string_view, std::vector<std::string>> names = {
      {"far pairs", {"pairs"}},    {"distances", {"diameter", "mean"}},
      {"natural cut", {"weight"}}, {"cut", {"weight"}},
      {"lower cut", {"capacity"}}, {"bill", {"metres", "racks", "cost", "watts"}},
      {"resilience", {"share"}},   {"mapping", {"dilation", "mean_dilation", "congestion"}}};
  const auto known = names.find(method);
  if (known == names.end() || place >= known->second.size()) throw InputError("a stored number is damaged");
  return known->second[place];
}

}  // namespace

std::optional<Rational> Fields::find(std::string_view name) const {
  const auto found = fields_.find(name);
  return found == fields_.end() ? std::nullopt : std::optional(found->second);
}

Rational Fields::at(std::string_view name) const {
  if (const auto number = find(name)) return *number;
  throw RunError(fmt::format(
      "a cached result lacks its field {}, so it is from a build whose method differs; remove the cache",
      quote(name)));
}

std::string Fields::str() const {
  std::string text;
  for (const auto& [name, number] : fields_)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, number.fraction());
  return text;
}

Fields Fields::parse(std::string_view text, std::string_view method) {
  Fields fields;
  for (const std::string_view word : split(text, " ")) {
    const size_t equals = word.find('=');
    if (equals == std::string_view::npos) {
      fields.set(version_1_name(method, fields.fields_.size()), Rational::from_fraction(word));
    } else {
      fields.set(std::string(word.substr(0, equals)), Rational::from_fraction(word.substr(equals + 1)));
    }
  }
  return fields;
}

}  // namespace topofront
