#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("a design is printed in one form, however it was written") {
  CHECK(design("Dragonfly: H=4, A=8").name() == "dragonfly:a=8,h=4,arrangement=absolute");
  CHECK(design("dragonfly:p=4,arrangement=Helix,a=8,h=4").name() == "dragonfly:a=8,h=4,arrangement=helix");
  CHECK(design("symplectic:p=3,n=2,m=010").name() == "symplectic:M=10,n=2,p=3");
  CHECK(design("mesh:\u03BC=4,n=2").name() == "mesh:mu=4,n=2");
}

TEST_CASE("planes and rails are printed before p, and yield to a family's own parameter") {
  CHECK(design("slimfly:p=2,rails=4,Planes=2,q=5").name() == "slimfly:q=5,planes=2,rails=4,p=2");
  CHECK(design("slimfly:q=5,planes=1,rails=1").name() == "slimfly:q=5");
  const Sandbox box;
  const std::string file = "file:" + box.write("a.edges", "0 1\n");
  CHECK(design(file + ",p=3,planes=2").name() == file + ",planes=2,p=3");

  struct Older : Family {
    Older() : Family({.name = "clos", .parameters = {{.name = "planes"}}}) {}
    [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& /*arguments*/) const override {
      return design("slimfly:q=5").shape.build();
    }
    void enumerate(Space& /*space*/) const override {}
  };
  Registry with_plugin = registry();
  with_plugin.add(std::make_shared<Older>());
  CHECK(parse_design(with_plugin, "clos:planes=3,rails=2").copies == Copies{1, 2});
  CHECK_THAT(refusal([&] { with_plugin.add(std::make_shared<Older>()); }), Contains("exists already"));
}

TEST_CASE("a wrong design is refused with the cause") {
  const auto [name, cause] = GENERATE(table<std::string, std::string>({
      {"slimfy:q=5", "did you mean 'slimfly'"},
      {"slimfly:q=6", "not a prime power; use 5 or 7"},
      {"slimfly:q=2", "at least 3"},
      {"slimfly", "needs q"},
      {"slimfly:5", "not name=value"},
      {"slimfly:q=5,Q=7", "twice"},
      {"slimfly:q=5,p=0", "at least 1"},
      {"hypercube:n=-1", "at least 1"},
      {"hypercube:n=2.5", "whole number"},
      {"hypercube:n=99999999999999999999", "past the limit"},
      {"hypercube:n=1000000000000", "10^18 nodes"},
      {"mesh:mu=65536,n=4", "10^18 nodes"},
      {"symplectic:M=1000000000000000000,n=1000000000000000000", "10^18 nodes"},
      {"dragonfly:a=1000000000000000000,h=1000000000000000000", "10^18 nodes"},
      {"slimfly:q=1000000000000000000", "10^18 nodes"},
      {"dragonfly:a=4,h=3,arrangement=circulant", "even h"},
      {"dragonfly:a=4,h=2,arrangment=helix", "did you mean 'arrangement'"},
      {"dragonfly:a=4,h=2,arrangement=helics", "did you mean 'helix'"},
  }));
  CHECK_THAT(refusal([name = name] { design(name); }), Contains(cause));
}

TEST_CASE("a range steps through exactly the values that it names") {
  const Parameter parameter{.name = "a", .min = 2, .searched_from = 3};
  const auto values = [&](const std::vector<std::string>& words) {
    const Range range = Range::parse(parameter, words);
    std::vector<Count> found;
    for (Count value = range.next(parameter, 0); value <= 12; value = range.next(parameter, value + 1))
      found.push_back(value);
    CHECK(range.count(parameter, 0, 12) == std::ssize(found) + (words[0] == "1" ? 1 : 0));
    return found;
  };
  CHECK(values({"4..12:4"}) == std::vector<Count>{4, 8, 12});
  CHECK(values({"1..6:2"}) == std::vector<Count>{3, 5});
  CHECK(values({"..4", "11.."}) == std::vector<Count>{3, 4, 11, 12});
  CHECK(values({"1", "9", "2", "9"}) == std::vector<Count>{2, 9});
  CHECK(values({"any"}).front() == 3);
}

TEST_CASE("memory sizes take units, and work past the limit is refused") {
  CHECK(parse_bytes("1.5GiB") == 3 << 29);
  CHECK(parse_bytes("512 m") == 512 << 20);
  for (const char* text : {"", "-1", "0", "lots", "1X"})
    CHECK_THAT(refusal([&] { parse_bytes(text); }), Contains("512M"));
  const Settings tight{.use_structure = false, .memory = std::make_shared<MemoryBudget>(100'000)};
  CHECK(metric_of("hypercube:n=6", "diameter", tight) == "6");
  CHECK_THROWS_WITH(metric_of("hypercube:n=12", "diameter", tight), Contains("--memory"));
}

}  // namespace topofront::test
