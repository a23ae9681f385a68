#include "reports/tables/flip_table.hpp"

namespace topofront {
namespace {

/// The price, and that of a metre, if the part has each.
void add_prices(std::vector<Cell>& cells, const Part& part, const std::optional<Rational>& factor) {
  for (const Count price : {part.price, part.price_per_metre})
    cells.push_back(factor && price > 0 ? Cell::of(*factor * Rational(price, kMillionths)) : Cell{});
}

}  // namespace

Table flip_table(const std::vector<std::pair<std::string, std::vector<PriceContest>>>& scenarios) {
  std::vector<std::vector<Cell>> rows;
  for (const auto& [scenario, contests] : scenarios) {
    for (const PriceContest& contest : contests) {
      for (const PriceFlip& flip : contest.parts) {
        std::vector<std::optional<Rational>> factors = {flip.fall, flip.rise};
        std::erase(factors, std::nullopt);
        if (factors.empty()) factors.emplace_back();
        for (const std::optional<Rational>& factor : factors) {
          std::vector<Cell>& cells = rows.emplace_back(std::vector<Cell>{{scenario},
                                                                         {contest.chosen},
                                                                         {contest.role},
                                                                         {contest.rival},
                                                                         {flip.part.name},
                                                                         Cell::of(flip.spent),
                                                                         Cell::of(flip.rival_spent)});
          add_prices(cells, flip.part, 1);
          cells.push_back(factor ? Cell::of(*factor) : Cell{});
          add_prices(cells, flip.part, factor);
          cells.push_back({contest.is_exact ? "" : "flip_scale"});
        }
      }
    }
  }
  return Table::of({{"scenario"},
                    {"design", Column::Need::minor},
                    {"against"},
                    {"rival", Column::Need::useful},
                    {"part"},
                    {"spent", Column::Need::minor},
                    {"rival_spent", Column::Need::minor},
                    {"price"},
                    {"price_per_m"},
                    {"flip_scale"},
                    {"flip_price"},
                    {"flip_price_per_m"},
                    {"estimated"}},
                   std::move(rows));
}

}  // namespace topofront
