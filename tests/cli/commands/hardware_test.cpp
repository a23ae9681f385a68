// A buyer of GPUs at the prompt.
#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

const char* const kSmallPlan =
    "[hardware]\nendpoint_gbps=400\nserver_endpoints=8\ndomain_gbps=3600\nrail_optimized=true\npopulate=400\n"
    "[capacity]\ncore=2\n[cost]\ncatalogue='builtin:ai'\nrack_endpoints=32\nslack_m=2\n"
    "[constraints]\nradix={max=40}\nthroughput_worst_lower={min=0.9}\n[objectives]\nminimize=['cost','nodes']"
    "\n"
    "[parameters]\np='any'\nplanes='any'\nrails='any'\n[families.fattree]\nwiring='even'\n[families.clos]\n";

Record counts_of(const std::string& machine, const std::string& name, const std::string& more = "") {
  const Outcome outcome = Sandbox().run(
      fmt::format("eval {} --plan {} {}", name, source_path("examples/machines/" + machine + ".toml"), more));
  INFO(outcome.err);
  return records(outcome.out).at(0);
}

/// The switches of each level, in one copy.
std::string levels_of(const std::string& name) {
  std::map<std::string, Count> levels;
  for (const Record& node : records(Sandbox().run("export --to nodes " + name).out))
    ++levels[node.at("level")];
  std::vector<std::string> counts;
  counts.reserve(levels.size());
  for (const auto& entry : levels) counts.push_back(std::to_string(entry.second));
  return join(counts, " ");
}

std::string sizes_of(const Record& row) {
  return row.at("endpoints") + " " + row.at("nodes") + " " + row.at("links");
}

}  // namespace

TEST_CASE("the published counts of the SuperPOD, DeepSeek's trees, ATOP and HPN come out") {
  CHECK(levels_of("fattree:k=64,levels=2,leaves=32,wiring=even") == "32 16");
  CHECK(levels_of("clos:down=32x4,up=32x2,trunks=1x16") == "128 128 64");
  CHECK(levels_of("clos:down=32x16,up=32x8,trunks=1x4") == "512 512 256");
  CHECK(sizes_of(counts_of("superpod", "clos:down=32x16,up=32x8,trunks=1x4")) == "16384 1280 32768");
  CHECK(levels_of("fattree:k=144,levels=2,leaves=16,wiring=even") == "16 8");
  CHECK(levels_of("fattree:k=144,levels=2,leaves=32,wiring=even") == "32 18");
  CHECK(levels_of("fattree:k=144,levels=2,leaves=64,wiring=even") == "64 36");
  CHECK(levels_of("fattree:k=144,levels=2,leaves=64") == "64 32");

  CHECK(sizes_of(counts_of("deepseek", "fattree:k=64,levels=2")) == "2048 96 2048");
  CHECK(sizes_of(counts_of("deepseek", "fattree:k=64,levels=2,rails=8")) == "16384 768 16384");
  CHECK(sizes_of(counts_of("deepseek", "fattree:k=64,levels=3")) == "65536 5120 131072");

  CHECK(sizes_of(counts_of("atop", "fattree:k=128,levels=3,leaves=256")) == "16384 640 32768");
  CHECK(sizes_of(counts_of("atop", "fattree:k=128,levels=2,leaves=32,rails=8")) == "16384 384 16384");
  CHECK(sizes_of(counts_of("atop", "fattree:k=256,levels=2,leaves=128,planes=2")) == "16384 384 32768");

  const Record hpn =
      counts_of("hpn", "clos:down=120,up=60,planes=2,p=128", "--metrics cost,throughput_worst");
  CHECK((sizes_of(hpn) == "15360 360 14400" && hpn.at("throughput_worst") == "0.9375" &&
         !hpn.at("cost").empty()));
  CHECK(counts_of("meta", "clos:down=192x8,up=16x28").at("endpoints") == "24576");
}

