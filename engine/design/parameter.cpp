#include "engine/plugin/parameter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

constexpr size_t kMaxListItems = 64;
constexpr size_t kMaxSpans = 100;

std::vector<Count> parse_list(const Parameter& parameter, std::string_view text) {
  const std::string plain = replace_all(lowercase(text), "\u00D7", "x");
  const auto pieces = split(plain, "x");
  if (std::ssize(pieces) != 1 + std::count(plain.begin(), plain.end(), 'x') ||
      pieces.size() > kMaxListItems) {
    throw InputError(fmt::format("{} must be 1 to {} whole numbers joined by x, such as 8x8x4, not {}",
                                 parameter.name, kMaxListItems, quote(text)));
  }
  std::vector<Count> items;
  items.reserve(pieces.size());
  for (const std::string_view piece : pieces) {
    items.push_back(
        parse_count(piece, fmt::format("each item of {}", parameter.name), parameter.min, parameter.max));
  }
  return items;
}

Range::Span parse_span(const Parameter& parameter, std::string_view text) {
  const auto end = [&](std::string_view piece) -> std::optional<Count> {
    if (trim(piece).empty()) return {};
    return parse_count(piece, parameter.name, 0, kMaxNodes);
  };
  const size_t dots = text.find("..");
  const size_t colon = text.find(':', dots);
  const std::string_view tail = text.substr(0, colon).substr(dots + 2);
  if (tail.starts_with('.'))
    throw InputError(fmt::format("write the range {} with two dots, as in 4..32", quote(text)));
  return {end(text.substr(0, dots)), end(tail),
          colon == std::string_view::npos ? 1 : parse_count(text.substr(colon + 1), "a step", 1, kMaxNodes)};
}

/// A span with both ends known, and within what the parameter can take.
struct Progression {
  Count first;
  Count last;
  Count step;

  Progression(const Parameter& parameter, const Range::Span& span, Count from) : step(span.step) {
    const Count open_start = std::max(parameter.min, parameter.searched_from);
    first = span.min.value_or(std::min(open_start, span.max.value_or(kUnbounded)));
    last = span.max.value_or(std::max(parameter.searched_to, first));
    if (parameter.max < kMaxNodes) last = std::min(last, parameter.max);
    from = std::max(from, parameter.min);
    if (first < from) first = add_capped(first, mul_capped(ceil_div(from - first, step), step));
  }
  [[nodiscard]] Count next() const { return first <= last ? first : kUnbounded; }
  [[nodiscard]] Count count(Count high) const {
    return first <= std::min(last, high) ? add_capped((std::min(last, high) - first) / step, 1) : 0;
  }
};

}  // namespace

std::string Argument::str() const {
  if (!is_set()) return "";
  if (is_integer()) return std::to_string(integer());
  if (const auto* word = std::get_if<std::string>(&value_)) return to_utf8(*word);  // a path is any bytes
  return fmt::format("{}", fmt::join(list(), "x"));
}

Parameter endpoints_parameter() {
  return {.name = "p", .help = "endpoints per hosting node", .role = Parameter::Role::optional};
}

Argument parse_argument(const Parameter& parameter, std::string_view text) {
  switch (parameter.kind) {
    case Parameter::Kind::integer: return parse_count(text, parameter.name, parameter.min, parameter.max);
    case Parameter::Kind::list: return parse_list(parameter, text);
    case Parameter::Kind::path:
      if (text.empty()) throw InputError("the path is empty; name a file");
      return std::string(text);
    case Parameter::Kind::choice: break;
  }
  for (const std::string& choice : parameter.choices) {
    if (same_name(choice, trim(text))) return choice;
  }
  throw InputError(unknown_name(parameter.name, text, parameter.choices));
}

Range Range::any() {
  Range range;
  range.is_any_ = true;
  return range;
}

Range Range::between(const Parameter& parameter, const Span& span) {
  if (parameter.kind != Parameter::Kind::integer) {
    throw InputError(fmt::format("{} is not a number, so it has no range; list its values, or write \"any\"",
                                 parameter.name));
  }
  if (span.min && span.max && *span.min > *span.max) {
    throw InputError(
        fmt::format("{}: min {} is above max {}; swap them", parameter.name, *span.min, *span.max));
  }
  Range range;
  range.spans_ = {span};
  if (range.next(parameter, 0) == kUnbounded) {
    throw InputError(fmt::format("the range of {} holds no value from {} to {}; move it", parameter.name,
                                 parameter.min, with_commas(parameter.max)));
  }
  return range;
}

Range Range::parse(const Parameter& parameter, const std::vector<std::string>& words) {
  if (words.empty())
    throw InputError(fmt::format("{} lists no values; give one, or leave it out", parameter.name));
  const bool is_path = parameter.kind == Parameter::Kind::path;
  Range range;
  for (const std::string& word : words) {
    if (!is_path && same_name(word, "any")) {
      if (words.size() == 1) return any();
      throw InputError(
          fmt::format("{} lists \"any\" beside other values; keep one or the other", parameter.name));
    }
    if (!is_path && word.find("..") != std::string::npos) {
      range.spans_.push_back(between(parameter, parameter.kind == Parameter::Kind::integer
                                                    ? parse_span(parameter, word)
                                                    : Span{})
                                 .spans_[0]);
    } else if (words.size() > 1 && parameter.kind == Parameter::Kind::integer) {
      // In a list, as in a span, what the family cannot build is skipped.
      range.items_.emplace_back(parse_count(word, parameter.name, 0, parameter.max));
    } else {
      range.items_.push_back(parse_argument(parameter, word));
    }
  }
  if (range.spans_.size() > kMaxSpans)
    throw InputError(fmt::format("{} has more than {} ranges; join some", parameter.name, kMaxSpans));
  std::sort(range.items_.begin(), range.items_.end());
  range.items_.erase(std::unique(range.items_.begin(), range.items_.end()), range.items_.end());
  return range;
}

std::string Range::str() const {
  std::string text = is_any_ ? "any" : "";
  for (const Span& span : spans_)
    text += fmt::format("{}..{}:{} ", span.min.value_or(-1), span.max.value_or(-1), span.step);
  for (const Argument& item : items_) text += fmt::format("{} ", item.str());
  return text;
}

Argument Range::single() const { return spans_.empty() && items_.size() == 1 ? items_[0] : Argument(); }

Count Range::next(const Parameter& parameter, Count from) const {
  if (spans_.empty() && items_.empty()) return Progression(parameter, {}, from).next();
  const auto item = std::lower_bound(items_.begin(), items_.end(), Argument(std::max(from, parameter.min)));
  Count least = item == items_.end() ? kUnbounded : item->integer();
  for (const Span& span : spans_) least = std::min(least, Progression(parameter, span, from).next());
  return least;
}

Count Range::last(const Parameter& parameter) const {
  if (spans_.empty() && items_.empty()) return Progression(parameter, {}, 0).last;
  Count most = items_.empty() ? 0 : items_.back().integer();
  for (const Span& span : spans_) most = std::max(most, Progression(parameter, span, 0).last);
  return most;
}

Count Range::count(const Parameter& parameter, Count low, Count high) const {
  if (low > high) return 0;
  if (spans_.empty() && items_.empty()) return Progression(parameter, {}, low).count(high);
  Count total = std::upper_bound(items_.begin(), items_.end(), Argument(high)) -
                std::lower_bound(items_.begin(), items_.end(), Argument(low));
  for (const Span& span : spans_) total = add_capped(total, Progression(parameter, span, low).count(high));
  return total;
}

}  // namespace topofront
