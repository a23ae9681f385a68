#include "engine/io/edge_fields.hpp"

#include <algorithm>
#include <string>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

constexpr size_t kUnclosed = std::string_view::npos;

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The place after the quote or bracket that closes the one at `at`; at + 1 if none opens there.
size_t skip_group(std::string_view line, size_t at) {
  const char open = line[at];
  if (open == '"') {
    size_t end = line.find('"', at + 1);
    while (end != kUnclosed && line.substr(end).starts_with("\"\"")) end = line.find('"', end + 2);
    return end == kUnclosed ? end : end + 1;
  }
  if (open != '(' && open != '{') return at + 1;
  for (Count depth = 0; at < line.size(); ++at) {
    depth += line[at] == open ? 1 : 0;
    if (line[at] == (open == '(' ? ')' : '}') && --depth == 0) return at + 1;
  }
  return kUnclosed;
}

bool starts_comment(std::string_view line, size_t at) {
  return (at == 0 || is_blank(line[at - 1])) &&
         (line[at] == '#' || line[at] == '%' || line.substr(at).starts_with("//"));
}

/// The usual line, quickly: two plain numbers and nothing else.
bool split_two_numbers(std::string_view line, std::vector<std::string_view>& fields) {
  const char* const end = line.data() + line.size();
  const char* const first_end = std::find_if_not(line.data(), end, is_digit);
  const char* second = std::find_if_not(first_end, end, is_blank);
  if (second != end && (*second == ',' || *second == ';'))
    second = std::find_if_not(second + 1, end, is_blank);
  if (first_end == line.data() || second == end || std::find_if_not(second, end, is_digit) != end)
    return false;
  fields.emplace_back(line.data(), first_end);
  fields.emplace_back(second, end);
  return true;
}

}  // namespace

std::optional<std::array<size_t, 2>> header_columns(const std::vector<std::string_view>& fields) {
  constexpr std::array<std::array<std::string_view, 2>, 13> kPairs = {{{"source", "target"},
                                                                       {"source", "destination"},
                                                                       {"source", "dest"},
                                                                       {"src", "dst"},
                                                                       {"src", "dest"},
                                                                       {"from", "to"},
                                                                       {"u", "v"},
                                                                       {"tail", "head"},
                                                                       {"start", "end"},
                                                                       {"nodea", "nodeb"},
                                                                       {"switcha", "switchb"},
                                                                       {"vertex1", "vertex2"},
                                                                       {"node1", "node2"}}};
  std::vector<std::string> names;
  for (const std::string_view field : fields) {
    std::string name = replace_all(identifier(field), "_", "");
    for (const std::string_view tail : {"id", "node", "switch"}) {
      if (name.size() > tail.size() && name.ends_with(tail)) name.resize(name.size() - tail.size());
    }
    names.push_back(name);
  }
  for (const auto& [from, to] : kPairs) {
    const size_t first = std::find(names.begin(), names.end(), from) - names.begin();
    const size_t second = std::find(names.begin(), names.end(), to) - names.begin();
    if (first < names.size() && second < names.size()) return std::array{first, second};
  }
  // A cabling list: device, port, peer, peer's port.
  if (names.size() >= 4 && names[1].ends_with("port") && names[3].ends_with("port"))
    return std::array<size_t, 2>{0, 2};
  return {};
}

char edge_separator(std::string_view line) {
  std::string outside;
  for (size_t at = 0; at < line.size() && !starts_comment(line, at); at = skip_group(line, at))
    outside += line[at];
  // In "0 1 0,5" the comma is a decimal one.
  if (const auto words = split(outside, " ");
      words.size() > 2 && parse_integer(words[0]) && parse_integer(words[1]))
    return ' ';
  for (const char separator : {'\t', ';', ','}) {
    if (outside.find(separator) != std::string::npos) return separator;
  }
  return ' ';
}

bool split_edge_line(std::string_view line, char separator, std::vector<std::string_view>& fields) {
  fields.clear();
  if (split_two_numbers(line, fields)) return true;
  const bool by_blanks = separator == ' ' || line.find(separator) == std::string_view::npos;
  for (size_t at = 0; at < line.size() && !starts_comment(line, at);) {
    const size_t start = at;
    while (at < line.size() && (by_blanks ? !is_blank(line[at]) : line[at] != separator) &&
           !starts_comment(line, at))
      at = skip_group(line, at);
    if (at == kUnclosed) return false;
    std::string_view field = trim(line.substr(start, at - start));
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
      field = trim(field.substr(1, field.size() - 2));
    if (!field.empty() || !by_blanks) fields.push_back(field);
    if (at < line.size() && !starts_comment(line, at)) ++at;
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return true;
}

}  // namespace topofront
