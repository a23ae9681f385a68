// A family's parameters, the values that one design gives them, and the ranges that a search allows.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "integer.hpp"

namespace topofront {

/// The value of one parameter: unset, an integer, a list such as 16x16x12, or a word.
class Argument {
 public:
  Argument() = default;
  // NOLINTBEGIN(google-explicit-constructor): these let a family write offer({a, h, "helix"}).
  Argument(Count integer) : value_(integer) {}
  Argument(std::vector<Count> list) : value_(std::move(list)) {}
  Argument(std::string text) : value_(std::move(text)) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] bool is_set() const { return value_.index() != 0; }
  [[nodiscard]] bool is_integer() const { return std::holds_alternative<Count>(value_); }
  [[nodiscard]] Count integer() const { return std::get<Count>(value_); }
  [[nodiscard]] Count integer_or(Count fallback) const { return is_set() ? integer() : fallback; }
  [[nodiscard]] const std::vector<Count>& list() const { return std::get<std::vector<Count>>(value_); }
  [[nodiscard]] const std::string& text() const { return std::get<std::string>(value_); }
  /// As a design's name writes it; empty if unset.
  [[nodiscard]] std::string str() const;

  bool operator==(const Argument& other) const { return value_ == other.value_; }
  bool operator<(const Argument& other) const { return value_ < other.value_; }

 private:
  std::variant<std::monostate, Count, std::vector<Count>, std::string> value_;
};

/// One argument per parameter, in the family's order. `p` is not among them.
using Arguments = std::vector<Argument>;

struct Parameter {
  enum class Kind { integer, list, choice, path };
  enum class Role {
    required,  ///< a design must give it
    optional,  ///< the family works it out when it is left out
    seed,      ///< optional, and never searched unless a range is given
  };

  std::string name;
  std::string help;
  Count min = 1;                   ///< of the integer, or of each item in the list
  Count max = kMaxNodes;           ///< likewise
  Count searched_from = 0;         ///< where an open range starts, if above `min`
  Count searched_to = kUnbounded;  ///< where an open range stops
  Role role = Role::required;
  Kind kind = Kind::integer;
  std::vector<std::string> choices = {};
  std::string alias = {};
};

/// The parameter that every family has: endpoints per hosting node.
Parameter endpoints_parameter();

/// Reads one value, and throws InputError if the parameter cannot take it.
Argument parse_argument(const Parameter& parameter, std::string_view text);

/// The values that a constraint file allows one parameter. An unset range leaves it to the family.
class Range {
 public:
  /// min, min + step, ... up to max. An open end is where the parameter is searched from or to.
  struct Span {
    std::optional<Count> min;
    std::optional<Count> max;
    Count step = 1;
  };

  /// Reads "any", "8", "4..32", "4..", "4..32:4", or several of these with spaces between.
  static Range parse(const Parameter& parameter, const std::vector<std::string>& words);
  static Range any();
  static Range between(const Parameter& parameter, const Span& span);

  [[nodiscard]] bool is_set() const { return is_any_ || !spans_.empty() || !items_.empty(); }
  [[nodiscard]] bool is_any() const { return is_any_; }
  /// The value, if exactly one was named.
  [[nodiscard]] Argument single() const;
  /// The values named one by one, sorted.
  [[nodiscard]] const std::vector<Argument>& items() const { return items_; }

  /// Equal only for equal ranges.
  [[nodiscard]] std::string str() const;

  /// The least allowed integer that is at least `from`, or kUnbounded.
  [[nodiscard]] Count next(const Parameter& parameter, Count from) const;
  /// No allowed integer is larger; kUnbounded if the range is open.
  [[nodiscard]] Count last(const Parameter& parameter) const;
  /// At least the number of allowed integers from `low` to `high`; exact unless pieces overlap.
  [[nodiscard]] Count count(const Parameter& parameter, Count low, Count high) const;

 private:
  bool is_any_ = false;
  std::vector<Span> spans_;
  std::vector<Argument> items_;
};

}  // namespace topofront
