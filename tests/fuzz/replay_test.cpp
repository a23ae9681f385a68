#include "tests/fuzz/readers.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("every reader survives the fuzzer's seeds and findings, whole and cut short") {
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/fuzz/seeds"))) {
    const std::string bytes = read_file(entry.path());
    for (const auto& reader : readers()) {
      INFO(entry.path() << " as " << reader.first);
      for (size_t cut = 0; cut < bytes.size(); cut += 1 + bytes.size() / 12)
        CHECK_NOTHROW(feed(reader.second, bytes.substr(0, bytes.size() - cut)));
    }
    ++files;
  }
  CHECK(files >= 10);
}

TEST_CASE("each reader accepts a seed, so that fuzzing starts from within its format") {
  const std::map<std::string, std::string> seeds = {
      {"edges", "kite.edges"},        {"metis", "kite.graph"},         {"mtx", "kite.mtx"},
      {"graphml", "kite.graphml"},    {"ibnetdiscover", "fabric.txt"}, {"any_graph", "named.csv"},
      {"catalogue", "parts.csv"},     {"traffic", "run.prof"},         {"placement", "placement.csv"},
      {"report", "report.csv"},       {"shard", "shard.json"},         {"table", "placement.csv"},
      {"scenarios", "scenarios.csv"}, {"constraints", "ranges.toml"},  {"design", "dragonfly.design"}};
  for (const auto& entry : readers()) {
    INFO(entry.first);
    CHECK(refusal([&] {
            entry.second(read_file(source_path("tests/fuzz/seeds/" + seeds.at(entry.first))));
          }) == "(accepted)");
  }
}

}  // namespace topofront::test
