#include "engine/io/host_ranges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

constexpr size_t kMaxRangeItem = 1'000'000;
constexpr size_t kMaxHostName = 255;

/// "cn007" is cn and 007.
struct Numbered {
  std::string_view stem;
  std::string_view digits;

  explicit Numbered(std::string_view name)
      : stem(name.substr(0, name.find_last_not_of(kDigits) + 1)), digits(name.substr(stem.size())) {}
  [[nodiscard]] auto key() const { return std::tuple(stem, digits.size(), digits); }
  [[nodiscard]] bool can_fold() const { return !digits.empty() && digits.size() <= 9; }
};

/// The numbers of "01-04,7", to follow each of `stems` names. Each has at least as many digits as the
/// first of its range.
std::vector<std::string> numbers_in(std::string_view ranges, std::string_view item, Count stems, Count most) {
  std::vector<std::string> numbers;
  for (const std::string_view range : split(ranges, ",")) {
    const std::string_view low = trim(range.substr(0, range.find('-')));
    const auto first = parse_integer(low);
    const auto last = parse_integer(trim(range.substr(range.find('-') + 1)));
    if (!first || !last || *last < *first || *last > kMaxNodes || low.size() > 19)
      throw InputError(
          fmt::format("{} in {} is no range; write one like [01-16,20]", quote(range), quote(item)));
    if (*last - *first >= most / stems - std::ssize(numbers))
      throw InputError(fmt::format("{} stands for more names than the {} that fit here; correct the range",
                                   quote(item), with_commas(most)));
    for (Count number = *first; number <= *last; ++number)
      numbers.push_back(fmt::format("{:0{}}", number, low.size()));
  }
  if (numbers.empty())
    throw InputError(fmt::format("{} has an empty range; write one like [01-16]", quote(item)));
  return numbers;
}

}  // namespace

std::vector<std::string_view> host_list_items(std::string_view list, std::string_view separators) {
  std::vector<std::string_view> items;
  bool in_brackets = false;
  for (size_t start = 0, at = 0; at <= list.size(); ++at) {
    if (at < list.size() && (in_brackets || separators.find(list[at]) == std::string_view::npos)) {
      in_brackets = list[at] == '[' || (in_brackets && list[at] != ']');
      continue;
    }
    if (const std::string_view item = trim(list.substr(start, at - start)); !item.empty())
      items.push_back(item);
    start = at + 1;
  }
  return items;
}

std::vector<std::string> expand_host_range(std::string_view item, Count most) {
  std::vector<std::string> names = {""};
  for (std::string_view rest = item; !rest.empty();) {
    const size_t open = std::min(rest.find('['), rest.size());
    const size_t close = std::min(rest.find(']'), rest.size());
    if (close < open || (open < rest.size() && close == rest.size()))
      throw InputError(fmt::format("the brackets in {} do not pair; the line may be cut short", quote(item)));
    if (names[0].size() + open > kMaxHostName || item.size() > kMaxRangeItem)
      throw InputError(
          fmt::format("{} is past the limit of {} characters for a name", quote(item), kMaxHostName));
    const std::vector<std::string> numbers =
        open == rest.size()
            ? std::vector<std::string>{""}
            : numbers_in(rest.substr(open + 1, close - open - 1), item, std::ssize(names), most);
    std::vector<std::string> longer;
    longer.reserve(names.size() * numbers.size());
    for (const std::string& name : names) {
      for (const std::string& number : numbers)
        longer.emplace_back(name).append(rest.substr(0, open)).append(number);
    }
    names = std::move(longer);
    rest.remove_prefix(std::min(close + 1, rest.size()));
  }
  return names;
}

std::vector<std::string> expand_host_list(std::string_view list, Count most) {
  std::vector<std::string> names;
  for (const std::string_view item : host_list_items(list)) {
    for (std::string& name : expand_host_range(item, std::max<Count>(most - std::ssize(names), 0)))
      names.push_back(std::move(name));
  }
  return names;
}

bool naturally_before(std::string_view a, std::string_view b) {
  // Each number is written without its leading zeros, after its length.
  const auto key_of = [](std::string_view name) {
    std::string key;
    for (size_t at = 0; at < name.size();) {
      const size_t end = std::min(name.find_first_not_of(kDigits, at), name.size());
      const size_t first = std::min(name.find_first_not_of('0', at), end);
      key += end == at ? std::string(1, name[at])
                       : fmt::format("{:04}{}", end - first, name.substr(first, end - first));
      at = std::max(end, at + 1);
    }
    return key;
  };
  return key_of(a) < key_of(b);
}

std::string fold_host_list(std::span<const std::string> names) {
  std::vector<Numbered> sorted(names.begin(), names.end());
  std::ranges::sort(sorted, {}, &Numbered::key);
  const auto is_same = [](const Numbered& a, const Numbered& b) { return a.key() == b.key(); };
  sorted.erase(std::unique(sorted.begin(), sorted.end(), is_same), sorted.end());
  std::vector<std::string> items;
  for (size_t at = 0; at < sorted.size();) {
    const Numbered first = sorted[at];
    const size_t start = at;
    const auto is_alike = [&] {
      return at < sorted.size() && sorted[at].stem == first.stem && sorted[at].can_fold();
    };
    std::vector<std::string> ranges;
    while (is_alike()) {
      const std::string_view low = sorted[at++].digits;
      Count next = *parse_integer(low) + 1;
      while (is_alike() && sorted[at].digits == fmt::format("{:0{}}", next, low.size())) {
        ++next;
        ++at;
      }
      const std::string_view high = sorted[at - 1].digits;
      ranges.push_back(low == high ? std::string(low) : fmt::format("{}-{}", low, high));
    }
    at = std::max(at, start + 1);
    items.push_back(at == start + 1 ? fmt::format("{}{}", first.stem, first.digits)
                                    : fmt::format("{}[{}]", first.stem, join(ranges, ",")));
  }
  return join(items, ",");
}

}  // namespace topofront
