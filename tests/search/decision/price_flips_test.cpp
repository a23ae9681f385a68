#include "search/decision/price_flips.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/hardware/catalogue_file.hpp"
#include "engine/hardware/price_scales.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

/// Holds each flip against a scan of the prices, with both designs billed afresh at each.
Count check_flips(const std::string& first, const std::string& second, const Settings& today,
                  bool per_endpoint) {
  const PriceContest contest = price_contest(design(first), design(second), per_endpoint, today);
  CHECK(contest.is_exact);
  Count flips = 0;
  for (const Part* part : today.model.catalogue->parts()) {
    const auto listed =
        std::ranges::find(contest.parts, part->name, [](const PriceFlip& one) { return one.part.name; });
    const PriceFlip flip = listed == contest.parts.end() ? PriceFlip{*part} : *listed;
    INFO(first << " against " << second << ", by " << flip.part.name);
    const auto lead_at = [&](double factor) {
      Settings moved = today;
      moved.model.catalogue = with_price_scales(
          today.model.catalogue, {{identifier(flip.part.name), Rational::from_decimal(factor)}});
      const auto cost = [&](const std::string& name) {
        return std::stod(metric_of(name, per_endpoint ? "cost_per_endpoint" : "cost", moved));
      };
      return (cost(second) / cost(first) - 1) * (contest.cost < contest.rival_cost ? 1 : -1);
    };
    const double low = flip.fall.value_or(0).to_double();
    const double high = flip.rise.value_or(kMaxPriceScale).to_double();
    for (int step = 1; step < 25; ++step) {
      CHECK(lead_at(low + (1 - low) * step / 25) > 0);
      CHECK(lead_at(std::pow(high, step / 25.0)) > 0);
    }
    for (const auto& [factor, beyond] : {std::pair(flip.fall, 1 - 1e-4), std::pair(flip.rise, 1 + 1e-4)}) {
      if (!factor) continue;
      ++flips;
      CHECK(lead_at(factor->to_double() * beyond) < 1e-7);
      CHECK(lead_at(factor->to_double() / beyond) > -1e-7);
    }
  }
  return flips;
}

}  // namespace

TEST_CASE(
    "a choice flips at the price that is given, and at no nearer one, though parts replace each other") {
  const std::vector<std::string> designs = {"slimfly:q=5,p=4", "fattree:k=12,levels=3,leaves=32",
                                            "dragonfly:a=6,h=2,p=3", "hyperx:dims=5x5,p=8",
                                            "torus:dims=4x4x4,p=3"};
  Dice dice(7);
  Count flips = 0;
  for (int trial = 0; trial < 40; ++trial) {
    std::string parts = "part,kind,ports,max_length_m,price,price_per_m\n";
    for (const int ports : {10, 12, 16, 24})
      parts += fmt::format("s{0},switch,{0},,{1},\n", ports, ports * dice(50, 150));
    for (const int reach : {3, 6, 100})
      parts += fmt::format("c{0},cable,,{0},{1},{2}\n", reach, dice(10, 200), dice(0, 30));
    Settings today;
    today.model.catalogue = std::make_shared<const Catalogue>(parse_catalogue({"parts.csv", parts}));
    today.model.floor.rack_endpoints = 16;
    const Count first = dice(0, 4);
    flips += check_flips(designs[first], designs[(first + dice(1, 4)) % 5], today, trial % 3 == 0);
  }
  CHECK(flips > 20);
}

TEST_CASE("so it does with split ports and optics") {
  Settings today;
  today.model.catalogue = read_catalogue("builtin:ai");
  today.model.hardware = {.endpoint_gbps = 400, .server_endpoints = 8};
  today.model.floor.rack_endpoints = 32;
  CHECK(check_flips("hyperx:dims=6,trunks=8,p=32", "hyperx:dims=3,trunks=32,p=64", today, false) > 0);
}

}  // namespace topofront::test
