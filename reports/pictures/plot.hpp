// Charts for slides: scatter plots and lines, in one panel or several side by side, with one legend.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "reports/pictures/svg.hpp"

namespace topofront {

struct Look {
  size_t style;     ///< picks the colour and the marker
  size_t dash = 0;  ///< tells apart the lines of one style
};

struct Series {
  /// Steps fall to each point from above its left, and to 0 after the last.
  enum class Style { faint_points, hollow_points, points, line, steps };

  Look look;
  Style style;
  std::vector<Xy> points = {};
  std::vector<std::string> tooltips = {};  ///< one per point, or none
  std::vector<Xy> band = {};               ///< an outline to shade
};

struct PlotAxis {
  std::string label;
  std::function<std::string(double)> tick_text = {};
  bool may_be_logarithmic = false;  ///< as a front's are
};

struct Panel {
  struct Label {
    Xy at;
    std::vector<std::string> lines;
    bool is_ringed = false;
  };

  PlotAxis x;
  PlotAxis y;
  std::vector<Series> series = {};
  std::string title = {};
  /// Its axes then span at least 5% of their values, and are logarithmic where those span a factor of 30.
  bool is_front = false;
  std::vector<Xy> steps = {};
  std::vector<Label> labels = {};  ///< the first get room first
  std::string note = {};
};

struct Plot {
  struct Key {
    std::string name;
    Look look;
  };

  std::string title;
  std::vector<Key> legend = {};
  std::vector<Panel> panels = {};
  std::string footnote = {};
};

void write_plot(const Plot& plot, std::ostream& out);

}  // namespace topofront
