// A constraint file that names no family stays sound as families are added.
#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

bool searches(const Scenario& asked, const std::string& family) {
  return std::ranges::any_of(asked.selections,
                             [&](const Searched& one) { return one.family->name() == family; });
}

std::string notes_of(const Scenario& asked) {
  std::string text;
  for (const Remark& note : asked.notes) text += note.text + "\n";
  return text;
}

}  // namespace

TEST_CASE("a family that cannot take a shared range sits out, unless it is named") {
  const std::string toml = "[constraints]\nnodes={max=64}\n[parameters]\ndims='4x4x4'\n";
  const Scenario asked = scenario(toml);
  CHECK((searches(asked, "torus") && !searches(asked, "twisted")));
  CHECK_THAT(notes_of(asked), Contains("twisted is left out"));
  CHECK_THAT(refusal([&] { scenario("families=['torus','twisted']\n" + toml); }),
             Contains("cannot be twisted"));
}

TEST_CASE("so does one whose space has no end") {
  const std::string toml =
      "[parameters]\nM=1\nn=2\na=2\nh=1\nq=3\ndims='3x3'\nk=4\nd=4\ns=5\nsize=10\nlift=2\n";
  CHECK_THAT(notes_of(scenario(toml)), Contains("mlfm is left out") && Contains("spectralfly is left out"));
  CHECK_THAT(join(feasible_of(toml), " "),
             Contains("oft:q=3") && Contains("slimfly:q=3") && !Contains("mlfm"));
  CHECK_THAT(refusal([] { front_of("[constraints]\ndiameter={max=12}\n[families.unitary]\n"); }),
             Contains("nothing limits n"));
}

TEST_CASE("a shared range reaches the later families in which it means the same") {
  const std::string toml =
      "families=['symplectic','unitary','kautz']\n[constraints]\nnodes={max=12}\n[parameters]\nn=3\n";
  const std::string feasible = join(feasible_of(toml), " ");
  CHECK_THAT(feasible,
             Contains("unitary:M=2,n=3") && !Contains("unitary:M=2,n=2") && Contains("kautz:b=2,n=2"));
  CHECK_THAT(notes_of(scenario(toml)), Contains("not given to kautz"));
}

TEST_CASE("families that can outgrow any graph stop at 100,000 nodes, unless they are named") {
  const std::string toml =
      "[constraints]\nnodes={min=127500,max=127500}\ndegree={max=100}\ndiameter={max=3}\n";
  CHECK(feasible_of(toml + "[families.kautz]") == std::vector<std::string>{"kautz:b=50,n=3"});
  CHECK_THAT(join(feasible_of(toml), " "), !Contains("kautz"));
  CHECK_THAT(notes_of(scenario(toml)), Contains("kautz") && Contains("only designs of up to 100,000 nodes"));
  CHECK_THAT(notes_of(scenario("[constraints]\nendpoints={max=10000}\ndiameter={max=2}")),
             Contains("mlfm: only designs of up to 10,000"));
  CHECK_THAT(notes_of(scenario("[constraints]\nradix={max=64}\ndiameter={max=2}")),
             !Contains("only designs"));
  // With a price, the catalogue limits the ports too.
  CHECK_THAT(notes_of(scenario("[constraints]\nendpoints={max=1000000}\n[hardware]\nendpoint_gbps=40\n"
                               "[objectives]\nminimize=[\"cost\"]")),
             Contains("only designs of up to 100,000"));
}

TEST_CASE(
    "maximizing the number of shortest paths draws a warning, unless something holds the distances down") {
  const std::string toml = "[objectives]\nmaximize=['path_multiplicity']\n[constraints]\nnodes={max=9}\n";
  CHECK_THAT(notes_of(scenario(toml)), Contains("longest paths will win"));
  CHECK_THAT(notes_of(scenario(toml + "diameter={max=3}")), !Contains("longest paths"));
}

}  // namespace topofront::test
