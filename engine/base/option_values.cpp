#include "engine/base/option_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {

Rational number_option(std::string_view text, std::string_view name) {
  if (auto number = Rational::parse(trim(text))) return *std::move(number);
  throw InputError(fmt::format("{} takes a number such as 10 or 0.5, not {}", name, quote(text)));
}

Rational share_option(std::string_view text, std::string_view name) {
  if (auto share = parse_share(text)) return *std::move(share);
  throw InputError(fmt::format("{} takes a share such as 0.01 or 1%, not {}", name, quote(text)));
}

std::chrono::milliseconds duration_option(std::string_view text, std::string_view name) {
  const std::optional<Rational> seconds = parse_duration(text);
  if (!seconds || *seconds == 0)
    throw InputError(fmt::format("{} takes a time such as 30s, 10m or 2h, not {}", name, quote(text)));
  return std::chrono::milliseconds((*seconds * 1000).ceil());
}

bool truth_option(std::string_view text, std::string_view name) {
  const bool is_true = is_one_of(text, {"true", "yes", "1"});
  if (!is_true && !is_one_of(text, {"false", "no", "0"}))
    throw InputError(fmt::format("{} must be true or false, not {}", name, quote(text)));
  return is_true;
}

size_t choice_option(std::string_view text, std::string_view name, const std::vector<std::string>& words) {
  const auto found = std::ranges::find(words, lowercase(trim(text)));
  if (found == words.end()) throw InputError(unknown_name(name, text, words));
  return found - words.begin();
}

}  // namespace topofront
