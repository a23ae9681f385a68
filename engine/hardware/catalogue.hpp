// The parts that a buyer can order.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/io/text_file.hpp"
#include "engine/plugin/rational.hpp"

namespace topofront {

/// Money and watts are held in millionths, and lengths in millimetres, so that sums are exact.
inline constexpr Count kMillionths = 1'000'000;
inline constexpr Count kMillimetres = 1000;

struct Part {
  std::string name;
  Count size = kUnbounded;  ///< the ports of a switch; the longest that a cable can be
  Count price = 0;
  Count price_per_metre = 0;
  Count watts = 0;

  /// In billionths.
  [[nodiscard]] Wide price_at(Count length) const {
    return Wide{price} * kMillimetres + Wide{price_per_metre} * length;
  }
};

struct Catalogue {
  std::vector<Part> switches;
  std::vector<Part> cables;
  bool is_built_in = false;
  bool has_watts = true;  ///< false if no part has any; power is then unknown, not 0

  /// The cheapest that serves, and among those the first listed; null if none does.
  [[nodiscard]] const Part* switch_for(Count ports) const;
  [[nodiscard]] const Part* cable_for(Count length) const;
};

/// Columns: part, kind, ports, max_length_m, price, price_per_m, watts. Others are ignored, but only
/// beside all of these, since one of them could be a missing column under another name.
Catalogue parse_catalogue(const TextFile& file);
std::shared_ptr<const Catalogue> read_catalogue(const std::string& path);

/// Besta and Hoefler's fits to the 2014 prices of 40 Gb/s parts. Fit for ranking designs, not for a budget.
std::shared_ptr<const Catalogue> built_in_catalogue();

}  // namespace topofront
