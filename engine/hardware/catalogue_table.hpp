// Which columns of a catalogue hold what.
#pragma once

#include <array>

#include "engine/io/table_reader.hpp"

namespace topofront {

inline constexpr std::array<std::string_view, 4> kCurrencySigns = {"$", "\u20AC", "\u00A3", "\u00A5"};

class CatalogueTable {
 public:
  static constexpr std::array<std::string_view, 9> kRoles = {
      "part", "kind", "ports", "max_length_m", "price", "price_per_m", "watts", "gbps", "split"};
  /// The roles before those of the rates.
  static constexpr size_t kPriceRoles = 7;

  /// `columns` is as --columns gives them. A column whose meaning is not known is ignored only if each of the
  /// first roles has its column, since it could be the missing one under another name.
  CatalogueTable(const TextFile& file, const std::string& columns);

  /// Empty if no column has the role.
  [[nodiscard]] std::string_view cell(const InputRow& row, std::string_view role) const;

  InputTable table;
  std::string rate_problem;  ///< with the columns of the rates, which are then left unread

 private:
  void choose(size_t role);
  void take(size_t role, std::vector<std::string>& renamed);
  void check_unused() const;
  void check_currency() const;
  void check_length_units() const;
  [[noreturn]] void fail(const std::string& cause, std::string_view role) const;

  std::vector<std::optional<size_t>> places_;
};

bool has_catalogue_header(const TextFile& file);

}  // namespace topofront
