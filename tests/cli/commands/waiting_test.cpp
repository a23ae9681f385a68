// No search waits in silence: the time limit, and what is said beforehand.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

/// The first row takes no time, and the second would take years.
const char* const kEndless =
    "scenario,families,maximize,minimize,jellyfish.size,jellyfish.d,nodes_max\n"
    "quick,slimfly,nodes,degree,,,100\nendless,jellyfish,resilience,nodes,20..900000,6,\n";

}  // namespace

TEST_CASE("durations are read as people write them") {
  for (const auto& [text, seconds] : {std::pair("90", "90"),
                                      {"1.5s", "1.5"},
                                      {"10m", "600"},
                                      {" 2 Hours", "7200"},
                                      {"1h30m", "5400"},
                                      {"01:30:05", "5405"},
                                      {"250ms", "0.25"},
                                      {"1d", "86400"},
                                      {".5min", "30"}})
    CHECK(parse_duration(text).value().str() == seconds);
  for (const char* text : {"", "m", "-1", "10x", "1h30", "1:30", "1,5s", "ten", "1.2.3"})
    CHECK(!parse_duration(text));
}

TEST_CASE("a time limit gives the front so far, marked in every form, and never cached as whole") {
  const Sandbox box;
  box.write("t.csv", kEndless);
  for (int run = 0; run < 2; ++run) {
    const Outcome outcome = box.run(
        "search t.csv --time-limit 2s --cache cache --summary s.json -o f.csv -o f.json -o f.md -o f.txt -o "
        "f.svg -o f.html -o f.xlsx -q");
    CHECK(outcome.code == 5);
    CHECK_THAT(outcome.err, Contains("incomplete in scenario 'endless'"));
  }
  for (const Record& row : records(box.read("f.csv")))
    CHECK(row.at("incomplete") == (row.at("scenario") == "quick" ? "0" : "1"));
  CHECK(nlohmann::json::parse(box.read("s.json"))["incomplete"] == true);
  REQUIRE(box.run("report f.csv -o again.svg -o again.csv").code == 0);
  CHECK(box.read("again.csv") == box.read("f.csv"));
  for (const char* file : {"f.json", "f.md", "f.txt", "f.svg", "f.html", "again.svg"})
    CHECK_THAT(box.read(file), Contains("incomplete", Catch::CaseSensitive::No));
  CHECK_THAT(box.shell("python3 -c \"import zipfile; "
                       "print(zipfile.ZipFile('f.xlsx').read('xl/worksheets/sheet1.xml'))\"")
                 .out,
             Contains(">incomplete<"));
  CHECK_THAT(box.run("diff f.csv again.csv").err, Contains("f.csv is an incomplete front"));
}

TEST_CASE("a front that is still empty is marked too, and a whole one is not") {
  const Sandbox box;
  box.write("c.toml", "[objectives]\nminimize=['mean_path']\n[families.jellyfish]\nsize=3000000\nd=3\n");
  for (const std::string format : {"csv", "json", "table", "markdown"}) {
    const Outcome outcome = box.run("search c.toml --time-limit 1ms --format " + format);
    CHECK(outcome.code == 5);
    CHECK_THAT(outcome.out, Contains("incomplete"));
  }
  box.write("c.toml", "[families.slimfly]\nq='3..9'\n");
  CHECK(box.run("search c.toml --time-limit 1h").out == box.run("search c.toml").out);
  CHECK(box.run("search c.toml --time-limit soon").code == 2);
}

TEST_CASE("a shard that was cut short makes the merged front incomplete") {
  const Sandbox box;
  box.write("t.csv", kEndless);
  for (int i = 0; i < 2; ++i)
    CHECK(box.run(fmt::format("search t.csv --time-limit 0.5 --shard {0}/2 -o s{0}", i)).code == 5);
  CHECK_THAT(box.read("s0"), StartsWith("topofront shard 2\n"));
  const Outcome merged = box.run("merge s0 s1");
  CHECK(merged.code == 5);
  CHECK_THAT(merged.out, Contains(",incomplete\n"));
}

TEST_CASE("a search with --all says beforehand that it will take hours, and only then") {
  const Sandbox box;
  CHECK_THAT(box.run("search '" + source_path("benchmarks/radix128.toml") +
                     "' --all a.csv --time-limit 3s --threads 1")
                 .err,
             Contains("warning: --all prunes nothing") && (Contains("hours") || Contains("days")));
  CHECK_THAT(box.run("search '" + source_path("benchmarks/degree24.toml") + "' --all a.csv").err,
             !Contains("warning"));
}

TEST_CASE("a dry run estimates what it would take too long to count, and says so") {
  for (const Record& row :
       records(Sandbox().run("search '" + source_path("benchmarks/radix256.toml") + "' --dry-run").out)) {
    if (row.at("family") == "megafly") CHECK(row.at("estimated") == "candidates");
    if (row.at("family") == "slimfly") CHECK(row.at("estimated").empty());
  }
}

TEST_CASE("the files that init writes are answered, at any radix") {
  const auto [radix, endpoints] =
      GENERATE(table<int, int>({{16, 64}, {37, 1500}, {128, 700}, {256, 64}, {512, 3000}}));
  const Sandbox box;
  REQUIRE(box.run(fmt::format("init c.toml --radix {} --endpoints {}", radix, endpoints)).code == 0);
  const Outcome outcome = box.run("search c.toml --verify");
  CHECK(outcome.code == 0);
  CHECK(!records(outcome.out).empty());
  CHECK((outcome.err.find("largest switch has 256 ports") != std::string::npos) == (radix > 256));
}

TEST_CASE("a time limit that stops a partly installed baseline still gives a report") {
  const Sandbox box;
  box.write("c.toml", "families='jellyfish'\nhardware.populate=30000\nconstraints.radix={max=40}\n");
  const Outcome outcome =
      box.run("search c.toml --time-limit 0.001s --baseline jellyfish:size=3000,d=20,p=16");
  CHECK(outcome.code == 5);
  CHECK(records(outcome.out).at(0).at("is_baseline") == "1");
}

}  // namespace topofront::test
