// The parts that a buyer can order.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/plugin/rational.hpp"

namespace topofront {

/// Money and watts are held in millionths, and lengths in millimetres, so that sums are exact.
inline constexpr Count kMillionths = 1'000'000;
inline constexpr Count kMillimetres = 1000;
inline constexpr Count kMaxAmount = 100'000'000'000;  ///< of any number in a catalogue
inline constexpr Count kMaxSplit = 64;
inline constexpr Count kMegabits = 1000;  ///< in a gigabit

/// In the order of Part::Kind.
inline constexpr std::array<const char*, 4> kKindNames = {"switch", "cable", "module", "fibre"};

struct Part {
  enum class Kind { box, cable, module, fibre };  ///< a box is a switch

  std::string name;
  Count size = kUnbounded;  ///< the ports of a switch; the reach of anything else
  Count price = 0;
  Count price_per_metre = 0;
  Count watts = 0;
  bool has_watts = true;  ///< else the power of a design that uses it is unknown, not 0
  Kind kind = Kind::cable;
  Count mbps = 0;   ///< the rate of a port, a cable or a module; 0 for that of an endpoint
  Count split = 1;  ///< the most links that one of those carries
  bool is_optical = false;

  [[nodiscard]] bool has_length() const { return kind == Kind::cable || kind == Kind::fibre; }
  /// As a catalogue writes it.
  [[nodiscard]] std::string_view kind_name() const;
  /// In billionths.
  [[nodiscard]] Wide price_at(Count length) const {
    return Wide{price} * kMillimetres + Wide{price_per_metre} * length;
  }
};

/// Factors on prices, by the identifier() of a part's name or by a kind's name.
using PriceScales = std::map<std::string, Rational>;

struct Catalogue {
  std::vector<Part> switches;
  std::vector<Part> cables;
  bool is_built_in = false;
  std::string price_warning = {};       ///< of the example parts, for reports to repeat
  std::vector<std::string> notes = {};  ///< on how its file was read
  std::vector<Part> modules = {};
  std::vector<Part> fibres = {};
  /// What is wrong with its rates or splits, with file and line. That matters only once rates are in use.
  std::string rate_problem = {};
  std::string name = {};      ///< as reports call it
  std::string currency = {};  ///< the sign on its prices, if they have one, and all the same
  PriceScales price_scales = {};
  std::shared_ptr<const Catalogue> quoted = {};  ///< without those; null if there are none

  /// In the order of Part::Kind.
  std::array<std::vector<Part>*, 4> kinds() { return {&switches, &cables, &modules, &fibres}; }
  /// Switches, cables, modules and then fibres.
  [[nodiscard]] std::vector<const Part*> parts() const;
  /// Of one of its parts, among those.
  [[nodiscard]] size_t place_of(const Part& part) const {
    switch (part.kind) {
      case Part::Kind::box: return &part - switches.data();
      case Part::Kind::cable: return switches.size() + (&part - cables.data());
      case Part::Kind::module: return switches.size() + cables.size() + (&part - modules.data());
      case Part::Kind::fibre: break;
    }
    return switches.size() + cables.size() + modules.size() + (&part - fibres.data());
  }

  /// The cheapest that serves, and among those the first listed; null if none does.
  [[nodiscard]] const Part* switch_for(Count ports) const;
  [[nodiscard]] const Part* cable_for(Count length) const;
  /// The names of the parts whose watts are not given.
  [[nodiscard]] std::vector<std::string> without_watts() const;
  [[nodiscard]] bool has_any_watts() const;
};

/// Besta and Hoefler's fits to the 2014 prices of 40 Gb/s parts. Fit for ranking designs, not for a budget.
std::shared_ptr<const Catalogue> built_in_catalogue();

}  // namespace topofront
