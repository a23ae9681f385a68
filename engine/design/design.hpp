// Designs, their written names, and the list of families that names are read against.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/copies.hpp"
#include "engine/plugin/family.hpp"

namespace topofront {

class Registry {
 public:
  /// Throws InputError if the name is taken, or the family describes itself wrongly. A plugin's family takes
  /// the place of a built-in one that is younger than the plugin interface.
  void add(std::shared_ptr<const Family> family);
  /// Puts it in the place of the one that has its name.
  void replace(const std::shared_ptr<const Family>& family);
  /// Ignores case; null if there is none.
  [[nodiscard]] const Family* find(std::string_view name) const;
  /// Throws InputError with the nearest name if there is none.
  [[nodiscard]] const Family& at(std::string_view name) const;
  [[nodiscard]] const std::vector<std::shared_ptr<const Family>>& families() const { return families_; }

 private:
  std::vector<std::shared_ptr<const Family>> families_;
};

/// Whether the family's one parameter is a path. Its designs are then written family:PATH.
bool takes_path(const Family& family);

/// The parameter's place in the family's list, by name or alias. `p` has none.
std::optional<int> find_parameter(const Family& family, std::string_view name);
/// `planes` and `rails`, which every family takes unless it has a parameter of that name.
struct CopyParameter {
  Parameter parameter;
  Count Copies::*field;
};
const std::array<CopyParameter, 2>& copy_parameters();
/// Its place among those, if the name stands for one in this family.
std::optional<size_t> find_copy_parameter(const Family& family, std::string_view name);
/// The message for a parameter that the family lacks.
std::string unknown_parameter(const Family& family, std::string_view name);

/// A wiring. It is small and cheap to copy; build() makes the rest.
struct Shape {
  const Family* family = nullptr;
  Arguments arguments;                        ///< canonical
  std::shared_ptr<const Family> holder = {};  ///< of a family that the registry at hand does not keep alive

  /// Throws InputError past kMaxNodes.
  [[nodiscard]] std::unique_ptr<Topology> build() const;
  [[nodiscard]] std::string name() const;
  bool operator==(const Shape&) const = default;
};

/// Checks the arguments, and puts them in canonical form. Throws InputError.
Shape make_shape(const Family& family, Arguments arguments);

/// A wiring with endpoints, perhaps in several copies.
struct Design {
  Shape shape;
  Count p = 1;
  Count default_p = 1;
  Copies copies = {};

  [[nodiscard]] std::string name() const;
};

/// Throws InputError if a p is given that no design can have.
void check_p(std::optional<Count> p);

/// Reads "family:name=value,...". `p` applies where the name gives none. Throws InputError.
Design parse_design(const Registry& registry, std::string_view text, std::optional<Count> p = {});

}  // namespace topofront
