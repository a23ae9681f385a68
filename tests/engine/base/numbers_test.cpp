#include <fmt/format.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

#include "engine/graph/moore.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("capped arithmetic stops at the cap") {
  CHECK(pow_capped(65536, 3) == Count{1} << 48);
  CHECK(pow_capped(65536, 4) == kUnbounded);
  CHECK(pow_capped(1, kMaxNodes) == 1);
  CHECK(mul_capped(kMaxNodes, 10, 1) == kUnbounded);
  CHECK(add_capped(kUnbounded, 1) == kUnbounded);
}

TEST_CASE("fractions agree with Boost's on either side of a machine word") {
  using Oracle = boost::multiprecision::cpp_rational;
  Dice dice(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const auto draw = [&] { return dice(1, Count{1} << dice(1, 62)); };
    const Count a = dice.one_in(3) ? -draw() : draw();
    const Count b = draw();
    const Count c = draw();
    const Count d = draw();
    const Rational x(a, b);
    const Rational y(c, d);
    const Oracle exact = (Oracle(a) / b + Oracle(c) / d) * c / (Oracle(a) / b) - Oracle(c) / d;
    CHECK(((x + y) * c / x - y) * Rational::parse(denominator(exact).str()).value() ==
          Rational::parse(numerator(exact).str()).value());
    CHECK((x * y < y) == (a < b));
    CHECK((x < y) == (Oracle(a) / b < Oracle(c) / d));
    CHECK(x.floor() <= x);
    CHECK(x < x.floor() + 1);
  }
}

TEST_CASE("fractions that round to one double still compare exactly") {
  CHECK(Rational(kMaxNodes + 1, kMaxNodes) < Rational(kMaxNodes, kMaxNodes - 1));
  const Rational huge = Rational(10).pow(40);
  CHECK((huge + 1) / huge < huge / (huge - 1));
  CHECK(huge * 3 / (huge * 6) == Rational(1, 2));
}

TEST_CASE("numbers are written as printf writes them, and integers in full") {
  Dice dice(2);
  for (int trial = 0; trial < 2000; ++trial) {
    const Count top = 2 * dice(0, Count{1} << dice(1, 50)) + 1;
    const auto bits = static_cast<int>(dice(1, 120));
    CHECK(Rational(top, Wide{1} << bits).str() ==
          fmt::format("{:.12g}", std::ldexp(static_cast<double>(top), -bits)));
  }
  CHECK(Rational(10).pow(30).str() == "1000000000000000000000000000000");
  CHECK(Rational(-6, 3).str() == "-2");
  CHECK(Rational(19'999'999'999'999, 10'000'000'000'000).str() == "2");
}

TEST_CASE("decimals are read exactly") {
  CHECK(Rational::parse("010") == Rational(10));
  CHECK(Rational::parse("-1.5e3") == Rational(-1500));
  CHECK(Rational::from_decimal(0.45) == Rational(9, 20));
  for (const char* text : {"", ".", "1.2.3", "1e", "1e999999999999", "0x10", "nan", "1e+-3", "--1"})
    CHECK(!Rational::parse(text));
}

TEST_CASE("the Moore bound and its paths are those of a full tree") {
  for (Count degree = 2; degree <= 6; ++degree) {
    std::vector<Count> depths = {0};
    Count total = 0;
    for (size_t parent = 0; depths.size() < 300; ++parent) {
      if (parent > 0 && depths[parent] > depths[parent - 1])
        CHECK(moore_bound(degree, depths[parent]) == std::ssize(depths));
      for (Count child = parent == 0 ? 0 : 1; child < degree; ++child) {
        depths.push_back(depths[parent] + 1);
        total += depths.back();
        CHECK(moore_paths(std::ssize(depths), degree) ==
              Paths{depths.back(), Rational(total, std::ssize(depths) - 1)});
      }
    }
  }
}

TEST_CASE("Moore ratios keep their digits however small they are") {
  for (const Count diameter : {3, 60, 691, 692, 693, 2500}) {
    Rational bound = 1;
    Rational shell = 4;
    for (Count hop = 0; hop < diameter; ++hop, shell = shell * 3) bound = bound + shell;
    CHECK(moore_ratio(1234, 4, diameter).str() == (Rational(1234) / bound).str());
    CHECK(std::is_gt(compare(moore_ratio(1234, 4, diameter), moore_ratio(1234, 4, diameter + 1))));
    CHECK(std::is_gt(compare(moore_ratio(1, 4, diameter), moore_ratio(kMaxNodes, 4, 1'000'000))));
  }
}

}  // namespace topofront::test
