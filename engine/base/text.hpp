// Small helpers for the words and numbers that users type.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/plugin/rational.hpp"

namespace topofront {

inline constexpr std::string_view kDigits = "0123456789";
inline constexpr size_t kNowhere = std::string_view::npos;

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool has_digits(std::string_view text) { return std::ranges::any_of(text, is_digit); }

std::string lowercase(std::string_view text);
bool same_name(std::string_view a, std::string_view b);
/// Whether it is the same name as one of the `words`.
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words);

/// Removes white space at both ends, no-break and zero-width spaces included.
std::string_view trim(std::string_view text);

/// The trimmed, non-empty pieces between any of the `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& items, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// In lines of at most `width` bytes, but for words that are longer.
std::vector<std::string> wrapped(std::string_view text, size_t width);

/// With U+FFFD for U+FFFE and U+FFFF, which XML has no way to write.
std::string without_noncharacters(std::string_view text);

/// "Radix  Max" and "radix-max" both give "radix_max".
std::string identifier(std::string_view text);

/// Users' text for a message: in quotes, cut short, and with control characters made visible.
std::string quote(std::string_view text);

/// Decimal digits with an optional sign, and nothing else. "010" is ten.
std::optional<Count> parse_integer(std::string_view text);

/// A finite decimal number, exact if it is a whole one of up to 64 bits.
std::optional<long double> parse_real(std::string_view text);

/// "true" or "false" in any case, or a number, which is true unless it is 0.
std::optional<bool> parse_truth(std::string_view text);

/// "0.1" or "10%"; nothing if it is negative or no number.
std::optional<Rational> parse_share(std::string_view text);

/// A whole number from `least` to `most`, also as "1_000", "8.0" or "1e6". `what` names it in the
/// InputError that anything else gives.
Count parse_count(std::string_view text, std::string_view what, Count least, Count most);

/// The known name that `name` may be a slip for.
std::optional<std::string> nearest_name(std::string_view name, const std::vector<std::string>& known);

/// "unknown metric 'radx'; did you mean 'radix'?", or the whole list when none is close.
std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& known);

/// Seconds, from "90", "1.5s", "10m", "2h", "1d", "1h30m" or "01:30:00"; nothing if it is none of these.
std::optional<Rational> parse_duration(std::string_view text);
/// "40 s", "12 min", "3 hours" or "9 days".
std::string duration_text(double seconds);
/// To two digits: "3,400,000", or "2.5e+20".
std::string roughly(double number);

/// "1 design", "1,398 designs", "2 switches".
std::string counted(Count count, std::string_view noun);
std::string with_commas(Count count);

}  // namespace topofront
