#include "engine/hardware/catalogue.hpp"
#include "engine/hardware/catalogue_file.hpp"
#include "tests/support/graphs.hpp"

namespace topofront::test {

TEST_CASE("a catalogue's columns are found by what they mean") {
  const auto [bytes, columns] = GENERATE(table<std::string, std::string>({
      {read_file(case_path("other/catalogue-pandas-index.csv")), ""},
      {"ID,Vendor,Model,Type,Port count,Reach (m),Unit price (EUR),Power "
       "(W)\n1,x,s,Switch,32,,9000,250\n2,y,c,Cable,,100,9,1\n"
       "Total,,,,,,9009,\n\nPrices of March 2026\n",
       ""},
      {"part,kind,ports,max_length_m,price,price_per_m,watts\ns,switch,32,NA,9000,NA,250 "
       "W\nc,cable,NA,100m,9,NA,1W\n",
       ""},
      {"Teil,kind,ports,max_length_m,Preis,price_per_m,watts\ns,switch,32,,9000,,250\nc,cable,,100,9,,1\n",
       "Teil,price=Preis"},
  }));
  INFO(bytes);
  const Catalogue catalogue = parse_catalogue(decode_text("c.csv", bytes), columns);
  REQUIRE(catalogue.switches.size() == 1);
  REQUIRE(catalogue.cables.size() == 1);
  CHECK(catalogue.switches[0].name == "s");
  CHECK(catalogue.switches[0].size == 32);
  CHECK(catalogue.switches[0].price == 9000 * kMillionths);
  CHECK(catalogue.switches[0].watts == 250 * kMillionths);
  CHECK(catalogue.cables[0].size == 100 * kMillimetres);
}

TEST_CASE("a catalogue's column that is unclear, or in another unit, is refused") {
  const auto problem = [](const std::string& header) {
    return refusal([&] { parse_catalogue({"c.csv", header + "\n"}); });
  };
  CHECK_THAT(problem("part,kind,ports,Price (USD),Price (EUR)"),
             Contains("two columns mean price") && Contains("--columns price=NAME"));
  CHECK_THAT(problem("part,kind,ports,price,Max length (ft)"), Contains("another unit"));
  CHECK_THAT(problem("part,kind,ports,price,Power (W/port)"), Contains("another unit"));
  CHECK_THAT(problem("part,kind,ports,Cost (USD/month)"), Contains("another unit"));
  CHECK_THAT(problem("part,kind,ports,price,Rate/m"), Contains("'Rate/m' is unknown"));
  CHECK_THAT(problem("part,kind,ports,price\ns,switch,8,$9\nc,cable,,\u20AC9"),
             Contains("c.csv:3: this price is in another currency"));
  CHECK_THAT(problem("part,kind,ports,price,Length,Unit\nc,cable,,9,50,cm"),
             Contains("c.csv:2: this length is in 'cm'"));
  CHECK_THAT(problem("part,kind,ports,price,Length\nc,cable,,9,2 km"), Contains("not '2 km'"));
  CHECK_THAT(problem("part,kind,ports,price,Power (kW)"), Contains("another unit"));
}

TEST_CASE("power is empty, with a note, only where a part in use has no watts") {
  const Sandbox box;
  box.write("parts.csv", read_file(case_path("other/blank-watts.csv")) + "big,switch,64,,20000,,600\n");
  box.write("zero.csv",
            "part,kind,ports,max_length_m,price,price_per_m,watts\ns,switch,32,,9000,,0\nc,cable,,100,9,2,"
            "1\nbig,switch,64,,20000,,600\n");
  const std::string eval =
      "eval hypercube:n=1 hypercube:n=1,p=40 --metrics power --cache c.sqlite --catalogue ";
  CHECK(records(box.run(eval + "zero.csv").out).at(0).at("power") == "3");
  const Outcome outcome = box.run(eval + "parts.csv");
  CHECK(records(outcome.out).at(0).at("power").empty());
  CHECK(records(outcome.out).at(1).at("power") == "1281");
  CHECK_THAT(outcome.err, Contains("no watts for 's'"));
  CHECK(records(box.run("bom hypercube:n=1 --catalogue parts.csv").out).back().at("watts").empty());
}

TEST_CASE("pruning by power keeps the front when some parts have no watts") {
  const Sandbox box;
  box.write("parts.csv",
            "part,kind,ports,price,watts\nsmall,switch,6,100,\nbig,switch,32,900,50\nc,cable,,9,1\n");
  for (const std::string question :
       {"[objectives]\nminimize=['power','diameter']\nmaximize=['nodes']\n", "power={max=9000}\n"}) {
    box.write("c.toml",
              "families=['mesh','hypercube','slimfly']\n[constraints]\nnodes={max=130}\n" + question);
    const std::string front = box.run("search c.toml --catalogue parts.csv").out;
    CHECK(records(front).size() > 1);
    CHECK(front == box.run("search c.toml --catalogue parts.csv --no-prune").out);
  }
}

}  // namespace topofront::test
