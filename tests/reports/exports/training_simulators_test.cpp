// The files for ASTRA-sim, SimAI, htsim and SST.
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("ASTRA-sim's file has the servers first, every plane and rail, and one link for each bundle") {
  const Outcome outcome = Sandbox().run(
      "export clos:down=2,up=1,trunks=2,rails=2,p=1 --to astra-sim --hardware "
      "endpoint_gbps=400,server_endpoints=2,domain_gbps=900");
  CHECK(
      outcome.out ==
      "12 8 12\n4 5 6 7 8 9 10 11\n"
      "0 4 900Gbps 0.000025ms 0\n0 6 400Gbps 0.0005ms 0\n1 4 900Gbps 0.000025ms 0\n1 9 400Gbps 0.0005ms 0\n"
      "2 5 900Gbps 0.000025ms 0\n2 7 400Gbps 0.0005ms 0\n3 5 900Gbps 0.000025ms 0\n3 10 400Gbps 0.0005ms 0\n"
      "6 8 800Gbps 0.0005ms 0\n7 8 800Gbps 0.0005ms 0\n9 11 800Gbps 0.0005ms 0\n10 11 800Gbps 0.0005ms 0\n");
  CHECK_THAT(outcome.err, Contains("400, 800, 900 Gb/s") && Contains("total rate"));
  CHECK_THAT(Sandbox().run("export hypercube:n=1,rails=2 --to astra-sim --hardware server_endpoints=2").err,
             Contains("set domain_gbps"));
}

TEST_CASE("SimAI's file always has NVSwitches, and reads back without them") {
  const Sandbox box;
  const std::string hardware = " --hardware endpoint_gbps=400,server_endpoints=8,rail_optimized=true";
  const std::string text = box.run("export fattree:k=8,levels=2,planes=2 --to simai" + hardware).out;
  CHECK(text.starts_with("60 8 4 24 160 H100\n32 33 34 35 36 "));
  CHECK_THAT(text,
             Contains("\n9 33 2880Gbps 0.000025ms 0\n9 37 200Gbps 0.0005ms 0\n9 49 200Gbps 0.0005ms 0\n"));
  box.write("one", box.run("export fattree:k=8,levels=2 --to simai" + hardware).out);
  const Record read = records(box.run("eval file:one --metrics throughput").out).at(0);
  CHECK((read.at("nodes") == "12" && read.at("endpoints") == "32" && read.at("throughput") == "1"));
  CHECK_THAT(box.run("export slimfly:q=3,p=1 --to simai" + hardware).err, Contains("whole servers"));
}

TEST_CASE("htsim's file gives each tier of an even tree, and refuses any other network") {
  const Sandbox box;
  const std::string tail = "Downlink_Latency_ns 500\nSwitch_Latency_ns 0\n";
  CHECK(box.run("export clos:down=4x3,up=2x1,trunks=1x2,p=4 --to htsim --hardware endpoint_gbps=400").out ==
        "Nodes 48\nTiers 3\nPodsize 16\n"
        "\nTier 0\nDownlink_speed_Gbps 400\nRadix_Down 4\nRadix_Up 2\nOversubscribed 2\nBundle 1\n" +
            tail +
            "\nTier 1\nDownlink_speed_Gbps 400\nRadix_Down 4\nRadix_Up 2\nOversubscribed 2\nBundle 1\n" +
            tail + "\nTier 2\nDownlink_speed_Gbps 400\nRadix_Down 6\nBundle 2\n" + tail);
  CHECK(box.run("export fattree:k=8,levels=2,leaves=4 --to htsim").out ==
        box.run("export clos:down=4,up=2,trunks=2 --to htsim").out);
  const auto [name, words] = GENERATE(table<std::string, std::string>({
      {"slimfly:q=5", "no tree"},
      {"megafly:k=4", "links within a level"},
      {"fattree:k=8,levels=2,leaves=5", "unevenly"},
      {"fattree:k=8,levels=3,leaves=6", "unevenly"},
      {"fattree:k=4,levels=4", "has more"},
      {"fattree:k=8,levels=2,p=6", "a taper that is a whole number"},
      {"fattree:k=8,levels=2 --hardware populate=30", "equally many endpoints on every leaf"},
  }));
  const Outcome outcome = box.run("export --to htsim " + name);
  CHECK((outcome.code == 2 && outcome.out.empty()));
  CHECK_THAT(outcome.err, Contains(words));
}

TEST_CASE("GraphML gives every node its endpoints") {
  CHECK_THAT(
      Sandbox().run("export clos:down=2,up=1,p=3 --to graphml --hardware populate=5").out,
      Contains(R"(attr.name="endpoints" attr.type="int")") && Contains(R"(<data key="endpoints">3</data>)") &&
          Contains(R"(<data key="endpoints">2</data>)") &&
          Contains(R"(<node id="2"><data key="host">false</data><data key="endpoints">0</data></node>)"));
}

}  // namespace topofront::test
