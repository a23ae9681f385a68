#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "reports/exports/export.hpp"
#include "tests/support/graphs.hpp"

namespace topofront::test {

TEST_CASE("every wiring that is exported reads back as the same network, or says what it lost") {
  const Sandbox box;
  box.write("slow", read_file(source_path("tests/fuzz/seeds/iblinkinfo.txt")));
  box.write("tree", read_file(case_path("graphs/topology.conf")));
  box.write("uneven", read_file(case_path("graphs/uneven.net")));
  const std::string name =
      GENERATE(as<std::string>(), "mesh:dims=5", "slimfly:q=5,p=1", "fattree:k=4,levels=3,leaves=8,p=1",
               "dragonfly:a=3,g=4,t=5,p=3 --capacity global=2.5", "file:slow", "file:tree", "file:uneven");
  const auto metrics = [&](const std::string& design) {
    Record row = records(box.run("eval --metrics throughput,bisection " + design).out).at(0);
    return fmt::format("{} {} {} {} {} {} {}", row["nodes"], row["links"], row["endpoints"], row["radix"],
                       row["mean_path"], row["throughput"], row["bisection"]);
  };
  const std::string original = metrics(name);
  for (const ExportFormat& format : export_formats()) {
    if (format.name == "nodes" || format.name == "svg" || format.name == "slurm-block" ||
        format.name == "htsim")
      continue;
    INFO(name << " as " << format.name);
    const Outcome written = box.run(fmt::format("export {} --to {}", name, format.name));
    CHECK(written.code == 0);
    box.write("exported", written.out);
    // Lost names and p change no metric, so only a message of another loss excuses a difference.
    std::string read_back = "file:exported";
    bool says_loss = false;
    for (const std::string_view line : split(written.err, "\n")) {
      const auto has = [&](std::string_view words) { return line.find(words) != kNowhere; };
      if (has("read it back with")) read_back += line.substr(line.find(" --p "));
      says_loss = says_loss ||
                  !(line.starts_with("note: file:") || has("read it back with") || has("one path") ||
                    has("loses the names") || has("KMAX_MAP") || has("rate to be") || has("type of GPU"));
    }
    INFO(written.err);
    CHECK((metrics(read_back) == original || says_loss));
    if (format.name == "cables") CHECK(!says_loss);
  }
}

TEST_CASE("what is exported and is no wiring is not read as one") {
  const Sandbox box;
  for (const std::string format : {"nodes", "svg", "slurm-block"}) {
    for (const std::string name : {"dragonfly:a=2,h=1", "slimfly:q=5", "hypercube:n=3",
                                   "jellyfish:size=9,d=4", "fattree:k=4,levels=2,leaves=4"}) {
      INFO(name << " as " << format);
      box.write("exported", box.run(fmt::format("export {} --to {}", name, format)).out);
      CHECK(box.run("eval file:exported").code == 2);
    }
  }
}

TEST_CASE("an installed fabric keeps its names, ports and speeds in every file that has room for them") {
  const Sandbox box;
  box.write("dump", read_file(case_path("graphs/speeds.dump")));
  const std::string list = box.run("export file:dump --to cables").out;
  const std::vector<Record> cables = records(list);
  REQUIRE(cables.size() == 5);
  const auto cells = [&](size_t row) {
    std::vector<std::string> found;
    for (const char* column :
         {"from_switch_name", "from_port", "to_switch_name", "to_endpoint", "adapter", "to_port", "speed"})
      found.push_back(cables[row].at(column));
    return join(found, " ");
  };
  CHECK(cells(0) == "leaf1 33 leaf2   40 4xNDR");
  CHECK(cells(3) == "leaf2 7  node03 mlx5_0 1 2xNDR");
  for (const std::string output : {"--to cables -o again.csv", "--to cables -o again.xlsx",
                                   "--to cables -o again.json", "--to ibsim -o again.net"}) {
    REQUIRE(box.run("export file:dump " + output).code == 0);
    CHECK(box.run(fmt::format("export file:{} --to cables", split(output, " ").back())).out == list);
  }
  CHECK_THAT(box.run("export file:dump --to cables -o list.txt").err, Contains("does not read back"));
  CHECK_THAT(box.run("export file:dump --to slurm").out, Contains("SwitchName=leaf2 Nodes=node[03-04]\n"));
  CHECK(box.run("map ring file:dump --effort 0 --to rankfile").out ==
        "rank 0=node01 slot=0\nrank 1=node02 slot=0\nrank 2=node03 slot=0\nrank 3=node04 slot=0\n");
}

TEST_CASE("devices that go by numbers keep them") {
  const Sandbox box;
  box.write("a.csv", "From,From Port,To,To Port\n101,1,201,1\n102,1,201,2\n7001,1,101,2\n7002,1,102,2\n");
  box.write("b.csv", box.run("export file:a.csv --servers '700*' --to cables").out);
  CHECK_THAT(box.run("export file:b.csv --to slurm").out, Contains("SwitchName=102 Nodes=7002\n"));
}

TEST_CASE("endpoints that a sheet does not list take its free ports") {
  const Sandbox box;
  box.write("a.csv", "From,From Port,To,To Port\nLeaf #1,1,Leaf #2,3\nLeaf #1,swp2,Leaf #2,\n");
  std::set<std::string> ports;
  for (const Record& cable : records(box.run("export file:a.csv,p=2 --to cables").out)) {
    ports.insert(cable.at("from_switch_name") + ":" + cable.at("from_port"));
    if (cable.at("class") == "link") ports.insert(cable.at("to_switch_name") + ":" + cable.at("to_port"));
  }
  CHECK(ports == std::set<std::string>{"Leaf #1:1", "Leaf #1:2", "Leaf #1:3", "Leaf #1:swp2", "Leaf #2:1",
                                       "Leaf #2:2", "Leaf #2:3", "Leaf #2:4"});
  CHECK_THAT(box.run("export file:a.csv --to slurm").out, Contains("SwitchName=Leaf__1 Nodes=n0"));
}

TEST_CASE("Slurm's merged tree keeps the distance between every two servers") {
  const Sandbox box;
  const std::string name = GENERATE(as<std::string>(), "fattree:k=8,levels=3,leaves=32",
                                    "fattree:k=6,levels=3,leaves=7", "fattree:k=8,levels=2,leaves=5");
  for (const std::string format : {"slurm", "slurm-yaml"}) {
    const std::string file =
        "file:" + box.write(format, box.run(fmt::format("export {} --to {}", name, format)).out);
    CHECK(text_of(analyse(file).histogram()) == text_of(analyse(name).histogram()));
    CHECK(metric_of(file, "endpoints") == metric_of(name, "endpoints"));
    CHECK(std::stoi(metric_of(file, "links")) == std::stoi(metric_of(file, "nodes")) - 1);
  }
}

TEST_CASE("Slurm's blocks hold each server once") {
  const Sandbox box;
  CHECK(box.run("export fattree:k=4,levels=3,leaves=4 --to slurm-block --hosts 'cn[1-8]'").out ==
        "# For TopologyPlugin=topology/block.\nBlockName=s0 Nodes=cn[1-2]\nBlockName=s1 "
        "Nodes=cn[3-4]\nBlockName=s2 Nodes=cn[5-6]\n"
        "BlockName=s3 Nodes=cn[7-8]\nBlockSizes=2,4\n");
  CHECK_THAT(box.run("export mesh:dims=2,p=2 --to slurm-block --hosts a,b:2,c").out,
             Contains("Nodes=a,b\nBlockName=s1 Nodes=c\nBlockSizes=1\n"));
}

TEST_CASE("with fewer names than endpoints, the rest stay empty") {
  const Sandbox box;
  box.write("hosts", "cn[1-5]\n");
  const std::string design = " fattree:k=4,levels=2,leaves=4 --hosts hosts";
  CHECK_THAT(box.run("export --to slurm" + design).out,
             EndsWith("SwitchName=s2 Nodes=cn5\nSwitchName=s4 Switches=s[0-2]\n"));
  CHECK(records(box.run("export --to cables" + design).out).size() == 8 + 5);
  for (const std::string options : {"", " --objective congestion", " --routing valiant"}) {
    const std::string placed =
        box.run(fmt::format("map ring:ranks=5,shuffle=2 --to slurm{}{}", design, options)).out;
    const auto servers = split(placed, "\n");
    CHECK(std::set(servers.begin(), servers.end()) ==
          std::set<std::string_view>{"cn1", "cn2", "cn3", "cn4", "cn5"});
  }
  CHECK_THAT(box.run("map ring:ranks=6 --to slurm" + design).err, Contains("only 5 named endpoints"));
}

TEST_CASE("the simulators that keep one path per pair get a warning where there are more") {
  for (const std::string format : {"booksim", "simgrid"}) {
    CHECK_THAT(Sandbox().run("export fattree:k=8,levels=2,leaves=8 --to " + format).err,
               Contains("one path per pair") && Contains("starves"));
    CHECK(Sandbox().run("export mesh:dims=5 --to " + format).err.empty());
  }
}

}  // namespace topofront::test
