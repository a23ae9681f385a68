// Graph Golf's grid graphs. Each line joins two points, as in 0,0 1,0.
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

using Point = std::pair<Count, Count>;

std::optional<Point> point_in(std::string_view word) {
  const size_t comma = word.find(',');
  if (comma == std::string_view::npos) return {};
  const auto x = parse_integer(word.substr(0, comma));
  const auto y = parse_integer(word.substr(comma + 1));
  return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

std::optional<std::array<Point, 2>> link_in(std::string_view line) {
  Words words(line.substr(0, line.find('#')));
  const auto from = point_in(words.next());
  const auto to = point_in(words.next());
  return from && to && words.next().empty() ? std::optional(std::array{*from, *to}) : std::nullopt;
}

}  // namespace

bool is_golf_grid(const TextFile& file) {
  // A spreadsheet may write the nodes 1 and 2 as 1,0 and 2,0.
  return any_top_line(file.text, "#%", 3, link_in) &&
         any_top_line(file.text, "#%", 100'000, [](std::string_view line) {
           const auto link = link_in(line);
           return link && ((*link)[0].second != 0 || (*link)[1].second != 0 ||
                           line.find('\t') == std::string_view::npos);
         });
}

StoredGraph parse_golf_grid(const TextFile& file, const ReadOptions& options) {
  std::vector<Point> ends;
  for (Lines lines(file.text); lines.next_content("#%");) {
    const auto link = link_in(lines.line());
    if (!link)
      throw InputError(
          {file.name, lines.number()},
          fmt::format("{} is not two points of a grid, such as 0,0 1,0; the file may be cut short",
                      quote(lines.line())));
    ends.insert(ends.end(), link->begin(), link->end());
  }
  std::vector<Point> points = ends;
  std::ranges::sort(points);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  check_node_count(std::ssize(points), std::ssize(ends), {file.name, 1});
  const auto node_at = [&](const Point& point) {
    return static_cast<Node>(std::ranges::lower_bound(points, point) - points.begin());
  };
  std::vector<Edge> pairs;
  for (size_t i = 0; i < ends.size(); i += 2) pairs.emplace_back(node_at(ends[i]), node_at(ends[i + 1]));
  StoredGraph result;
  for (const auto& [x, y] : points) result.names.push_back(fmt::format("{},{}", x, y));
  link_pairs(result, std::move(pairs), std::ssize(points), std::ssize(points), Reversed::same_link);
  return with_chosen_devices(std::move(result), file.name, options);
}

}  // namespace topofront
