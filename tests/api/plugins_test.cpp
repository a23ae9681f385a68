#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("the example plugin builds against the installed headers, and works in every command") {
  const Sandbox box;
  const Outcome built = box.shell(
      "cmake --install '" TOPOFRONT_BUILD "' --prefix \"$PWD/prefix\" && cmake -S '" +
      source_path("examples/plugin") +
      "' -B plugin -G '" TOPOFRONT_GENERATOR "' -DCMAKE_PREFIX_PATH=\"$PWD/prefix\" && cmake --build plugin");
  INFO(built.out << built.err);
  REQUIRE(built.code == 0);
  const auto run = [&](const std::string& arguments) {
    return box.shell("prefix/bin/topofront " + arguments + " --plugin plugin/circulant.so");
  };
  box.write("c.toml",
            "[constraints]\nnodes={max=30}\ndiameter={max=3}\n[objectives]\nmaximize=['nodes']\n[families."
            "circulant]\n");
  CHECK(run("families --check circulant").code == 0);
  CHECK(records(run("search c.toml --verify").out).at(0).at("design") == "circulant:size=25,jump=7");
  CHECK(records(run("eval circulant:size=13,jump=5").out).at(0).at("diameter") == "2");
  CHECK(records(run("hist circulant:size=5,jump=2").out).at(1).at("pairs") == "20");
  CHECK_THAT(run("explain c.toml circulant:size=13,jump=5").out, Contains("dominated"));
  CHECK_THAT(run("export circulant:size=5,jump=2 --to metis").out, StartsWith("5 10\n"));
  CHECK(box.run("search c.toml").code == 2);
}

TEST_CASE("a faulty plugin gives a clear error") {
  const auto [fault, command, code, words] = GENERATE(table<std::string, std::string, int, std::string>({
      {"none", "families --check path", 0, ""},
      {"version", "families", 2, "version 99"},
      {"clash", "families", 2, "exists already"},
      {"load", "families", 2, "boom"},
      {"construct", "families", 2, "boom"},
      {"enumerate", "search c.toml", 4, "threw in enumerate(): boom"},
      {"neighbours", "search c.toml", 4, "threw in neighbours()"},
      {"range", "export path:size=3 --to edges", 4, "does not exist"},
      {"formula", "families --check path", 4, "path_bounds() gives"},
      {"formula", "search c.toml --verify", 4, "--verify failed"},
  }));
  const Sandbox box;
  box.write("c.toml", "[families.path]\nsize='2..9'\n");
  const Outcome outcome =
      box.shell("TOPOFRONT_TEST_FAULT=" + fault +
                " \"$TOPOFRONT\" --plugin '" TOPOFRONT_BUILD "/tests/libfaulty.so' " + command);
  CHECK(outcome.code == code);
  CHECK_THAT(outcome.out + outcome.err, Contains(words));
}

TEST_CASE("a file that is no plugin is refused") {
  const Sandbox box;
  box.write("text.so", "hello");
  CHECK_THAT(box.run("families --plugin missing.so").err, Contains("no such file"));
  CHECK_THAT(box.run("families --plugin text.so").err, Contains("cannot be loaded"));
  const Outcome outcome = box.run("families --plugin '" TOPOFRONT_BUILD "/tests/libsymbolless.so'");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, Contains("lacks the symbol"));
}

}  // namespace topofront::test
