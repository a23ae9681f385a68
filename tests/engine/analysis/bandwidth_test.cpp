#include <fmt/format.h>

#include "engine/analysis/bisection.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

Settings with_capacity(const std::string& link_class, const Rational& capacity) {
  Settings changed;
  set_capacity(changed.model.capacities, registry(), link_class, capacity);
  return changed;
}

}  // namespace

TEST_CASE("the bisection of small networks is the least of all, and the lower bound is no more") {
  const std::string name = GENERATE(
      "mesh:dims=5x3", "torus:dims=5x3", "torus:dims=7x2", "hyperx:dims=5x3,trunks=1x2", "hyperx:dims=3x2x2",
      "hyperx:dims=5x3", "hyperx:dims=2x7", "symplectic:M=1,n=3", "polarfly:q=3", "polarstar:q=2,d=0",
      "jellyfish:size=16,d=3", "jellyfish:size=15,d=6", "xpander:d=3,lift=4", "dragonfly:a=3,g=5,t=2",
      "dragonfly:a=2,h=3,arrangement=helix", "fattree:k=8,levels=2,leaves=7,uplinks=3",
      "fattree:k=4,levels=3,leaves=5", "megafly:k=4,groups=3");
  for (const Settings& with : {settings(), plain_settings(), with_capacity("global", Rational(5, 2)),
                               with_capacity("core", Rational(1, 2)), with_capacity("link", 3)}) {
    INFO(name);
    Analysis analysis = analyse(name, with);
    const Rational least = least_bisection(analysis);
    const CutBounds before = analysis.facet<Cuts>().of_hosts().bounds();
    CHECK((before.least <= least && least <= *before.most));
    CHECK(analysis.facet<Cuts>().of_hosts().best().str() == least.str());
    CHECK(*analysis.facet<Cuts>().of_hosts().lower().number <= least);
    CHECK(*analysis.facet<Cuts>().of_hosts().lower().number > 0);
  }
}

TEST_CASE("known bisections are found, and proved where a proof is known") {
  const auto cut_of = [](const std::string& name) {
    return *evaluate(design(name), {&metric_named("bisection")}, settings()).values[0];
  };
  for (const auto& [name, cut] :
       {std::pair("hypercube:n=10", "512"), std::pair("hypercube:n=50", "562949953421312"),
        std::pair("torus:dims=16x16x16", "512"), std::pair("fattree:k=36,levels=3", "5832"),
        std::pair("hyperx:dims=8x6,trunks=1x2", "96")}) {
    CHECK(cut_of(name).str() == cut);
    CHECK(!cut_of(name).estimated);
  }
  CHECK(*cut_of("slimfly:q=5").number <= 65);
  CHECK(*cut_of("slimfly:q=13").number <= 1105);
  CHECK(cut_of("slimfly:q=13").estimated);
  CHECK(std::stoi(metric_of("slimfly:q=13", "bisection_lower")) >= 1098);
  CHECK(metric_of("fattree:k=36,levels=3", "bisection_ratio") == "1");
  for (const auto& [arrangement, doubled] :
       {std::pair("absolute", "24"), std::pair("relative", "28"), std::pair("circulant", "32"),
        std::pair("helix", "30"), std::pair("nautilus", "28")}) {
    const std::string name = fmt::format("dragonfly:a=4,h=2,arrangement={}", arrangement);
    CHECK(metric_of(name, "bisection") == "20");
    CHECK(metric_of(name, "bisection", with_capacity("global", 2)) == doubled);
  }
}

TEST_CASE("the reference throughputs are reproduced") {
  for (const Record& expected : reference("throughput.csv")) {
    INFO(expected.at("design"));
    for (const Settings* with : {&settings(), &plain_settings()}) {
      CHECK(std::stod(metric_of(expected.at("design"), "throughput", *with)) ==
            Approx(std::stod(expected.at("throughput"))).epsilon(1e-11));
    }
  }
  CHECK(evaluate(design("mesh:mu=4,n=2"), {&metric_named("throughput")}, settings()).values[0]->number ==
        Rational(10, 13));
  CHECK(metric_of("hypercube:n=6,p=6", "throughput", with_capacity("link", 2)) ==
        Rational(2 * 383, 36 * 32).str());
}

TEST_CASE("past the limit on work, throughput is sampled, is marked, and errs low") {
  Settings sampling;
  sampling.exact_load_work = 3000 * 8 * 750;
  const Value value =
      *evaluate(design("jellyfish:size=3000,d=8"), {&metric_named("throughput")}, sampling).values[0];
  CHECK(value.estimated);
  const double ratio =
      value.number->to_double() / std::stod(metric_of("jellyfish:size=3000,d=8", "throughput"));
  CHECK((0.75 < ratio && ratio < 1));
}

}  // namespace topofront::test
