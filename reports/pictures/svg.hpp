// A picture on a white page, and the colours and markers that every picture and the HTML page share.
#pragma once

#include <array>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace topofront {

/// From Okabe and Ito's palette, which survives colour blindness. With five markers, 35 series differ.
inline constexpr std::array<std::string_view, 7> kPalette = {"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                                                             "#E69F00", "#56B4E9", "#000000"};
inline std::string_view series_colour(size_t series) { return kPalette[series % kPalette.size()]; }

/// Safe as the text or an attribute of XML or HTML. Control characters become spaces.
std::string escape_xml(std::string_view text);

struct Xy {
  double x;
  double y;
};

class Svg {
 public:
  Svg(double width, double height, std::string_view title);

  /// `style` is more attributes, and is not escaped.
  void text(Xy at, std::string_view content, std::string_view style = "");
  void line(const std::vector<Xy>& points, std::string_view style);
  /// Bulges to its left by `bend` times its length.
  void curve(Xy from, Xy to, double bend, std::string_view style);
  /// A circle, square, triangle, diamond or inverted triangle, by series.
  void marker(Xy at, double radius, size_t series, std::string_view style, std::string_view tooltip = "");
  void write(std::ostream& out) const;

 private:
  std::string body_;
};

}  // namespace topofront
