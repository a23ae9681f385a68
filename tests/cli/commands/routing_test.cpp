// The best routing and the worst traffic, as a user meets them.
#include <fmt/format.h>

#include <set>

#include "engine/base/random.hpp"
#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

const char* const kRates =
    "throughput_optimal,throughput_optimal_upper,throughput_worst,throughput_worst_lower";

double number(const Record& row, const char* column) { return std::stod(row.at(column)); }

}  // namespace

TEST_CASE("the least congestion of each reference shift lies within map's interval") {
  const Sandbox box;
  for (const Record& expected : reference("optimal_shift.csv")) {
    INFO(expected.at("design"));
    const std::string command =
        fmt::format("map shift:by={} {} --effort 0", expected.at("by"), expected.at("design"));
    const Record natural = records(box.run(command + " --routing optimal --link-loads links.csv").out).at(0);
    const double best = number(expected, "congestion");
    CHECK((number(natural, "congestion_lower") < best + 1e-6 && best - 1e-6 < number(natural, "congestion")));
    CHECK(number(natural, "congestion") <= 1.01 * number(natural, "congestion_lower"));
    CHECK(natural.at("estimated").empty() == (natural.at("congestion") == natural.at("congestion_lower")));
    const Record even = records(box.run(command).out).at(0);
    CHECK(
        (number(natural, "congestion") <= number(even, "congestion") && !even.contains("congestion_lower")));
    CHECK(natural.at("dilation") == even.at("dilation"));
  }
}

TEST_CASE("the link loads of the best routing deliver the traffic, at its congestion") {
  const Sandbox box;
  box.write("app.csv", "src,dst,bytes\n0,7,1.5\n3,12,0.25\n");
  const Outcome outcome =
      box.run("map app.csv torus:dims=4x4 --routing optimal --link-loads links.csv -o seats.csv");
  std::map<std::string, double> received;
  double busiest = 0;
  for (const Record& link : records(box.read("links.csv"))) {
    received[link.at("to")] += number(link, "traffic");
    received[link.at("from")] -= number(link, "traffic");
    busiest = std::max(busiest, number(link, "congestion"));
  }
  const std::map<std::string, double> wanted = {{"0", -1.5}, {"7", 1.5}, {"3", -0.25}, {"12", 0.25}};
  for (const Record& seat : records(box.read("seats.csv")))
    CHECK(received[seat.at("node")] ==
          Approx(wanted.contains(seat.at("rank")) ? wanted.at(seat.at("rank")) : 0).margin(1e-9));
  CHECK(busiest == Approx(number(records(outcome.out).at(1), "congestion")).epsilon(1e-4));
  CHECK(busiest == Approx(1.5 / 4).epsilon(0.01));
}

TEST_CASE("a shift needs a distance that moves its ranks") {
  const Sandbox box;
  CHECK_THAT(box.run("map shift torus:dims=4x4").err, Contains("as in shift:by=64"));
  CHECK_THAT(box.run("map shift:by=32 torus:dims=4x4").err, Contains("sends each to itself"));
  CHECK_THAT(box.run("eval torus:dims=4x4 --traffic shift:by=2 --metrics congestion").err,
             Contains("shift:ranks=64,by=8"));
  CHECK(box.run("map shift:by=-3,ranks=12 torus:dims=4x4").out ==
        box.run("map shift:by=9,ranks=12 torus:dims=4x4").out);
}

TEST_CASE("the worst traffic is saved as a permutation, on which map finds the same throughput") {
  const Sandbox box;
  const std::string name =
      GENERATE("slimfly:q=5,p=5", "dragonfly:a=4,g=5,t=1,p=3", "fattree:k=8,levels=3,uplinks=2,p=6",
               "mesh:dims=5x3,p=2", "jellyfish:size=40,d=5,p=4");
  INFO(name);
  const Outcome outcome = box.run("eval " + name + " --worst-traffic worst.csv");
  CHECK_THAT(outcome.err, Contains("the hardest traffic found is "));
  const Record row = records(outcome.out).at(0);
  std::set<std::string> senders;
  std::set<std::string> receivers;
  for (const Record& flow : records(box.read("worst.csv"))) {
    senders.insert(flow.at("src"));
    receivers.insert(flow.at("dst"));
  }
  CHECK((senders == receivers && std::to_string(senders.size()) == row.at("endpoints")));
  const Record natural =
      records(box.run("map worst.csv " + name + " --routing optimal --effort 0").out).at(0);
  CHECK(1 / number(natural, "congestion") == Approx(number(row, "throughput_worst")).epsilon(0.02));
}

