// The capacity of each class of links, in units of an endpoint's link rate.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/design/design.hpp"
#include "engine/graph/stored_graph.hpp"

namespace topofront {

/// By class name. A class that is not listed has capacity 1.
using CapacityTable = std::map<std::string, Rational>;

/// Those of all the families, each once.
std::vector<std::string> link_classes(const Registry& registry);

/// Throws InputError unless some family has the class, and the capacity is 0.001 to 1000 in thousandths.
void set_capacity(CapacityTable& table, const Registry& registry, std::string_view link_class,
                  const Rational& capacity);

/// One network's capacities, also as the whole numbers that a partitioner needs.
struct Capacities {
  std::vector<std::string> names;  ///< of the link classes
  std::vector<Rational> of_class;
  std::vector<Count> weights;  ///< of_class[i] = weights[i] * unit
  Rational unit;
  Rational largest;
  bool is_uniform = true;

  /// A stored graph with `speeds` has a class for each, and the table's capacity scales them all.
  Capacities(const CapacityTable& table, const Family& family, std::span<const LinkSpeed> speeds = {});
  /// Differs between different capacities.
  [[nodiscard]] std::string key() const;
};

}  // namespace topofront