TEST_CASE("the H200 parts list has a module in each twin port of its 48 switches") {
  const Sandbox box;
  box.write("parts.csv",
            "part,kind,ports,gbps,split,price\nswitch,switch,32,800,2,9\ntwin,module,,800,2,3\nsingle,module,"
            ",400,1,2\n"
            "fibre,fibre,,,,1\n");
  std::map<std::string, std::string> counts;
  for (const Record& line : records(
           box.run("bom fattree:k=64,levels=2,leaves=32 --catalogue parts.csv --hardware endpoint_gbps=400")
               .out))
    counts[line.at("part")] = line.at("count");
  CHECK(counts ==
        std::map<std::string, std::string>{
            {"switch", "48"}, {"twin", "1536"}, {"single", "1024"}, {"fibre", "2048"}, {"total", ""}});
}

TEST_CASE("each AI machine is feasible in its example") {
  const auto [file, name] = GENERATE(table<std::string, std::string>({
      {"superpod", "clos:down=32x16,up=32x8,trunks=1x4"},
      {"deepseek", "fattree:k=64,levels=2,rails=8"},
      {"atop", "fattree:k=128,levels=2,leaves=32,rails=8"},
      {"hpn", "clos:down=120,up=60,planes=2,p=128"},
      {"meta", "clos:down=192x8,up=16x28"},
  }));
  const Outcome outcome =
      Sandbox().run(fmt::format("explain {} {}", source_path("examples/machines/" + file + ".toml"), name));
  CHECK_THAT(outcome.out, Contains("It is on the front") || Contains("It is feasible"));
}

TEST_CASE("with --plan, every command agrees with the search to the cent") {
  const Sandbox box;
  box.write("plan.toml", kSmallPlan);
  const Outcome search = box.run("search plan.toml --verify --cache runs.sqlite");
  REQUIRE(search.code == 0);
  CHECK(box.run("search plan.toml --cache runs.sqlite").out == search.out);
  for (const char* shard : {"0", "1"})
    box.run(fmt::format("search plan.toml --shard {0}/2 -o {0}.shard", shard));
  CHECK(box.read("0.shard").starts_with("topofront shard 3\n"));
  CHECK(box.run("merge 0.shard 1.shard").out == search.out);
  for (const Record& row : records(search.out)) {
    const std::string with = " --plan plan.toml " + row.at("design");
    CHECK((row.at("endpoints") == "400" && row.contains("param_planes") && row.contains("param_spines")));
    CHECK(records(box.run("bom" + with).out).back().at("cost") == row.at("cost"));
    CHECK(records(box.run("eval --metrics cost" + with).out).at(0).at("cost") == row.at("cost"));
    CHECK(std::ssize(records(box.run("export --to cables" + with).out)) ==
          std::stoi(row.at("links")) + 400 * std::stoi(row.at("param_planes")));
    const auto cost = [&](const std::string& flags) {
      return *Rational::parse(records(box.run(fmt::format("bom{}{}", with, flags)).out).back().at("cost"));
    };
    CHECK(cost(" --hardware populate=200") + cost(" --since 200") == cost(""));
    CHECK(box.run("faults --trials 1 --shares 0" + with).code == 0);
    CHECK(records(box.run("map training:tensor=8 --effort 0 -o -" + with).out).size() == 400);
  }
  CHECK(box.run("bom slimfly:q=5 --plan plan.toml -o plan.toml").code == 2);
}

TEST_CASE("init's form for GPUs is a file that a search accepts, and the usual one asks for even wiring") {
  const Sandbox box;
  CHECK(box.run("init --ai --endpoints 256 --radix 32 gpus.toml").code == 0);
  const Outcome outcome = box.run("search gpus.toml");
  CHECK(records(outcome.out).at(0).at("endpoints") == "256");
  CHECK_THAT(outcome.err, Contains("September 2026"));
  CHECK_THAT(box.run("init").out, Contains("\nwiring = \"even\""));
}

