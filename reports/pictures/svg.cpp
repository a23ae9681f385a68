#include "reports/pictures/svg.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

std::string point_list(const std::vector<Xy>& points) {
  std::string text;
  for (const Xy& point : points)
    text += fmt::format("{}{:.1f},{:.1f}", text.empty() ? "" : " ", point.x, point.y);
  return text;
}

}  // namespace

std::string escape_xml(std::string_view text) {
  std::string result;
  for (const char c : without_noncharacters(text)) {
    switch (c) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      default: result += static_cast<unsigned char>(c) < 0x20 ? ' ' : c;
    }
  }
  return result;
}

Svg::Svg(double width, double height, std::string_view title)
    : body_(fmt::format(
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
          "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"16\" fill=\"#222\">\n<title>{2}</title>\n"
          "<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
          width, height, escape_xml(title))) {
  // A long title shrinks to fit.
  const double size = std::min(22.0, 1.7 * (width - 48) / static_cast<double>(title.size() + 1));
  text({24, 38}, title, fmt::format(R"(font-size="{:.0f}" font-weight="bold")", size));
}

void Svg::text(Xy at, std::string_view content, std::string_view style) {
  body_ +=
      fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", at.x, at.y, style, escape_xml(content));
}

void Svg::line(const std::vector<Xy>& points, std::string_view style) {
  body_ += fmt::format("<polyline points=\"{}\" {}/>\n", point_list(points), style);
}

void Svg::curve(Xy from, Xy to, double bend, std::string_view style) {
  const Xy control{(from.x + to.x) / 2 + 2 * bend * (to.y - from.y),
                   (from.y + to.y) / 2 - 2 * bend * (to.x - from.x)};
  body_ += fmt::format("<path d=\"M{} Q{}\" fill=\"none\" {}/>\n", point_list({from}),
                       point_list({control, to}), style);
}

void Svg::marker(Xy at, double radius, size_t series, std::string_view style, std::string_view tooltip) {
  const std::array<std::vector<Xy>, kMarkers> outlines = {
      {{},
       {{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}},
       {{0, -1.25}, {1.15, 0.85}, {-1.15, 0.85}},
       {{0, -1.3}, {1.2, 0}, {0, 1.3}, {-1.2, 0}},
       {{0, -0.5},
        {0.65, -1.15},
        {1.15, -0.65},
        {0.5, 0},
        {1.15, 0.65},
        {0.65, 1.15},
        {0, 0.5},
        {-0.65, 1.15},
        {-1.15, 0.65},
        {-0.5, 0},
        {-1.15, -0.65},
        {-0.65, -1.15}}}};
  std::vector<Xy> corners = outlines[series % outlines.size()];
  for (Xy& corner : corners) corner = {at.x + radius * corner.x, at.y + radius * corner.y};
  const char* tag = corners.empty() ? "circle" : "polygon";
  const std::string shape = corners.empty()
                                ? fmt::format(R"(cx="{:.1f}" cy="{:.1f}" r="{:.1f}")", at.x, at.y, radius)
                                : fmt::format("points=\"{}\"", point_list(corners));
  body_ +=
      fmt::format("<{} {} {}{}\n", tag, shape, style,
                  tooltip.empty() ? "/>" : fmt::format("><title>{}</title></{}>", escape_xml(tooltip), tag));
}

void Svg::write(std::ostream& out) const { out << body_ << "</svg>\n"; }

}  // namespace topofront
