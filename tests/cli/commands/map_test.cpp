#include <fmt/format.h>

#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("map writes a placement that scores the same when it is read back") {
  const Sandbox box;
  const Outcome found =
      box.run("map stencil:dims=4x4,shuffle=1 torus:dims=4x2,p=2 -o placement.csv --link-loads loads.csv");
  CHECK_THAT(found.out, StartsWith("placement,dilation,mean_dilation,max_dilation,congestion\nnatural,") &&
                            Contains("\noptimized,48,0.75,1,"));
  CHECK_THAT(box.read("placement.csv"), StartsWith("rank,node,slot\n0,"));
  double traffic = 0;
  for (const Record& link : records(box.read("loads.csv"))) traffic += std::stod(link.at("traffic"));
  CHECK(traffic == Approx(48));
  CHECK_THAT(box.run("map stencil:dims=4x4,shuffle=1 torus:dims=4x2,p=2 --score placement.csv").out,
             Contains("\ngiven,48,0.75,1,"));
}

TEST_CASE("launchers get the placement, and MPICH its inverse") {
  const Sandbox box;
  box.write("p.csv", "rank,node,slot\n0,0,1\n1,1,0\n2,1,1\n3,0,0\n");
  box.write("hosts", "# one per endpoint\r\na\r\na\r\nb\r\nc\r\n");
  const std::string command = "map ring hypercube:n=1,p=2 --score p.csv --hosts hosts --to ";
  CHECK(box.run(command + "rankfile").out ==
        "rank 0=a slot=1\nrank 1=b slot=0\nrank 2=c slot=0\nrank 3=a slot=0\n");
  CHECK(box.run(command + "slurm").out == "a\nb\nc\na\n");
  CHECK_THAT(box.run(command + "mpich -o MPICH_RANK_ORDER").out, Contains("given,4,"));
  CHECK(box.read("MPICH_RANK_ORDER") == "3,0,1,2\n");
}

TEST_CASE("capacities lower congestion, and --pattern counts pairs") {
  const Sandbox box;
  box.write("t.csv", "src,dst,bytes\n0,1,600\n");
  CHECK_THAT(box.run("map t.csv hypercube:n=1 --capacity link=4").out, Contains("natural,600,1,1,150"));
  CHECK_THAT(box.run("map t.csv hypercube:n=1 --pattern").out, Contains("natural,1,1,1,1"));
}

TEST_CASE("a mapping that cannot be made is a clear error") {
  const Sandbox box;
  box.write("full.csv", "rank,node\n0,0\n1,0\n");
  box.write("twice.csv", "rank,node,slot\n0,0,0\n0,1,0\n");
  box.write("short.csv", "rank,node\n0,0\n");
  box.write("hosts", "a\n");
  box.write("halves.edges", "0 1\n2 3\n");
  const auto [arguments, words] = GENERATE(table<std::string, std::string>({
      {"ring:ranks=3 hypercube:n=1", "3 ranks but only 2 slots"},
      {"ring hypercube:n=1 --score full.csv", "full.csv:3: node 0 is overfull"},
      {"ring hypercube:n=1 --score twice.csv", "twice.csv:3: rank 0 is placed twice"},
      {"ring hypercube:n=1 --score short.csv", "rank 1 is not placed"},
      {"ring:ranks=2 hypercube:n=1 --hosts hosts --to slurm", "only 1 named endpoint"},
      {"ring hypercube:n=1 --to rankfile", "needs --hosts"},
      {"ring hypercube:n=1 --routing ecpm", "did you mean 'ecmp'"},
      {"ring file:halves.edges", "disconnected"},
  }));
  const Outcome outcome = box.run("map " + arguments);
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, Contains(words));
}

TEST_CASE("a workload's metrics are estimates, in a search and in eval") {
  const Sandbox box;
  box.write("plan/app.csv", "src,dst,bytes\n0,1,5\n1,2,5\n2,0,5\n2,4,1\n");
  box.write("plan/c.toml",
            "[workload]\ntraffic='app.csv'\n[objectives]\nminimize=['links','mean_dilation']\n[families."
            "hyperx]\ndims=['4','5','3x2']\np=1\n");
  const auto front = records(box.run("search plan/c.toml").out);
  REQUIRE(front.size() == 1);
  CHECK(front[0].at("design") == "hyperx:dims=3x2");
  CHECK(front[0].at("mean_dilation") == "1");
  CHECK(front[0].at("estimated") == "mean_dilation");
  CHECK(records(box.run("eval hyperx:dims=5,p=1 --metrics dilation --traffic plan/app.csv").out)
            .at(0)
            .at("dilation") == "16");
  CHECK_THAT(box.run("eval hyperx:dims=5 --metrics dilation").err, Contains("needs a workload"));
}

TEST_CASE("congestion is lowered even where no placement has less dilation") {
  const Sandbox box;
  CHECK(records(box.run("map ring:ranks=4 hyperx:dims=4x4,trunks=1x4,p=1 --objective congestion").out)
            .at(1)
            .at("congestion") == "0.25");
}

TEST_CASE("the routes that a mapping for congestion keeps count against the memory") {
  const Sandbox box;
  const std::string command = "map ring:ranks=8 torus:dims=12x12x12 --memory 16M";
  CHECK(box.run(command).code == 0);
  CHECK_THAT(box.run(command + " --objective congestion").err, Contains("raise --memory"));
  CHECK(box.run("map ring:ranks=8 hypercube:n=7 --objective congestion --memory 16M").code == 0);
  const std::string many = "map butterfly:ranks=256 hypercube:n=8 --objective congestion --memory ";
  CHECK_THAT(box.run(many + "6M").err, Contains("routes that it may keep, this mapping needs 130."));
  CHECK(box.run(many + "131M").code == 0);
  CHECK(box.run(many + "6M --routing valiant").code == 0);
  CHECK(box.run("map ring:ranks=8 torus:dims=12x12x12,p=2 --hardware server_endpoints=2 --objective "
                "congestion --memory 16M")
            .code == 0);
}

TEST_CASE("a mapping refuses path counts that overflow, and a negative peer") {
  const Sandbox box;
  std::string edges;
  for (int link = 0; link < 50'000; ++link) edges += fmt::format("{} {}\n", link / 10, link / 10 + 1);
  box.write("long.edges", edges);
  box.write("far.csv", "src,dst,bytes\n0,5000,1\n");
  CHECK_THAT(box.run("map far.csv file:long.edges --effort 0").err, Contains("more shortest paths"));
  box.write("pairs.txt", "0 , 1 = 10\n2 , -1 = 500\n");
  CHECK_THAT(box.run("map pairs.txt torus:dims=4").err, Contains("pairs.txt:2"));
  box.write("pairs.txt", "0-1 = 10\n1 -> 2 = 10\n2 - 3 = 10\n");
  CHECK(records(box.run("map pairs.txt torus:dims=4").out).at(0).at("dilation") == "30");
}

TEST_CASE("servers follow their ports in the order of every number, and Po1 is not port 1") {
  const Sandbox box;
  box.write("net.csv",
            "from,from_port,to,to_port\nleaf1,Ethernet010/1,gpu2,1\nleaf1,Ethernet2/1,gpu1,1\n"
            "leaf1,1,spine1,1\nleaf1,Po1,spine2,1\n");
  CHECK(box.run("map ring:ranks=2 file:net.csv --servers 'gpu*' --to slurm").out == "gpu1\ngpu2\n");
}

}  // namespace topofront::test
