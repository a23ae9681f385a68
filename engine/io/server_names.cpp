#include "engine/io/server_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "engine/base/text.hpp"
#include "engine/io/host_ranges.hpp"
#include "engine/io/lines.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

/// Slurm's limit on the name of a switch is 64; this leaves room for a number.
constexpr size_t kLongestMadeName = 54;

bool is_host_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) ||
         std::string_view(".-_:").find(c) != std::string_view::npos;
}

/// Returns whether it has a count.
bool add_item(std::vector<std::string>& names, std::string_view item, Count each, Count endpoints,
              Count most) {
  // An address such as fe80::1 has more colons than one.
  const size_t colon = item.find(':');
  const bool has_count = colon != std::string_view::npos && colon == item.rfind(':');
  if (has_count) {
    each =
        parse_count(item.substr(colon + 1), fmt::format("the count in {}", quote(item)), 1, kMaxRangeNames);
    item = item.substr(0, colon);
  }
  for (const std::string& name : expand_host_range(item, std::min(endpoints, kMaxRangeNames))) {
    if (!is_host_name(name)) {
      throw InputError(
          fmt::format("{} is not a server's host name; give names such as cn01, ranges such as cn[01-16], or "
                      "cn01:2 for a "
                      "server with two endpoints",
                      quote(name)));
    }
    if (std::ssize(names) + each > endpoints)
      throw InputError(
          fmt::format("with {} there are more names than the design's {}; remove some, or raise p",
                      quote(name), counted(endpoints, "endpoint")));
    if (std::ssize(names) + each > most)
      throw InputError(
          fmt::format("its ranges and counts stand for more than the limit of {}; list them one by one",
                      counted(kMaxRangeNames, "name")));
    names.insert(names.end(), each, name);
  }
  return has_count;
}

bool add_line(std::vector<std::string>& names, std::string_view line, Count endpoints, Count most) {
  Count each = 1;
  const size_t slots = line.find("slots=");
  bool has_count = slots != std::string_view::npos;
  if (has_count) {
    each = parse_count(Words(line.substr(slots + 6)).next(), "slots", 1, kMaxRangeNames);
    line = line.substr(0, slots);
  }
  for (const std::string_view item : host_list_items(line, ","))
    has_count |= add_item(names, item, each, endpoints, most);
  return has_count;
}

std::vector<std::string> as_whole_servers(const std::vector<std::string>& names, Count endpoints,
                                          Count server) {
  if (endpoints < mul_capped(std::ssize(names), server))
    throw InputError(fmt::format("there are {} for {} of {} endpoints; give one name for each server",
                                 counted(std::ssize(names), "name"), counted(endpoints / server, "server"),
                                 server));
  std::vector<std::string> each;
  for (const std::string& name : names) each.insert(each.end(), server, name);
  return each;
}

/// Whether those from `first` on have a column's name at the top, or mix numbers with names.
bool has_stray_name(const std::vector<std::string>& names, size_t first) {
  if (first == names.size()) return false;
  const auto is_number = [](const std::string& name) { return name.find_first_not_of(kDigits) == kNowhere; };
  const auto differs = [&](const std::string& name) { return is_number(name) != is_number(names[0]); };
  return std::ranges::any_of(std::span(names).subspan(first), differs) ||
         (first == 0 && is_one_of(names[0], {"host", "hosts", "hostnames", "node", "nodes", "nodelist",
                                             "nodename", "server", "servers"}));
}

}  // namespace

bool is_host_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, is_host_character);
}

std::vector<std::string> parse_server_names(const TextFile& file, Count endpoints, Count server) {
  std::vector<std::string> names;
  bool has_counts = false;
  Location stray;  // of a name that is a heading or an index, unless the names fill the design
  Lines lines(file.text);
  for (Count rows = 0; lines.next_content("#");) {
    const std::string_view line = lines.line().substr(0, lines.line().find('#'));
    const bool is_header = names.empty() && (identifier(line) == "hostname" ||
                                             identifier(line) == "host_name" || identifier(line) == "name");
    if (is_header ||
        (line.find(',') != std::string_view::npos && line.find('[') == std::string_view::npos && ++rows > 1))
      throw InputError({file.name, lines.number()},
                       "this seems to be a table; keep only the servers' names, one to a line");
    const size_t before = names.size();
    has_counts |= located({file.name, lines.number()},
                          [&] { return add_line(names, line, endpoints, kMaxRangeNames + lines.number()); });
    if (stray.line == 0 && has_stray_name(names, before)) stray = {file.name, lines.number()};
  }
  if (stray.line != 0 && std::ssize(names) < endpoints)
    throw InputError(
        stray, "this seems to be a table's heading or numbers; keep only the servers' names, one to a line");
  if (names.empty())
    throw InputError({file.name, lines.number()}, "there are no names; give one per endpoint, node by node");
  if (server == 1 || has_counts ||
      std::unordered_set<std::string_view>(names.begin(), names.end()).size() < names.size())
    return names;
  return located({file.name}, [&] { return as_whole_servers(names, endpoints, server); });
}

std::vector<std::string> as_host_names(std::vector<std::string> names) {
  if (std::ranges::all_of(names, is_host_name)) return names;
  std::unordered_set<std::string> taken(names.begin(), names.end());
  std::unordered_map<std::string, std::string> made;
  for (std::string& name : names) {
    if (is_host_name(name)) continue;
    std::string& plain = made[name];
    if (plain.empty()) {
      std::string stem = name.empty() ? "_" : name.substr(0, kLongestMadeName);
      std::ranges::replace_if(stem, std::not_fn(is_host_character), '_');
      plain = stem;
      for (size_t copy = made.size(); !taken.insert(plain).second; ++copy)
        plain = fmt::format("{}_{}", stem, copy);
    }
    name = plain;
  }
  return names;
}

}  // namespace topofront
