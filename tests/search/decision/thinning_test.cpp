#include "search/decision/thinning.hpp"

#include <bit>

#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE(
    "every dropped point has a kept one within the tolerance, and with two objectives no fewer would do") {
  Dice dice(16);
  for (int trial = 0; trial < 300; ++trial) {
    // The second objective is maximized.
    const Count axes = dice(1, 4);
    const Count percent = dice(1, 30);
    std::vector<std::vector<Count>> values(dice(1, 30), std::vector<Count>(axes));
    for (std::vector<Count>& own : values)
      std::ranges::generate(own, [&] { return dice(0, 9) == 0 ? 0 : dice(50, 100); });
    const auto covers = [&](const std::vector<Count>& kept, const std::vector<Count>& dropped, Count within) {
      for (Count axis = 0; axis < axes; ++axis) {
        if (100 * (axis == 1 ? dropped[axis] - kept[axis] : kept[axis] - dropped[axis]) >
            within * dropped[axis])
          return false;
      }
      return true;
    };
    std::erase_if(values, [&, all = values](const auto& own) {
      return std::ranges::any_of(all,
                                 [&](const auto& other) { return other != own && covers(other, own, 0); });
    });
    std::ranges::sort(values);
    std::vector<Point> points;
    for (const std::vector<Count>& own : values) {
      points.emplace_back();
      for (Count axis = 0; axis < axes; ++axis) points.back().emplace_back(Value{own[axis]}, axis == 1);
    }
    std::vector<const Point*> pointers;
    std::ranges::transform(points, std::back_inserter(pointers), [](const Point& point) { return &point; });
    std::vector<bool> kept(points.size());
    thin(pointers, Rational(percent, 100), kept);

    const auto suffices = [&](unsigned chosen) {
      return std::ranges::all_of(values, [&](const auto& own) {
        for (size_t i = 0; i < values.size(); ++i) {
          if ((chosen >> i & 1U) != 0 && covers(values[i], own, percent)) return true;
        }
        return false;
      });
    };
    unsigned found = 0;
    for (size_t i = 0; i < kept.size(); ++i) found |= kept[i] ? 1U << i : 0;
    CHECK(suffices(found));
    for (unsigned chosen = 0; axes == 2 && values.size() < 12 && chosen < 1U << values.size(); ++chosen) {
      if (std::popcount(chosen) < std::popcount(found)) REQUIRE(!suffices(chosen));
    }
  }
}

}  // namespace topofront::test
