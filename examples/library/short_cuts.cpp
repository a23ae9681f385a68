// Evaluates a design and runs a search through the library's three short cuts, which need only C++17.
#include <iostream>
#include <topofront/topofront.hpp>

int main() {
  try {
    const auto slimfly = topofront::api::evaluate("slimfly:q=5", {"throughput"});
    std::cout << "throughput " << slimfly.number(0, "throughput").value() << '\n';

    const auto front = topofront::api::search_text(R"(
      constraints.degree = { max = 7 }
      objectives.maximize = ["nodes"]
      families.slimfly = {}
    )");
    for (size_t row = 0; row < front.rows.size(); ++row)
      std::cout << "best " << front.text(row, "design") << '\n';

    topofront::api::evaluate("slimfly:q=6");
  } catch (const topofront::InputError& error) {
    std::cout << "refused: " << error.what() << '\n';
  }
}