TEST_CASE("the worst traffic is refused where there is none, and replaces no other file") {
  const Sandbox box;
  box.write("halves.edges", "0 1\n2 3\n");
  box.write("ring.csv", "a,b\n0,1\n1,2\n2,0\n");
  const auto refused = [&](const std::string& arguments) {
    const Outcome outcome = box.run("eval " + arguments);
    CHECK(outcome.code == 2);
    return outcome.err;
  };
  CHECK_THAT(refused("slimfly:q=5 slimfly:q=7 --worst-traffic w.csv"), Contains("give one"));
  CHECK_THAT(refused("file:halves.edges --worst-traffic w.csv"), Contains("reach each other"));
  CHECK_THAT(refused("slimfly:q=5 --worst-traffic w.csv -o w.csv"), Contains("already an input or output"));
  CHECK_THAT(refused("file:ring.csv --worst-traffic ring.csv"), Contains("already an input or output"));
  CHECK_THAT(refused("slimfly:q=5 --worst-traffic w.csv --flow effort=0"), Contains("--flow effort=N"));
  CHECK_THAT(refused("slimfly:q=5 --worst-traffic w.json"), Contains("a .csv or .xlsx"));
  CHECK_THAT(refused("slimfly:q=5 --flow effort=-1"), Contains("from 0 to 1000"));
  CHECK(box.files().size() == 2);
}

TEST_CASE("past the limit on work the wider interval is reported, and a note says so, also from a cache") {
  const Sandbox box;
  const std::string eval = fmt::format("eval jellyfish:size=60,d=5,p=4 --metrics {} --cache c.db", kRates);
  const Outcome whole = box.run(eval);
  const Outcome cut = box.run(eval + " --flow effort=0.000001");
  CHECK(whole.err.empty());
  CHECK_THAT(cut.err, Contains("stopped at its limit on work") && Contains("throughput_optimal (proved: ") &&
                          Contains("throughput_worst,"));
  const Record narrow = records(whole.out).at(0);
  const Record wide = records(cut.out).at(0);
  CHECK(number(wide, "throughput_optimal_upper") > 1.01 * number(wide, "throughput_optimal"));
  CHECK(number(wide, "throughput_optimal") <= number(narrow, "throughput_optimal_upper"));
  CHECK(number(wide, "throughput_optimal_upper") >= number(narrow, "throughput_optimal"));
  CHECK(box.run(eval).out == whole.out);
  CHECK_THAT(box.run("map shift:by=9 jellyfish:size=60,d=5,p=4 --routing optimal --flow effort=0.000001").err,
             Contains("limit on work for the natural placement"));

  box.write("q.toml",
            "flow.effort=0.000001\nreport.metrics=['throughput_optimal']\n[families.jellyfish]\nsize=60\nd="
            "5\np=4\n");
  for (int run = 0; run < 2; ++run)
    CHECK_THAT(box.run("search q.toml --cache c.db").err, Contains("limit on work"));
  REQUIRE(box.run("search q.toml -o page.html").code == 0);
  CHECK_THAT(box.read("page.html"), Contains("limit on work"));
  REQUIRE(box.run("search q.toml --shard 0/1 -o one.shard").code == 0);
  CHECK_THAT(box.run("merge one.shard").err, Contains("limit on work"));
}

TEST_CASE("a design that fails a floor within its interval is named, and a near name is suggested") {
  const Sandbox box;
  const std::string name = "jellyfish:size=64,d=6,seed=1,p=4";
  const Record row = records(box.run(fmt::format("eval {} --metrics {}", name, kRates)).out).at(0);
  const auto floor_at = [&](double least) {
    box.write(
        "q.toml",
        fmt::format("constraints.throughput_optimal={{min={}}}\n[families.jellyfish]\nsize=64\nd=6\np=4\n",
                    least));
    return box.run("search q.toml").err;
  };
  CHECK_THAT(floor_at(number(row, "throughput_optimal_upper") + 0.001), !Contains("is left out"));
  CHECK_THAT(floor_at(number(row, "throughput_optimal") + 0.0001), Contains(name + " is left out"));
  CHECK_THAT(box.run("explain q.toml " + name).out,
             Contains("may be up to " + row.at("throughput_optimal_upper")));
  CHECK_THAT(box.run("eval slimfly:q=5 --metrics throughput_opt").err, Contains("'throughput_optimal'?"));
}

