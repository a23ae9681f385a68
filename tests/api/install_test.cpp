#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("what is installed runs a search, and its library builds a program") {
  if (std::string(TOPOFRONT_FLAGS).find("-fsanitize") != std::string::npos) {
    WARN("SKIPPED: a sanitizer's library does not link with plain programs");
    return;
  }
  const Sandbox box;
  const Outcome built =
      box.shell("cmake --install '" TOPOFRONT_BUILD
                "' --prefix \"$PWD/root/usr\" && "
                "cmake -S root/usr/share/doc/topofront/examples/library -B example -G '" TOPOFRONT_GENERATOR
                "' -DCMAKE_PREFIX_PATH=\"$PWD/root/usr\" && cmake --build example");
  INFO(built.out << built.err);
  REQUIRE(built.code == 0);
  CHECK_THAT(box.shell("example/example '" TOPOFRONT_BUILD "/tests/libreleased_prism.so'").out,
             Contains(" costs ") && Contains("it breaks the constraint throughput_optimal >= 0.5") &&
                 Contains(std::to_string(registry().families().size() + 1) + " families"));
  CHECK_THAT(box.shell("example/short_cuts").out,
             StartsWith("throughput 0.956731\nbest slimfly:q=5\nrefused: design 'slimfly:q=6'"));
  CHECK(
      !records(
           box.shell("root/usr/bin/topofront search root/usr/share/doc/topofront/examples/radix64.toml").out)
           .empty());
  const Outcome alone =
      box.shell("cd root/usr/include && c++ -std=c++20 -fsyntax-only -I. -x c++ topofront/api/*.hpp");
  CHECK(alone.code == 0);
  CHECK_THAT(box.read("root/usr/share/man/man1/topofront.1"),
             Contains(".SS search") && Contains("\\-\\-cache"));
  box.write("complete",
            ". root/usr/share/bash-completion/completions/topofront\nCOMP_WORDS=(topofront search --dr) "
            "COMP_CWORD=2\n_topofront\necho \"${COMPREPLY[@]}\"\n");
  CHECK(box.shell("bash complete").out == "--dry-run\n");
}

}  // namespace topofront::test
