#include <fmt/format.h>

#include "engine/analysis/bills.hpp"
#include "engine/base/text.hpp"
#include "engine/hardware/catalogue_file.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

std::string lines_of(const Bill& bill) {
  std::vector<std::string> lines;
  for (const Bill::Line& line : bill.lines)
    lines.push_back(fmt::format("{} {} {}", line.part->name, line.count, line.cost().str()));
  return join(lines, ", ");
}

Catalogue catalogue_in(const std::string& csv) { return parse_catalogue(decode_text("parts.csv", csv)); }

Settings with_example_parts() {
  Settings changed;
  changed.model.catalogue = read_catalogue(source_path("examples/parts.csv"));
  return changed;
}

}  // namespace

TEST_CASE("the manual's first worked bill") {
  Analysis analysis = analyse("hypercube:n=2");
  const Bill bill = bill_of({analysis, 40});
  CHECK(lines_of(bill) == "switch-48 4 63707.6, copper 164 9189.6352");
  CHECK(fmt::format("{} {} {} {}", bill.cost.str(), bill.watts.value().str(), bill.metres.str(),
                    bill.racks) == "72897.2352 537.6 331.2 2");
}

TEST_CASE("the manual's second worked bill") {
  Settings with = with_example_parts();
  with.model.floor.rack_endpoints = 16;
  Analysis analysis = analyse("fattree:k=32,levels=2,leaves=8", with);
  const Bill bill = bill_of({analysis, 16});
  CHECK(lines_of(bill) ==
        "leaf-32 12 108000, copper-3m 144 12960, active-copper-7m 80 20000, optical 32 16960");
  CHECK(fmt::format("{} {} {} {}", bill.cost.str(), bill.watts.value().str(), bill.metres.str(),
                    bill.racks) == "157920 3528 969.6 8");
}

TEST_CASE("the built-in cables follow the published fits") {
  const auto catalogue = built_in_catalogue();
  CHECK(Rational(catalogue->cable_for(7000)->price_at(7000), 1'000'000'000) ==
        40 * (Rational(4079, 10'000) * 7 + Rational(5771, 10'000)));
  CHECK(Rational(catalogue->cable_for(7001)->price_at(20'000), 1'000'000'000) ==
        40 * (Rational(919, 10'000) * 20 + Rational(72'745, 10'000)));
  CHECK(catalogue->switch_for(65)->name == "switch-128");
}

TEST_CASE("groups are kept together, and endpoints that overflow a rack fill the next") {
  const auto topology = design("dragonfly:a=3,h=1").shape.build();
  const FloorPlan roomy(*topology, [](Count) { return 10; }, {.rack_endpoints = 80});
  for (Count node = 0; node < 12; ++node) CHECK(roomy.rack_of(node) == node / 6);
  const FloorPlan tight(*topology, [](Count) { return 10; }, {.rack_endpoints = 20});
  CHECK(tight.grid().racks() == 8);
  // Each switch has 128 endpoints at 2 m and 72 in the next rack at 3.6 m; the link spans two racks, 4.2 m.
  CHECK(metric_of("hypercube:n=1,p=200", "racks") == "4");
  CHECK(metric_of("hypercube:n=1,p=200", "cable_length") == "1034.6");
}

TEST_CASE("a design that no part can build has no cost, and says why") {
  const Settings with = with_example_parts();
  Analysis near = analyse("slimfly:q=5", with);
  CHECK(bill_of({near, 58}).obstacle == "no switch in the catalogue has 65 ports");
  CHECK(metric_of("slimfly:q=5,p=58", "cost", with).empty());
  Settings far = with;
  far.model.floor.slack = 100 * kMillimetres;
  Analysis spread = analyse("slimfly:q=5", far);
  CHECK_THAT(bill_of({spread, 4}).obstacle, Contains("no cable in the catalogue reaches"));
}

TEST_CASE("a catalogue as a spreadsheet saves it reads like the clean one") {
  const Catalogue saved = catalogue_in(
      "Quotes;;\r\nPart;Kind;Vendor;Ports;Max length (m);Price (EUR);Price per "
      "m;Watts\r\nS;Switch;x;32;;1.234,50 \u20AC;;100\r\nC;CABLE;y;;2,5;;0,75;\r\n");
  CHECK(saved.switches.at(0).price == 1'234'500'000);
  CHECK(saved.switches.at(0).watts == 100 * kMillionths);
  CHECK(saved.cables.at(0).size == 2500);
  CHECK(saved.cables.at(0).price_per_metre == 750'000);
}

TEST_CASE("a wrong catalogue is refused with its line") {
  const auto [rows, words] = GENERATE(table<std::string, std::string>({
      {"S,swich,8,,1,,\n", "parts.csv:2: unknown kind 'swich'; did you mean 'switch'"},
      {"S,switch,,,1,,\n", "parts.csv:2: the switch has no ports"},
      {"S,switch,8.5,,1,,\n", "parts.csv:2: ports is 8.5"},
      {"S,switch,8,,,,\n", "parts.csv:2: the part has no price"},
      {"S,switch,8,,1,,\nC,cable,,,-1,,\n", "parts.csv:3: price is -1"},
      {"S,switch,8,,\"1,500\",,\n", "ambiguous"},
      {"S,switch,8,,1,,\n", "has no cable"},
  }));
  CHECK_THAT(refusal([rows = rows] {
               catalogue_in("part,kind,ports,max_length_m,price,price_per_m,watts\n" + rows);
             }),
             Contains(words));
  CHECK_THAT(refusal([] { catalogue_in("part,kind,ports,price,wats\n"); }), Contains("did you mean 'watts'"));
  CHECK_THAT(refusal([] { catalogue_in("part,kind,ports,Span (m),price,price_per_m,watts\n"); }),
             Contains("there is no max_length_m"));
  Settings unpowered;
  unpowered.model.catalogue =
      std::make_shared<Catalogue>(catalogue_in("part,kind,ports,price\nS,switch,9,1\nC,cable,,1\n"));
  CHECK(metric_of("hypercube:n=2", "power", unpowered).empty());
}

}  // namespace topofront::test
