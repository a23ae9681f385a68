// hist's counts of paths, and the metrics of faults.
#include <fmt/format.h>

#include "engine/distances/faults.hpp"
#include "engine/flow/link_loads.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("hist gives the pairs with each number of paths, and marks a sample") {
  const Sandbox box;
  for (const std::string method : {"auto", "bfs"}) {
    CHECK(box.run("hist oft:q=3 --metric path_multiplicity --method " + method).out ==
          "design,path_multiplicity,pairs,share,estimated\noft:q=3,1,624,0.96,\noft:q=3,4,26,0.04,\n");
  }
  CHECK(records(box.run("hist fattree:k=16,levels=3 --metric disjoint_paths").out) ==
        std::vector<Record>{{{"design", "fattree:k=16,levels=3"},
                             {"disjoint_paths", "8"},
                             {"pairs", "4096"},
                             {"share", "1"},
                             {"estimated", "disjoint_paths"}}});
  CHECK(box.run("hist oft:q=3 --metric distance").out == box.run("hist oft:q=3").out);
  REQUIRE(box.run("hist oft:q=3 single:n=2 --metric disjoint_paths -o paths.svg").code == 0);
  CHECK_THAT(box.read("paths.svg"), Contains("disjoint paths per pair"));
  const Outcome refused = box.run("hist oft:q=3 --metric cost");
  CHECK(refused.code == 2);
  CHECK_THAT(refused.err, Contains("path_multiplicity and disjoint_paths"));
}

TEST_CASE("faults gives the throughput of what is left, with the links' capacities") {
  const bool fails_nodes = GENERATE(false, true);
  const std::string name = "dragonfly:a=4,h=2,p=5";
  const std::vector<Record> rows =
      records(Sandbox()
                  .run(fmt::format("faults {} --capacity global=0.5 --shares 0,0.2 --trials 3 --fail {}",
                                   name, fails_nodes ? "nodes" : "links"))
                  .out);
  Analysis analysis = analyse(name);
  std::vector<double> rates;
  for (Count trial = 0; trial < 3; ++trial) {
    const Graph left =
        FaultTrial(analysis.graph(), {fails_nodes}, trial).after(std::stol(rows.at(1).at("failed"))).graph;
    const std::vector<Rational> loads = busiest_of_each_class(left, link_loads(left, {}).of_arc, 2);
    rates.push_back((Rational(left.hosts() * 5 - 1, 25) / std::max(loads[0], loads[1] * 2)).to_double());
  }
  CHECK(rows.at(1).at("measured_trials") == "3");
  CHECK(std::stod(rows[1].at("throughput")) == Approx((rates[0] + rates[1] + rates[2]) / 3));
  CHECK(std::stod(rows[1].at("throughput_min")) == Approx(std::ranges::min(rates)));
  CHECK(rows[0].at("throughput") ==
        records(Sandbox().run("eval --metrics throughput --capacity global=0.5 " + name).out)
            .at(0)
            .at("throughput"));
}

TEST_CASE("faults keeps the endpoints of a network that is partly filled") {
  // A triangle with 4, 4 and 1 endpoints. Without any one link, a full host sends 4 * 5 / 8 over a single
  // link.
  const std::vector<Record> rows =
      records(Sandbox().run("faults hyperx:dims=3,p=4 --hardware populate=9 --shares 0.3 --trials 9").out);
  CHECK(rows.at(0).at("throughput_min") == "0.4");
  CHECK(rows.at(0).at("throughput_max") == "0.4");
}

TEST_CASE("faults takes other metrics, or none") {
  const Sandbox box;
  const std::string command = "faults slimfly:q=5 --shares 0.2,0.9 --trials 4 --metrics ";
  const std::vector<Record> rows =
      records(box.run(command + "throughput,throughput_optimal,disjoint_paths").out);
  CHECK(std::stod(rows.at(0).at("throughput_optimal")) > std::stod(rows.at(0).at("throughput")));
  CHECK_THAT(rows[0].at("estimated"), Contains("disjoint_paths"));
  CHECK((rows.at(1).at("throughput").empty() && rows[1].at("measured_trials") == "0"));
  CHECK(!records(box.run(command + "none").out).at(0).contains("throughput"));
  const Outcome refused = box.run(command + "cost");
  CHECK(refused.code == 2);
  CHECK_THAT(refused.err, Contains("throughput_optimal"));
}

TEST_CASE("faults says when throughput takes fewer trials, or does not fit in memory") {
  const Sandbox box;
  const Outcome hurried = box.run("faults slimfly:q=29 --shares 0.1");
  const std::string trials = records(hurried.out).at(0).at("measured_trials");
  CHECK(std::stoi(trials) < 20);
  CHECK_THAT(hurried.err, Contains("is from " + trials + " trial"));
  const std::string tight = "faults slimfly:q=29 --memory 2M --trials 2 --shares 0,0.1";
  const Outcome partial = box.run(tight);
  CHECK(!records(partial.out).at(1).at("mean_path").empty());
  CHECK_THAT(partial.err, Contains("has no throughput"));
  CHECK(box.run(tight + " --metrics throughput").code == 4);
}

TEST_CASE("faults takes p as a flag") {
  const Sandbox box;
  const Outcome flagged = box.run("faults slimfly:q=5 --p 9 --shares 0.1 --trials 2");
  CHECK((flagged.code == 0 && flagged.out == box.run("faults slimfly:q=5,p=9 --shares 0.1 --trials 2").out));
}

}  // namespace topofront::test
