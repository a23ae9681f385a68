// Charts for slides: scatter plots and lines, in one panel or several side by side, with one legend.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "reports/pictures/svg.hpp"

namespace topofront {

struct Series {
  enum class Style { points, faint_points, line };

  size_t legend;  ///< its place in the legend, which picks its colour and marker
  Style style;
  std::vector<Xy> points = {};
  std::vector<std::string> labels = {};  ///< shown on hover; one per point, or none
  std::vector<Xy> band = {};             ///< an outline to shade
};

struct Panel {
  std::string x_label;
  std::string y_label;
  std::vector<Series> series = {};
  std::string title = {};
  bool may_be_logarithmic = false;  ///< then an axis is, if its values span a factor of 30
};

struct Plot {
  std::string title;
  std::vector<std::string> legend;
  std::vector<Panel> panels;
  std::string footnote = {};
};

void write_plot(const Plot& plot, std::ostream& out);

}  // namespace topofront
