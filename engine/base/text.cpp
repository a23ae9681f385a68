#include "engine/base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <regex>

#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool is_visible_ascii(char c) { return c > ' ' && c <= '~'; }

/// Insertions, deletions and replacements that turn one word into the other.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), lower);
  return result;
}

bool same_name(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower(x) == lower(y); });
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return same_name(text, word); });
}

std::string_view trim(std::string_view text) {
  if (text.empty() || (is_visible_ascii(text.front()) && is_visible_ascii(text.back()))) return text;
  constexpr std::array<std::string_view, 8> kSpaces = {" ",      "\t",     "\r",     "\n",
                                                       "\u00A0", "\u202F", "\u200B", "\uFEFF"};
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : kSpaces) {
      while (text.starts_with(blank)) text.remove_prefix(blank.size());
      while (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(separators), text.size());
    if (const std::string_view piece = trim(text.substr(0, end)); !piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
  return fmt::format("{}", fmt::join(items, separator));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string without_noncharacters(std::string_view text) {
  return replace_all(replace_all(text, "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
}

std::vector<std::string> wrapped(std::string_view text, size_t width) {
  std::vector<std::string> lines;
  for (const std::string_view word : split(text, " \t\n\r")) {
    if (lines.empty() || lines.back().size() + 1 + word.size() > width) {
      lines.emplace_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
  }
  return lines;
}

std::string identifier(std::string_view text) {
  const std::string plain = replace_all(lowercase(text), "\u00A0", " ");
  return fmt::format("{}", fmt::join(split(plain, " \t\n-_"), "_"));
}

std::string quote(std::string_view text) {
  size_t length = std::min<size_t>(text.size(), 80);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;  // whole characters
  std::string shown;
  for (const char c : text.substr(0, length)) {
    const auto byte = static_cast<unsigned char>(c);
    shown += byte < 0x20 || byte == 0x7F ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

std::optional<Count> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Count value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return value;
}

std::optional<long double> parse_real(std::string_view text) {
  if (const auto integer = parse_integer(text)) return static_cast<long double>(*integer);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  long double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
  return value;
}

std::optional<bool> parse_truth(std::string_view text) {
  text = trim(text);
  if (const auto number = parse_real(text)) return *number != 0;
  return same_name(text, "true") || same_name(text, "false") ? std::optional(same_name(text, "true"))
                                                             : std::nullopt;
}

std::optional<Rational> parse_share(std::string_view text) {
  const bool is_percent = text.ends_with('%');
  const auto number = Rational::parse(trim(text.substr(0, text.size() - (is_percent ? 1 : 0))));
  if (!number || *number < 0) return {};
  return *number / (is_percent ? 100 : 1);
}

Count parse_count(std::string_view text, std::string_view what, Count least, Count most) {
  const auto number = Rational::parse(replace_all(trim(text), "_", ""));
  if (!number || !number->is_integer()) {
    throw InputError(fmt::format("{} must be a whole number, not {}", what, quote(text)));
  }
  if (*number < least)
    throw InputError(fmt::format("{} must be at least {}, not {}", what, least, quote(text)));
  if (*number > most) {
    throw InputError(
        fmt::format("{} is {}, past the limit of {}; make it smaller", what, quote(text), with_commas(most)));
  }
  return number->floor();
}

std::optional<std::string> nearest_name(std::string_view name, const std::vector<std::string>& known) {
  const std::string_view word = name.substr(0, 80);
  std::optional<std::string> nearest;
  size_t least = word.size() < 3 ? 0 : word.size() / 3 + 2;
  for (const std::string& candidate : known) {
    const bool begins_alike = candidate.size() >= 3 && word.size() >= 3 &&
                              (same_name(word.substr(0, candidate.size()), candidate) ||
                               same_name(candidate.substr(0, word.size()), word));
    const size_t distance = std::min(edit_distance(word, candidate), begins_alike ? size_t{2} : least);
    // Of equals, the one that agrees for longest.
    const auto agreement = [&](std::string_view other) { return std::ranges::mismatch(word, other).in1; };
    if (distance < least ||
        (nearest && begins_alike && distance == least && agreement(candidate) > agreement(*nearest))) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known) {
  if (const auto nearest = nearest_name(name, known))
    return fmt::format("unknown {} {}; did you mean '{}'?", kind, quote(name), *nearest);
  return fmt::format("unknown {} {}; use one of: {}", kind, quote(name), join(known, ", "));
}

std::optional<Rational> parse_duration(std::string_view text) {
  static const std::regex clock(R"((\d{1,9}):([0-5]\d):([0-5]\d))");
  static const std::regex part(
      R"( *(\d{1,9}(?:\.\d{0,9})?|\.\d{1,9}) *(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?))");
  std::string rest = std::regex_replace(lowercase(trim(text.substr(0, 100))), clock, "$1h$2m$3s");
  if (rest.find_first_not_of("0123456789.") == std::string::npos) rest += 's';
  Rational seconds;
  for (std::smatch match; !rest.empty(); rest = match.suffix()) {
    if (!std::regex_search(rest, match, part, std::regex_constants::match_continuous)) return {};
    const std::array<Count, 4> units = {1, 60, 3600, 86'400};
    seconds = seconds + *Rational::parse(match.str(1)) *
                            (match[2] == "ms" ? Rational(1, 1000)
                                              : units[std::string_view("smhd").find(match.str(2)[0])]);
  }
  return seconds;
}

std::string duration_text(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 2 * 3600) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 48 * 3600 ? fmt::format("{:.0f} hours", seconds / 3600)
                             : fmt::format("{} days", roughly(seconds / 86'400));
}

std::string roughly(double number) {
  const std::string digits = fmt::format("{:.1e}", number);
  return number < 1e15 ? with_commas(std::llround(std::stod(digits))) : digits;
}

std::string with_commas(Count count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string counted(Count count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun,
                     count == 1 ? "" : (noun.ends_with("ch") ? "es" : "s"));
}

}  // namespace topofront
