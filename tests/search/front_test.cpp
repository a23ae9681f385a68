#include "search/front.hpp"

#include "search/running_front.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("the index and the running front keep what comparing all pairs keeps") {
  Dice dice(4);
  for (int trial = 0; trial < 60; ++trial) {
    const Count axes = dice(1, 5);
    const Count spread = dice(1, 30);
    // Odd axes are maximized, and -1 stands for an empty value.
    std::vector<std::vector<Count>> raw(dice(1, 5 * trial + 1));
    std::vector<Point> points;
    for (auto& numbers : raw) {
      Point& point = points.emplace_back();
      for (Count axis = 0; axis < axes; ++axis) {
        const Count number = dice(-1, spread);
        numbers.push_back(number < 0 ? 1000 : (axis % 2 == 1 ? -number : number));
        point.emplace_back(number < 0 ? Value{} : Value{Rational(number, 3)}, axis % 2 == 1);
      }
    }
    std::vector<bool> expected;
    std::vector<const Point*> pointers;
    RunningFront front;
    for (size_t i = 0; i < raw.size(); ++i) {
      expected.push_back(std::none_of(raw.begin(), raw.end(), [&](const auto& other) {
        return other != raw[i] && std::equal(other.begin(), other.end(), raw[i].begin(), std::less_equal<>());
      }));
      pointers.push_back(&points[i]);
      if (!front.dominated(points[i])) front.add({.nodes = static_cast<Count>(i), .point = points[i]});
    }
    CHECK(on_front(pointers) == expected);
    std::vector<bool> archived(raw.size());
    for (const Row& row : front.take()) archived[row.nodes] = true;
    CHECK(archived == expected);
  }
}

TEST_CASE("a front of very many points, or of very many ties, keeps them all") {
  const bool ties = GENERATE(false, true);
  RunningFront front;
  for (Count i = 0; i < 50'000; ++i)
    front.add({.point = {Score({ties ? 0 : i}, false), Score({ties ? 0 : i}, true)}});
  CHECK(front.take().size() == 50'000);
}

}  // namespace topofront::test
