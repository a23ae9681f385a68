#if TOPOFRONT_WRITES_WORKBOOKS
#include "reports/workbook/book.hpp"

#include <sstream>

#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("rows past a sheet's limit go on in further sheets") {
  std::ostringstream out;
  Book book;
  book.add_table("Results", {{{"n"}}, 5, [](size_t row) { return std::vector{Cell::of(row)}; }}, 2);
  book.finish(out);
  CHECK_THAT(out.str(), Contains("sheet3.xml") && !Contains("sheet4.xml"));
}

}  // namespace topofront::test
#endif
