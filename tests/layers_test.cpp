#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("the check on calls sees two source files that call each other") {
  const Sandbox box;
  const std::string check = "'" + source_path("scripts/check-calls") + "' ";
  box.write("CMakeFiles/topofront.dir/a.cpp", "int b(); int a() { return b(); }");
  box.write("CMakeFiles/topofront.dir/b.cpp", "int a(); int b() { return a(); }");
  REQUIRE(box.shell("for f in CMakeFiles/*/*.cpp; do c++ -c $f -o $f.o && echo \" -o $f.o\"; done "
                    ">compile_commands.json")
              .code == 0);
  CHECK_THAT(box.shell(check + ".").err, Contains("call each other"));
}

TEST_CASE("the layering check refuses each kind of mistake") {
  const auto [file, text, words] = GENERATE(table<std::string, std::string, std::string>({
      {"engine/flow/x.cpp", "#include \"engine/graph/graph.hpp\"", ""},
      {"engine/flow/x.cpp", "#include \"engine/analysis/analysis.hpp\"", "may not include"},
      {"engine/cuts/x.cpp", "#include \"engine/flow/router.hpp\"", "may not include"},
      {"search/metrics/x.cpp", "#include <search/search.hpp>", "may not include"},
      {"cli/commands/x.cpp", "#include \"search/search.hpp\"", "may not include"},
      {"cli/x.cpp", "#include \"api/registry.hpp\"", "not installed"},
      {"python/core/x.cpp", "#include \"search/search.hpp\"", "may not include"},
      {"engine/other/x.cpp", "", "has no line"},
      {"engine/graph/graph.cpp", "#include \"engine/graph/bfs.hpp\"", "include each other"},
      {"api/x.cpp", "void f() { std::exit(1); }", "print or exit"},
  }));
  const Sandbox box;
  box.shell("mkdir -p families mapping wiring search reports cli python");
  box.write("api/api.hpp", "");
  box.write("engine/graph/bfs.hpp", "#include \"engine/graph/graph.hpp\"\n");
  box.write(file, text + "\n");
  const Outcome outcome = box.shell("'" + source_path("scripts/check-layers") + "' .");
  CHECK(outcome.code == (words.empty() ? 0 : 1));
  CHECK_THAT(outcome.err, Contains(words));
}

}  // namespace topofront::test
