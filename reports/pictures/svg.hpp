// A picture on a white page.
#pragma once

#include <array>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "reports/palette.hpp"

namespace topofront {

/// Safe as the text or an attribute of XML or HTML. Control characters become spaces.
std::string escape_xml(std::string_view text);

class Svg {
 public:
  Svg(double width, double height, std::string_view title);

  /// `style` is more attributes, and is not escaped.
  void text(Xy at, std::string_view content, std::string_view style = "");
  void line(const std::vector<Xy>& points, std::string_view style);
  /// Bulges to its left by `bend` times its length.
  void curve(Xy from, Xy to, double bend, std::string_view style);
  /// A circle, square, triangle, diamond or cross, by series.
  void marker(Xy at, double radius, size_t series, std::string_view style, std::string_view tooltip = "");
  void write(std::ostream& out) const;

 private:
  std::string body_;
};

}  // namespace topofront
