// The facet of a wiring's bills, of which there is one for each p.
#pragma once

#include <map>
#include <optional>
#include <utility>

#include "engine/analysis/analysis.hpp"
#include "engine/hardware/bill.hpp"

namespace topofront {

struct BillTotals {
  Rational metres;
  Rational racks;
  std::optional<Rational> cost;   ///< empty if no parts can build it
  std::optional<Rational> watts;  ///< likewise, and if the catalogue has none
};

class Bills : public Facet {
 public:
  static constexpr Method kMethod{"bill", 1};

  explicit Bills(Analysis& analysis) : analysis_(analysis) {}

  /// Valid until it is asked for another p. Throws InputError past a limit on size.
  const Bill& bill(Count p);
  const BillTotals& totals(Count p);
  /// Lower bounds on those, in constant time. They never fall as p rises, unless hosts differ. Valid until it
  /// is asked for another p.
  const LeastBill& least(Count p);

  void shed() noexcept override { bill_.reset(); }

 private:
  Analysis& analysis_;
  std::optional<std::pair<Count, Bill>> bill_;
  std::map<Count, BillTotals> totals_;
  std::optional<std::pair<Count, LeastBill>> least_;
};

}  // namespace topofront
