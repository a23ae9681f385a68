// A result as named numbers, and its text in a cache: "diameter=2/1 mean=13/7".
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "engine/plugin/rational.hpp"

namespace topofront {

class Fields {
 public:
  using Map = std::map<std::string, Rational, std::less<>>;

  Fields() = default;
  /// A name has no blank and no equals sign.
  Fields(std::initializer_list<Map::value_type> fields) : fields_(fields) {}

  void set(std::string name, const Rational& number) { fields_[std::move(name)] = number; }
  [[nodiscard]] std::optional<Rational> find(std::string_view name) const;
  /// Throws RunError if there is no such field.
  [[nodiscard]] Rational at(std::string_view name) const;

  [[nodiscard]] std::string str() const;
  /// Also reads version 1 of the cache, which stored the numbers of each `method` without their names.
  static Fields parse(std::string_view text, std::string_view method);

 private:
  Map fields_;
};

}  // namespace topofront
