#include "tests/fuzz/readers.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("every reader survives the fuzzer's seeds and findings, whole and cut short") {
  const auto all = readers();
  int files = 0;
  for (const char* folder : {"tests/fuzz/seeds", "tests/data/cases"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(folder))) {
      const std::string bytes = entry.is_directory() ? "" : read_file(entry.path());
      for (const auto& reader : all) {
        INFO(entry.path() << " as " << reader.first);
        for (size_t cut = 0; cut < bytes.size(); cut += 1 + bytes.size() / 12)
          CHECK_NOTHROW(feed(reader.second, bytes.substr(0, bytes.size() - cut)));
      }
      ++files;
    }
  }
  CHECK(files >= 10);
}

TEST_CASE("a shard with a count that no integer holds is refused") {
  CHECK_THAT(refusal([] {
               readers().at("shard")(read_file(source_path("tests/fuzz/seeds/shard-vast-count.json")));
             }),
             Contains("not whole"));
}

TEST_CASE("the seed of a shard with a baseline and a runner-up is read whole") {
  CHECK_NOTHROW(readers().at("shard")(read_file(source_path("tests/fuzz/seeds/shard-decision.json"))));
}

TEST_CASE("each reader accepts a seed, so that fuzzing starts from within its format") {
  const std::map<std::string, std::string> seeds = {
      {"edges", "kite.edges"},        {"metis", "kite.graph"},          {"mtx", "kite.mtx"},
      {"graphml", "kite.graphml"},    {"ibnetdiscover", "fabric.txt"},  {"any_graph", "named.csv"},
      {"catalogue", "parts.csv"},     {"traffic", "run.prof"},          {"placement", "placement.csv"},
      {"report", "report.json"},      {"shard", "shard.json"},          {"table", "placement.csv"},
      {"scenarios", "scenarios.csv"}, {"constraints", "ranges.toml"},   {"design", "dragonfly.design"},
      {"hosts", "hosts.txt"},         {"options", "options.txt"},       {"workbook", "cables.xlsx"},
      {"sheet", "sheet.xml"},         {"cables", "cables.csv"},         {"simgrid", "platform.xml"},
      {"distances", "distances.csv"}, {"iblinkinfo", "iblinkinfo.txt"}, {"slurm-yaml", "topology.yaml"}};
  const std::map<std::string, std::string> cases = {{"dot", "graphs/ptm.dot"},
                                                    {"anynet", "graphs/ring.anynet"},
                                                    {"slurm", "graphs/topology.conf"},
                                                    {"ns3", "graphs/ns3-dumbbell.txt"},
                                                    {"golf", "graphs/golf-grid.edges"},
                                                    {"adjacency", "graphs/adjacency.csv"},
                                                    {"ibnetdiscover-p", "graphs/ibnetdiscover-p.txt"},
                                                    {"qaplib", "traffic/qap4.dat"}};
  for (const auto& entry : readers()) {
    INFO(entry.first);
    const std::string path = seeds.contains(entry.first) ? "tests/fuzz/seeds/" + seeds.at(entry.first)
                                                         : "tests/data/cases/" + cases.at(entry.first);
    CHECK(refusal([&] { entry.second(read_file(source_path(path))); }) == "(accepted)");
  }
}

}  // namespace topofront::test
