// Finds the cheapest network for 200 servers, and weighs it against a ring of one's own.
// Any arguments are plugins, whose families then compete too.
#include <iostream>
#include <topofront/api.hpp>

namespace api = topofront::api;

int main(int argc, char** argv) {
  try {
    const api::Context context({.plugins = {argv + 1, argv + argc},
                                .on_note = [](const api::Note& note) { std::cerr << note.str() << '\n'; }});
    const api::Query query(context, {.constraints = {{.metric = "radix", .max = 16},
                                                     {.metric = "endpoints", .min = 200, .max = 240},
                                                     {.metric = "throughput_optimal", .min = 0.5}},
                                     .minimize = {"cost"},
                                     .parameters = {{"p", {"any"}}},
                                     .settings = {{"rack_endpoints", "40"}}});
    const api::SearchResult result = api::search(context, {query});
    for (const api::Row& row : result.answers[0].front()) {
      std::cout << row.design().name() << " costs " << row["cost"].str() << ", with a mean path of "
                << row["mean_path"].number->fraction() << '\n';
    }

    api::Wiring ring{.nodes = 20, .name = "ring"};
    for (topofront::Count node = 0; node < ring.nodes; ++node)
      ring.links.emplace_back(node, (node + 1) % ring.nodes);
    std::cout << api::explain(context, query, api::Design(ring, 10)).text << '\n';
    std::cout << context.families().size() << " families\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