TEST_CASE("explain goes past a floor within an interval, to one that the design surely fails") {
  const Sandbox box;
  box.write("q.toml",
            "[constraints]\nthroughput_optimal={min=0.5}\nthroughput_worst={min=0.4}\n"
            "[families.jellyfish]\nsize=44\nd=5\np=4\n");
  CHECK_THAT(box.run("explain q.toml jellyfish:size=44,d=5,p=4").out,
             Contains("may be up to") && Contains("as its throughput_worst is"));
}

TEST_CASE("a design that fails a min far below a loose bound is not named, and goes no further") {
  const Sandbox box;
  box.write("q.toml",
            "constraints.resilience={min=0.6}\nobjectives.maximize=['throughput_worst']\n"
            "[families.jellyfish]\nsize=200\nd=6\np=6\n");
  CHECK_THAT(box.run("search q.toml").err,
             Contains("trials 1") && !Contains("permutations") && !Contains("is left out"));
}

TEST_CASE("a merge of shards and the page name the designs left out that the whole search does") {
  const Sandbox box;
  box.write("q.toml",
            "[constraints]\nthroughput_optimal={min=0.5}\nendpoints={min=150,max=400}\n[objectives]\n"
            "minimize=['nodes','links']\nmaximize=['endpoints']\n"
            "[families.jellyfish]\nsize={min=40,max=80}\nd={min=4,max=7}\np='any'\n");
  const auto left_out = [&](const std::string& command) {
    std::vector<std::string> notes;
    const std::string said = box.run(command).err;
    for (const std::string_view line : split(said, "\n")) {
      if (line.find("is left out") != std::string_view::npos) notes.emplace_back(line);
    }
    return notes;
  };
  const std::vector<std::string> whole = left_out("search q.toml --cache c.db");
  REQUIRE(!whole.empty());
  CHECK(left_out("search q.toml --cache c.db -o page.html") == whole);
  CHECK_THAT(box.read("page.html"), Contains("is left out"));
  for (int shard = 0; shard < 3; ++shard)
    CHECK(left_out(fmt::format("search q.toml --shard {0}/3 -o {0}.shard", shard)).empty());
  CHECK(left_out("merge 0.shard 1.shard 2.shard") == whole);
  CHECK(left_out("merge 2.shard 0.shard 1.shard") == whole);
}

TEST_CASE("a design is named as left out by its true scores, whatever the order of the objectives") {
  const Sandbox box;
  const auto said = [&](const char* objectives, const char* degrees) {
    box.write("q.toml", fmt::format("constraints.throughput_optimal={{min=0.5}}\nobjectives.maximize=[{}]\n"
                                    "[families.jellyfish]\nsize=44\nd=[{}]\np=[3,4]\n",
                                    objectives, degrees));
    return box.run("search q.toml --threads 1").err;
  };
  for (const char* objectives : {"'throughput_worst','endpoints'", "'endpoints','throughput_worst'"}) {
    CHECK_THAT(said(objectives, "5"), Contains("d=5,seed=1,p=4 is left out"));
    CHECK_THAT(said(objectives, "5,6"), !Contains("is left out"));
  }
}

TEST_CASE("explain and the page, also of a merge, say when a floor on the worst case is not proved") {
  const Sandbox box;
  box.write("q.toml", "constraints.throughput_worst={min=0.48}\n[families.jellyfish]\nsize=40\nd=6\np=3\n");
  CHECK_THAT(box.run("explain q.toml jellyfish:size=40,d=6,p=3").out,
             Contains("throughput_worst >= 0.48 holds on the hardest traffic found, but only 0."));
  REQUIRE(box.run("search q.toml -o whole.html").code == 0);
  CHECK_THAT(box.read("whole.html"),
             Contains("holds on the hardest traffic found, but all that is proved is"));
  REQUIRE(box.run("search q.toml --shard 0/1 -o one.shard").code == 0);
  CHECK_THAT(box.run("merge one.shard -o merged.html").err, Contains("but is not proved"));
  CHECK(box.read("merged.html") == box.read("whole.html"));
}

TEST_CASE("a fabric with uneven endpoints and speeds has the same values from a warm cache") {
  const Sandbox box;
  for (Count seed = 0; seed < 25; ++seed) {
    Random random(seed);
    const Count switches = 4 + random.below(8);
    std::string sheet = "from,to,gbps\n";
    for (Count link = 1; link < 2 * switches; ++link) {
      const Count from = link < switches ? link : 1 + random.below(switches - 1);
      const Count to = random.below(from);
      sheet += fmt::format("sw{},sw{},{}\n", from, to, random.below(3) == 0 ? 200 : 100);
    }
    for (Count server = 0; server < 3 * switches; ++server)
      sheet += fmt::format("gpu{},sw{},100\n", server, random.below(switches));
    box.write("net.csv", sheet);
    for (const std::string_view metric : split(kRates, ",")) {
      const std::string eval = fmt::format("eval file:net.csv,servers=gpu* --metrics {}", metric);
      const Outcome plain = box.run(eval);
      REQUIRE(plain.code == 0);
      for (int run = 0; run < 2; ++run) CHECK(box.run(eval + " --cache c.db").out == plain.out);
    }
  }
}