TEST_CASE("hardware that does not fit a design is an error with its cause") {
  const auto [arguments, words] = GENERATE(table<std::string, std::string>({
      {"bom slimfly:q=5 --catalogue builtin:ai --hardware endpoint_gbps=300",
       "300 Gb/s, but no switch in the catalogue offers"},
      {"eval fattree:k=4,levels=2 --metrics cost --catalogue builtin:ai --hardware endpoint_gbps=400 "
       "--capacity leaf=4",
       "1600 Gb/s"},
      {"export slimfly:q=5 --to cables --hardware endpoint_gbps=400",
       "the built-in catalogue has only parts for 40"},
      {"bom slimfly:q=5 --catalogue odd.csv --hardware endpoint_gbps=400",
       "odd.csv:2: a split of 3 does not divide 800 Gb/s"},
      {"eval slimfly:q=5,rails=3 --hardware server_endpoints=8", "3 rails do not divide the domain of 8"},
      {"eval slimfly:q=5 --hardware populate=201", "has room for 200 endpoints"},
      {"bom slimfly:q=5 --hardware server_endpoints=200", "a rack holds only 128"},
      {"bom slimfly:q=5 --since 200", "give fewer"},
      {"export slimfly:q=5 --to edges --since 4", "only a list of cables"},
      {"eval slimfly:q=5 --hardware rail_optimized=maybe", "true or false"},
      {"bom slimfly:q=5 --plan two.csv", "two.csv:3: this scenario has other settings"},
  }));
  const Sandbox box;
  box.write("odd.csv", "part,kind,ports,gbps,split,price\nS,switch,64,800,3,9\nC,cable,,400,,1\n");
  box.write("two.csv", "nodes_max,spare_ports\n9,1\n9,2\n");
  const Outcome outcome = box.run(arguments);
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, Contains(words));
}

TEST_CASE("a catalogue's rates count only once the endpoints have one") {
  const Sandbox box;
  const std::string header = "part,kind,ports,max_length_m,price,price_per_m,watts";
  box.write("bare.csv", header + "\nS,switch,64,,9,,1\nC,cable,,,1,,0\n");
  box.write("old.csv", header + ",Speed\nS,switch,64,,9,,1,fast\nC,cable,,,1,,0,slow\n");
  box.write("named.csv", header + ",Speed\nS,switch,64,,9,,1,NDR\nC,cable,,,1,,0,400G\n");
  const std::string bill = box.run("bom slimfly:q=5 --catalogue bare.csv").out;
  CHECK(box.run("bom slimfly:q=5 --catalogue old.csv").out == bill);
  CHECK_THAT(box.run("bom slimfly:q=5 --catalogue old.csv --hardware endpoint_gbps=400").err,
             Contains("old.csv:2"));
  CHECK(box.run("bom slimfly:q=5 --catalogue named.csv --hardware endpoint_gbps=400").out == bill);
  CHECK(box.run("bom slimfly:q=5 --catalogue bare.csv --hardware endpoint_gbps=400").out == bill);
}

TEST_CASE("the endpoints that a file attaches are priced where they are") {
  const Sandbox box;
  const std::string hardware =
      "[hardware]\nendpoint_gbps=400\nserver_endpoints=8\nrail_optimized=true\n[cost]\ncatalogue='builtin:ai'"
      "\n"
      "rack_endpoints=32\n[families.file]\npaths=['lab.csv']\n[objectives]\nminimize=['cost']\n";
  REQUIRE(box.run("export clos:down=16,up=1,trunks=4,p=32 --to cables -o lab.csv").code == 0);
  box.write("free.toml", hardware);
  const std::string cost = records(box.run("search free.toml").out).at(0).at("cost");
  box.write("tight.toml", hardware + "[constraints]\ncost={max=" + cost + "}");
  CHECK(records(box.run("search tight.toml").out).size() == 1);
}

