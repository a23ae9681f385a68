// The colours and coordinates that the pictures, the workbook and the page share.
#pragma once

#include <array>
#include <string_view>

namespace topofront {

/// From Okabe and Ito's palette, which survives colour blindness. With five markers, 35 series differ.
inline constexpr std::array<std::string_view, 7> kPalette = {"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                                                             "#E69F00", "#56B4E9", "#000000"};
inline std::string_view series_colour(size_t series) { return kPalette[series % kPalette.size()]; }

struct Xy {
  double x;
  double y;
};

}  // namespace topofront