TEST_CASE("the worst case of a balanced Dragonfly needs no graph") {
  const Sandbox box;
  const Outcome outcome = box.run("eval dragonfly:a=2000,h=1000 --metrics throughput_worst");
  REQUIRE(outcome.code == 0);
  CHECK(number(records(outcome.out).at(0), "throughput_worst") == Approx(0.5).epsilon(1e-5));
}

TEST_CASE("a note says when the limit on work keeps a tree from its own routing") {
  const Sandbox box;
  const std::string eval = "eval fattree:k=8,levels=3 --method bfs --metrics throughput_worst_lower";
  const Outcome whole = box.run(eval);
  CHECK((records(whole.out).at(0).at("throughput_worst_lower") == "1" && whole.err.empty()));
  const Outcome cut = box.run(eval + " --flow effort=0.0000001");
  CHECK(number(records(cut.out).at(0), "throughput_worst_lower") < 0.6);
  CHECK_THAT(cut.err, Contains("limit on work"));
}

TEST_CASE("a design that fails a floor because the work ran out is named, with or without pruning") {
  const Sandbox box;
  for (const auto& [metric, reached, beyond] :
       {std::tuple("throughput_worst_lower", 0.24, 0.4), std::tuple("throughput_optimal", 0.48, 0.8)}) {
    const auto search = [&, name = metric](double least, const std::string& options) {
      box.write("q.toml", fmt::format("constraints.{}={{min={}}}\n[families.jellyfish]\nsize=44\nd=5\np=4\n",
                                      name, least));
      return box.run("search q.toml " + options);
    };
    CHECK(search(reached, "").code == 0);
    for (const char* options : {"--flow effort=0", "--flow effort=0 --no-prune"}) {
      CHECK_THAT(search(reached, options).err, Contains("is left out") && Contains("raise --flow effort"));
      CHECK_THAT(search(beyond, options).err, !Contains("is left out"));
    }
  }
}

TEST_CASE("a search gives each design the values that eval does, on any threads and from a partial cache") {
  const Sandbox box;
  const auto ask = [&](const std::string& floor, const std::string& options) {
    box.write(
        "q.toml",
        fmt::format(
            "[constraints]\nradix={{max=12}}\nendpoints={{min=150,max=190}}\n{}\n[parameters]\np='any'\n"
            "[objectives]\nminimize=['nodes','mean_path']\n[report]\nmetrics='{}'\n",
            floor, kRates));
    Outcome outcome = box.run("search q.toml " + options);
    REQUIRE(outcome.code == 0);
    return outcome;
  };
  for (const char* floor : {"throughput_worst={min=0.5}", "throughput_optimal={min=0.8}",
                            "throughput_worst={min=0.4}", "throughput_worst_lower={min=0.3}"}) {
    INFO(floor);
    const Outcome outcome = ask(floor, "--threads 2 --cache c.db");
    CHECK(ask(floor, "--threads 1").out == outcome.out);
    for (const Record& row : records(outcome.out)) {
      const Record alone =
          records(box.run(fmt::format("eval {} --metrics {}", row.at("design"), kRates)).out).at(0);
      for (const auto& [column, value] : alone) CHECK(row.at(column) == value);
    }
  }
  CHECK_THAT(
      ask("throughput_worst={min=0.4}", "--verify").err,
      Contains("holds on the hardest traffic found, but is not proved") && Contains("by its certificates"));
}

TEST_CASE("the hardest traffic of a file does not depend on its switches' names") {
  const Sandbox box;
  const auto worst_with = [&](const std::string& names) {
    std::string rows = "from,to\n";
    for (const std::string_view link : split("34 32 31 35 64 60 61 65 42 45 21 01 05", " "))
      rows += fmt::format("s{},s{}\n", names[link[0] - '0'], names[link[1] - '0']);
    box.write("net.csv", rows);
    return records(box.run("eval file:net.csv --p 8 --metrics throughput_worst").out)
        .at(0)
        .at("throughput_worst");
  };
  CHECK(worst_with("0123456") == worst_with("6015243"));
}

}  // namespace topofront::test