TEST_CASE("simulators and schedulers get the endpoints server by server") {
  const auto text = [](const std::string& more) {
    const Outcome outcome = Sandbox().run(
        "export fattree:k=8,levels=2,leaves=4 --hardware server_endpoints=4,rail_optimized=true --to " +
        more);
    return outcome.out + outcome.err;
  };
  CHECK_THAT(text("booksim"), Contains("router 1 node 1 node 5 node 9 node 13 router"));
  CHECK_THAT(text("simgrid"), Contains("n1-s1") && Contains("n4-s0"));
  CHECK_THAT(text("ibsim"), Contains("\"n1\"\n[1]\t\"s1\"[1]") && Contains("[2]\t\"n4\"[1]"));
  CHECK(text("cables --hosts gpu[1-4]") == text("cables --hosts gpu[1-4]:4"));
  CHECK(text("cables --hosts gpu[1-4]") != text("cables --hosts gpu[1-4]:1"));
  CHECK_THAT(text("cables --hosts gpu[1-5]"), Contains("5 names for 4 servers of 4 endpoints"));
}

TEST_CASE("a bill says if it splits a server or a domain") {
  const auto notes = [](const std::string& more) {
    return Sandbox().run("bom fattree:k=8,levels=2,leaves=5 --hardware " + more).err;
  };
  CHECK_THAT(notes("server_endpoints=8"), Contains("not whole servers of 8; set populate = 16"));
  CHECK_THAT(notes("server_endpoints=2,domain_endpoints=14"),
             Contains("not whole domains of 14") && Contains("set rack_endpoints = 14"));
  CHECK_THAT(notes("server_endpoints=4"), !Contains("whole") && !Contains("straddle"));
}

TEST_CASE("a placement on rails reads back, and launchers name its servers in order") {
  const Sandbox box;
  const std::string map =
      "map training:tensor=4,data=4,shuffle=1 clos:down=4,up=2,rails=2 --hardware "
      "server_endpoints=4,rail_optimized=true";
  const std::vector<Record> found = records(box.run(map + " -o seats.csv --link-loads loads.csv").out);
  CHECK(records(box.run(map + " --score seats.csv").out).at(1).at("dilation") == found.at(1).at("dilation"));
  CHECK(records(box.read("loads.csv")).size() == 32);
  const std::string natural = box.run(
                                     "map ring:ranks=8 clos:down=4,up=2,rails=2 --hardware "
                                     "server_endpoints=4 --to slurm --hosts 'gpu[1-2]:4'")
                                  .out;
  CHECK(natural == "gpu1\ngpu1\ngpu1\ngpu1\ngpu2\ngpu2\ngpu2\ngpu2\n");
  // Each leaf of the first rail has one GPU of each of its two servers.
  CHECK_THAT(box.run("export clos:down=4,up=2 --hardware server_endpoints=4,rail_optimized=true --to slurm "
                     "--hosts 'gpu[1-2]:4'")
                 .out,
             Contains("Nodes=gpu[1-2]\n"));
}

TEST_CASE("the hunt for near misses takes a tree whose worst case was only guaranteed") {
  const Sandbox box;
  box.write(
      "c.toml",
      "families='fattree clos'\nhardware.populate=130\nobjectives.minimize='links'\nparameters.p='any'\n"
      "[constraints]\nradix={max=21}\nthroughput_worst={min=0.9}\n");
  const Outcome outcome = box.run("search c.toml");
  CHECK(outcome.code == 0);
  CHECK(outcome.out == box.run("search c.toml -q").out);
}

TEST_CASE("a miss on radix says that ports are kept spare") {
  const Sandbox box;
  box.write("c.toml", "hardware.spare_ports=2\nconstraints.radix={max=9}\n[families.slimfly]\nq=5\np=1\n");
  CHECK_THAT(box.run("search c.toml").err, Contains("has radix 8 (with 2 more ports kept spare)"));
  CHECK_THAT(box.run("explain c.toml slimfly:q=5,p=1").out,
             Contains("radix is 8 (with 2 more ports kept spare)"));
}

}  // namespace topofront::test
