#include "reports/tables/bill_table.hpp"

namespace topofront {

Table bill_table(const Bill& bill) {
  std::vector<std::vector<Cell>> rows;
  for (const Bill::Line& line : bill.lines) {
    rows.push_back({{line.part->name},
                    {std::string(line.part->kind_name())},
                    Cell::of(line.count),
                    line.part->has_length() ? Cell::of(line.metres()) : Cell{},
                    Cell::of(line.cost()),
                    Cell::of(Value{line.watts()})});
  }
  rows.push_back(
      {{"total"}, {}, {}, Cell::of(bill.metres), Cell::of(bill.cost), Cell::of(Value{bill.watts})});
  return Table::of({{"part"}, {"kind"}, {"count"}, {"length_m"}, {"cost"}, {"watts"}}, std::move(rows));
}

}  // namespace topofront
