// A family of networks: its parameters, how to build one, and how to list them all.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "error.hpp"
#include "parameter.hpp"
#include "space.hpp"
#include "topology.hpp"

namespace topofront {

struct FamilyInfo {
  std::string name;  ///< lower-case letters, digits and underscores
  std::string summary;
  std::vector<Parameter> parameters;  ///< in printed order, without `p`
  std::string example;                ///< a small design
  std::string default_p = "1";        ///< the rule, for help
  std::vector<std::string> link_classes = {"link"};
};

/// Stateless, and safe to call from several threads.
class Family {
 public:
  explicit Family(FamilyInfo info) : info_(std::move(info)) {}
  virtual ~Family() = default;
  Family(const Family&) = delete;
  Family& operator=(const Family&) = delete;

  [[nodiscard]] const FamilyInfo& info() const { return info_; }
  [[nodiscard]] const std::string& name() const { return info_.name; }

  /// Takes canonical arguments that raise no objection.
  [[nodiscard]] virtual std::unique_ptr<Topology> build(const Arguments& arguments) const = 0;

  /// Offers each design that may fit the space once, in its listed form. Offering too many costs
  /// only time; missing one gives a wrong front.
  virtual void enumerate(Space& space) const = 0;

  /// Why no design has these arguments, with the fix; empty if one may. Any of them can be unset.
  [[nodiscard]] virtual std::string objection(const Arguments& /*arguments*/) const { return ""; }

  /// The one spelling of this wiring, as it is printed. Throws InputError if too little is given.
  [[nodiscard]] virtual Arguments canonical(Arguments arguments) const { return arguments; }

  /// Canonical arguments with those that follow from them filled in, for the `param_` columns.
  [[nodiscard]] virtual Arguments implied(Arguments arguments) const { return arguments; }

  /// The design that a search lists for this shape: the 8x4 torus for the 4x8 one.
  [[nodiscard]] virtual Arguments listed(Arguments arguments) const { return arguments; }

 private:
  FamilyInfo info_;
};

}  // namespace topofront
