// The colours and coordinates that the pictures, the workbook and the page share.
#pragma once

#include <array>
#include <string_view>

namespace topofront {

/// From Okabe and Ito's palette, which survives colour blindness. With the markers, 35 series differ. Colours
/// that are alike stand side by side, so that they rarely get one marker.
inline constexpr std::array<std::string_view, 7> kPalette = {"#0072B2", "#56B4E9", "#009E73", "#CC79A7",
                                                             "#E69F00", "#D55E00", "#000000"};
/// A circle, a square, a triangle, a diamond and a cross, as workbooks have them.
inline constexpr size_t kMarkers = 5;

inline std::string_view series_colour(size_t series) { return kPalette[series % kPalette.size()]; }

struct Xy {
  double x;
  double y;
};

}  // namespace topofront
