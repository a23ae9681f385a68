#include <fmt/format.h>

#include <csignal>

#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("a signal ends a search by that signal, also inside METIS, and leaves only a good cache") {
  const Sandbox box;
  box.write("c.toml", read_file(source_path("benchmarks/many_cuts.toml")));
  Dice dice(23);
  for (int blow = 0; blow < 16; ++blow) {
    const int signal = blow % 4 == 0 ? SIGINT : SIGTERM;
    const Outcome outcome =
        box.shell(fmt::format("timeout --preserve-status -s {} 0.{} \"$TOPOFRONT\" search c.toml -q "
                              "--no-prune --cache cache -o front.csv",
                              signal, dice(15, 40)));
    CHECK(outcome.code == 128 + signal);
    CHECK(outcome.err.empty());
    CHECK_THAT(box.files(), Equals<std::string>({"c.toml", "cache"}) || Equals<std::string>({"c.toml"}));
  }
  CHECK(box.run("eval jellyfish:size=400,d=6 --metrics bisection --cache cache").out ==
        box.run("eval jellyfish:size=400,d=6 --metrics bisection").out);
}

TEST_CASE("a signal while files are being written leaves the old ones, and no temporary one") {
  const Sandbox box;
  box.write("a.csv", "old");
  // Opening the pipe blocks, as nothing reads it, once a.csv has been written under its temporary name.
  const Outcome outcome = box.shell(
      "mkfifo pipe; \"$TOPOFRONT\" eval slimfly:q=5 -o a.csv -o pipe & "
      "until [ -s .topofront-$!-0.tmp ]; do sleep 0.01; done; kill $!; wait $!");
  CHECK(outcome.code == 128 + SIGTERM);
  CHECK(box.files() == std::vector<std::string>{"a.csv", "pipe"});
  CHECK(box.read("a.csv") == "old");
}

}  // namespace topofront::test
