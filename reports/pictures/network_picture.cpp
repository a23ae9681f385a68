// Draws a small network in the layout that its family asks for.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "engine/base/text.hpp"
#include "reports/pictures/pictures.hpp"
#include "reports/pictures/svg.hpp"

namespace topofront {
namespace {

constexpr Count kMaxDrawnNodes = 1100;
constexpr Count kMaxDrawnLinks = 12'000;

std::vector<double> numeric_coordinates(const Topology& topology, Count node) {
  std::vector<double> values;
  for (const Coordinate& coordinate : topology.coordinates(node))
    values.push_back(coordinate.value.is_integer() ? static_cast<double>(coordinate.value.integer()) : 0);
  values.resize(std::max<size_t>(values.size(), 3));
  return values;
}

/// Groups stand on a ring, and each is a small ring itself.
std::vector<Xy> ring_places(const Topology& topology) {
  std::map<Count, std::vector<Count>> groups;
  for (Count node = 0; node < topology.nodes(); ++node) groups[topology.group(node)].push_back(node);
  const double slice = 2 * std::numbers::pi / static_cast<double>(groups.size());
  std::vector<Xy> places(topology.nodes());
  double angle = 0;
  for (const auto& [group, members] : groups) {
    const double radius = members.size() == 1 ? 0 : 0.68 * std::sin(std::min(slice, 2.0) / 2);
    for (size_t i = 0; i < members.size(); ++i) {
      const double turn =
          angle + 2 * std::numbers::pi * (static_cast<double>(i) + 0.5) / static_cast<double>(members.size());
      places[members[i]] = {std::sin(angle) + radius * std::sin(turn),
                            -std::cos(angle) - radius * std::cos(turn)};
    }
    angle += slice;
  }
  return places;
}

/// The first two axes lie in the page, the third goes into it, and later ones set copies side by side.
std::vector<Xy> grid_places(const Topology& topology) {
  std::vector<Xy> places(topology.nodes());
  std::vector<std::vector<double>> points;
  for (Count node = 0; node < topology.nodes(); ++node) points.push_back(numeric_coordinates(topology, node));
  std::vector<double> last = points[0];
  for (const std::vector<double>& point : points) {
    for (size_t axis = 0; axis < last.size(); ++axis) last[axis] = std::max(last[axis], point[axis]);
  }
  Xy extent{0, 0};
  for (size_t axis = 0; axis < last.size(); ++axis) {
    const double depth = 0.62 / std::max(last[axis], 1.6);
    const double sign = axis % 4 < 2 ? 1 : -1;
    Xy step = axis % 2 == 1 ? Xy{extent.x * 1.3, extent.y * 0.1 * sign}
                            : Xy{extent.x * 0.08 * sign, extent.y * 1.3};
    if (axis < 3) step = std::array{Xy{1, 0}, Xy{0, 1}, Xy{depth * 1.15, -depth * 0.8}}[axis];
    for (Count node = 0; node < topology.nodes(); ++node) {
      const double x = points[node][axis];
      places[node] = {places[node].x + x * step.x, places[node].y + x * step.y};
    }
    extent = {extent.x + last[axis] * std::abs(step.x), extent.y + last[axis] * std::abs(step.y)};
  }
  return places;
}

std::vector<Xy> halves_places(const Topology& topology) {
  const double columns = numeric_coordinates(topology, topology.nodes() - 1)[1] + 1;
  std::vector<Xy> places;
  for (Count node = 0; node < topology.nodes(); ++node) {
    const std::vector<double> at = numeric_coordinates(topology, node);
    places.push_back({at[0] * columns * 1.25 + at[1], at[2] * 1.25});
  }
  return places;
}

std::vector<Xy> level_places(const Topology& topology) {
  std::map<double, std::vector<Count>> levels;
  for (Count node = 0; node < topology.nodes(); ++node)
    levels[numeric_coordinates(topology, node)[0]].push_back(node);
  std::vector<Xy> places(topology.nodes());
  for (auto& [level, members] : levels) {
    std::stable_sort(members.begin(), members.end(),
                     [&](Count a, Count b) { return topology.group(a) < topology.group(b); });
    for (size_t i = 0; i < members.size(); ++i) {
      places[members[i]] = {(static_cast<double>(i) + 0.5) / static_cast<double>(members.size()),
                            -level * 0.45 / static_cast<double>(levels.size())};
    }
  }
  return places;
}

/// How far a link must bulge to clear the nodes that it would pass through; 0 if there are none.
double bend_around(const std::vector<Xy>& places, Node from, Node to, double radius) {
  const Xy along{places[to].x - places[from].x, places[to].y - places[from].y};
  const double length = std::hypot(along.x, along.y);
  const auto is_in_the_way = [&](const Xy& place) {
    const Xy offset{place.x - places[from].x, place.y - places[from].y};
    const double reach = (offset.x * along.x + offset.y * along.y) / length;
    return reach > radius && reach < length - radius &&
           std::abs(offset.x * along.y - offset.y * along.x) < 0.5 * length;
  };
  return std::any_of(places.begin(), places.end(), is_in_the_way) ? std::min(0.14, 0.02 + 2 * radius / length)
                                                                  : 0;
}

/// Moves the places onto a page 1120 wide, and returns its height.
double fit_page(std::vector<Xy>& places, double headroom) {
  const auto [left, right] =
      std::minmax_element(places.begin(), places.end(), [](Xy a, Xy b) { return a.x < b.x; });
  const auto [top, bottom] =
      std::minmax_element(places.begin(), places.end(), [](Xy a, Xy b) { return a.y < b.y; });
  const Xy low{left->x, top->y};
  const Xy size{right->x - left->x, bottom->y - top->y};
  const double scale = std::min(980 / std::max(size.x, 1e-9), 680 / std::max(size.y, 1e-9));
  for (Xy& place : places)
    place = {560 + (place.x - low.x - size.x / 2) * scale, 130 + headroom + (place.y - low.y) * scale};
  return 190 + headroom + size.y * scale;
}

}  // namespace

void write_network_picture(const Cluster& cluster, std::ostream& out) {
  Analysis& analysis = cluster.network();
  const Topology& topology = analysis.topology();
  if (topology.nodes() > kMaxDrawnNodes || analysis.degrees().links > kMaxDrawnLinks) {
    throw InputError(fmt::format("a drawing is limited to {} and {}; draw a smaller design of the family",
                                 counted(kMaxDrawnNodes, "node"), counted(kMaxDrawnLinks, "link")));
  }
  const Graph& graph = analysis.graph();
  const Drawing drawing = topology.drawing();
  std::vector<Xy> places = std::array{ring_places, grid_places, halves_places,
                                      level_places}[static_cast<size_t>(drawing)](topology);
  const auto within_top = [&](Node node) {
    return graph.degree(node) > 0 && places[graph.neighbours(node).back()].y == places[node].y;
  };
  const bool has_arches = drawing == Drawing::levels && within_top(graph.nodes() - 1);
  Svg svg(1120, std::round(fit_page(places, has_arches ? 200 : 0)), cluster.design().name());
  double gap = 40;
  for (Node a = 0; a < graph.nodes(); ++a) {
    for (Node b = 0; b < a; ++b)
      gap = std::min(gap, std::hypot(places[a].x - places[b].x, places[a].y - places[b].y));
  }
  const double radius = std::clamp(gap * 0.32, 2.0, 9.0);
  const double opacity = std::clamp(9 / std::sqrt(static_cast<double>(graph.arcs()) + 1), 0.1, 0.85);
  const auto stroke = [](size_t link_class, double alpha) {
    return fmt::format(R"(stroke="{}" stroke-width="1.6" stroke-opacity="{:.2f}")",
                       series_colour(5 * link_class), alpha);
  };

  for (Node node = 0; node < graph.nodes(); ++node) {
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
      const Node other = graph.target(arc);
      if (other < node) continue;
      const bool is_level = places[node].y == places[other].y;
      const bool within_half = drawing == Drawing::halves && places[node].x == places[other].x;
      double bend = drawing == Drawing::grid || within_half || (drawing == Drawing::halves && is_level)
                        ? bend_around(places, node, other, radius)
                        : 0;
      if (has_arches && is_level) bend = 0.21;
      bend += 0.03 * static_cast<double>(arc - graph.find_arc(node, other));  // parallel links fan out
      svg.curve(places[node], places[other], bend,
                within_half ? stroke(1, 0.9) : stroke(graph.link_class(arc), opacity));
    }
  }
  for (Node node = 0; node < graph.nodes(); ++node) {
    const bool is_host = node < graph.hosts();
    svg.marker(places[node], radius, is_host ? 0 : 1,
               is_host ? R"(fill="#222" stroke="#fff")" : R"(fill="#fff" stroke="#222" stroke-width="1.5")",
               fmt::format("node {}", node));
  }
  const std::string summary = fmt::format(
      "{}{}, {}, {}",
      cluster.copies().count() > 1 ? fmt::format("One of {} copies: ", cluster.copies().count()) : "",
      counted(graph.nodes(), "node"), counted(graph.arcs() / 2, "link"),
      counted(Rational(analysis.endpoints(cluster.p())).floor(), "endpoint"));
  svg.text({24, 66}, graph.hosts() < graph.nodes() ? summary + " on the filled nodes" : summary,
           R"(fill="#555")");
  const std::vector<std::string>& classes = analysis.capacities().names;
  for (size_t i = 0; i < classes.size() && classes.size() > 1; ++i) {
    const double y = 32 + 24 * static_cast<double>(i);
    svg.line({{980, y}, {1012, y}}, stroke(i, 1));
    svg.text({1020, y + 5}, classes[i]);
  }
  svg.write(out);
}

}  // namespace topofront
