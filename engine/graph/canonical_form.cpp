#include "engine/graph/canonical_form.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <vector>

#include "engine/base/digest.hpp"

// Last, as its macros have common names.
#include <nausparse.h>

namespace topofront {
namespace {

/// nauty can be stopped only through a global, and its callback takes no argument of ours; so calls take
/// turns.
std::mutex nauty_turn;
Count nauty_steps_left = 0;

void count_nauty_step(::graph* /*g*/, int* /*lab*/, int* /*ptn*/, int /*level*/, int /*cells*/,
                      int /*target*/, int /*code*/, int /*m*/, int /*n*/) {
  if (--nauty_steps_left < 0) nauty_kill_request = 1;
}

/// With node order[i] as node i.
std::string form_in_order(const Graph& wiring, std::span<const Count> colours, std::span<const int> order) {
  std::vector<Count> places(order.size());
  for (Count i = 0; i < std::ssize(order); ++i) places[order[i]] = i;
  std::vector<Count> words;
  for (const int node : order) {
    words.insert(words.end(), {colours[node], wiring.degree(node)});
    for (const Node other : wiring.neighbours(node)) words.push_back(places[other]);
    std::sort(words.end() - wiring.degree(node), words.end());
  }
  return digest({reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Count)});
}

std::vector<int> own_order(const Graph& wiring) {
  std::vector<int> order(wiring.nodes());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

}  // namespace

std::string numbered_form(const Graph& wiring, std::span<const Count> colours) {
  return form_in_order(wiring, colours, own_order(wiring));
}

std::optional<std::string> canonical_form(const Graph& wiring, std::span<const Count> colours, Count& work) {
  const size_t nodes = wiring.nodes();
  std::vector<size_t> starts;
  std::vector<int> degrees;
  std::vector<int> ends;
  for (Node node = 0; node < nodes; ++node) {
    starts.push_back(ends.size());
    const std::span<const Node> row = wiring.neighbours(node);
    std::unique_copy(row.begin(), row.end(), std::back_inserter(ends));
    degrees.push_back(static_cast<int>(ends.size() - starts.back()));
  }
  sparsegraph given{ends.size(),
                    starts.data(),
                    static_cast<int>(nodes),
                    degrees.data(),
                    ends.data(),
                    nullptr,
                    nodes,
                    nodes,
                    ends.size(),
                    0};

  std::vector<int> order = own_order(wiring);
  std::ranges::stable_sort(order, {}, [&](int node) { return colours[node]; });
  std::vector<int> goes_on(nodes, 0);  // whether the next node of the order has the same colour
  for (size_t i = 0; i + 1 < nodes; ++i) goes_on[i] = colours[order[i]] == colours[order[i + 1]] ? 1 : 0;
  std::vector<int> orbits(nodes);
  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.getcanon = TRUE;
  options.defaultptn = FALSE;
  options.usernodeproc = count_nauty_step;
  statsblk statistics;
  SG_DECL(relabelled);

  const std::lock_guard lock(nauty_turn);
  const Count step = wiring.arcs() + wiring.nodes();
  nauty_steps_left = work / step;
  sparsenauty(&given, order.data(), goes_on.data(), orbits.data(), &options, &statistics, &relabelled);
  SG_FREE(relabelled);
  nauty_freedyn();
  nausparse_freedyn();
  nautil_freedyn();
  nauty_kill_request = 0;
  work = std::max<Count>(0, nauty_steps_left) * step;
  return statistics.errstatus == 0 ? std::optional(form_in_order(wiring, colours, order)) : std::nullopt;
}

}  // namespace topofront
