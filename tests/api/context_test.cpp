#include <filesystem>

#include "api/api.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("a child context takes its parent's designs, and is cancelled alone") {
  const api::Context parent;
  const api::Design cube(parent, "hypercube:n=3");
  const api::Context stopped(parent, {.is_cancelled = [] { return true; }});
  CHECK_THROWS_AS(api::evaluate(stopped, {cube}), api::Cancelled);
  const api::Design ring(stopped, "torus:dims=5");
  CHECK(api::evaluate(api::Context(parent, {}), {cube, ring}).rows[1]["links"].str() == "5");
}

TEST_CASE("a child context reads files anew, and shares its parent's cache") {
  const Sandbox box;
  const std::string name = "file:" + box.write("net.edges", "0 1\n");
  const api::Context parent({.cache = box.path("cache")});
  const api::Design first(parent, name);
  box.write("net.edges", "0 1\n1 2\n");
  const api::Context child(parent, {});
  const api::Evaluation both = api::evaluate(child, {first, {child, name}});
  CHECK((both.rows[0]["nodes"].str() == "2" && both.rows[1]["nodes"].str() == "3"));
  const auto reused_in = [](const api::Context& context) {
    return api::search(context, {api::Query::parse(context, "[families.slimfly]\nq=5")}).cache_reused;
  };
  CHECK(reused_in(child) == 0);
  CHECK(reused_in(parent) > 0);
  CHECK(reused_in(api::Context(parent, {.cache = box.path("other")})) == 0);
}

TEST_CASE("a file's design goes from context to context, and outlives them and the file") {
  const Sandbox box;
  const std::string path = box.write("net.edges", "0 1\n1 2\n");
  api::Design design(api::Context(), "file:" + path);
  std::filesystem::remove(path);
  for (int round = 0; round < 3; ++round) {
    const api::Row row = api::evaluate(api::Context(), {design}).rows[0];
    CHECK(row["diameter"].str() == "2");
    design = row.design();
    CHECK(design.file() == path);
  }
  CHECK(api::Design(api::wiring_of(api::Context(), design)).file() == std::nullopt);
}

}  // namespace topofront::test
