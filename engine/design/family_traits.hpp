// What is known of a family beyond FamilyInfo, whose layout is frozen.
#pragma once

#include <optional>
#include <string_view>

#include "engine/plugin/family.hpp"

namespace topofront {

struct FamilyTraits {
  /// The first release lacked it. Its name then yields to a plugin's, and its parameters' names to those of
  /// other families, so that old files keep their meaning.
  bool is_late = false;
  /// Its parameters mean what Jellyfish's of the same names do, so they do not yield.
  bool shares_parameters = false;
  /// Limits that suit the first families can leave it designs that are too large to build, or too many. So a
  /// search that names no family caps its nodes.
  bool is_capped = false;
  bool is_from_plugin =
      false;  ///< the engine then takes nothing for granted that the interface does not promise
  /// It joins a search that names no family only if that sets endpoint_gbps or populate.
  bool needs_hardware = false;
  /// So many of its parameters, the last, came after the first release. They are left out of keys and reports
  /// until they are used.
  size_t late_parameters = 0;
  /// The parameter that adds hosts one at a time. A design with empty hosts then repeats a smaller one, and
  /// its last group may not be full.
  std::optional<int> host_parameter = {};
  /// Its loops are ranged, and it has formulas for its flows, so a front of its own is quickly found.
  bool is_scout = false;
  /// Another family that has some of its wirings, and the least of the offered values of p at which that
  /// one's search lacks a design. A search of both then lists each once.
  std::string_view twin = {};
  Count (*least_own_p)(const Arguments&, const Interval& p, const Selection& of_twin) = nullptr;
  bool is_one_switch = false;        ///< its designs are, and pass all traffic at full rate
  std::string_view named_only = {};  ///< a choice that is searched only if a range names it
  /// Raise it when a new symmetry or formula changes a result of this family alone; caches then keep the
  /// others'.
  int results_version = 0;
};

/// An optional interface for a Family.
class HasTraits {
 public:
  virtual ~HasTraits() = default;
  [[nodiscard]] virtual FamilyTraits traits() const = 0;
};

inline FamilyTraits traits_of(const Family& family) {
  const auto* known = dynamic_cast<const HasTraits*>(&family);
  return known == nullptr ? FamilyTraits{} : known->traits();
}

/// The number of parameters that the family has had from its start.
inline size_t first_parameters(const Family& family) {
  return family.info().parameters.size() - traits_of(family).late_parameters;
}

}  // namespace topofront
