// A graph in igraph, the peer that the benchmarks measure against.
#pragma once

#include <igraph.h>

#include "engine/graph/graph.hpp"

namespace topofront::bench {

class PeerGraph {
 public:
  explicit PeerGraph(const Graph& graph) {
    std::vector<igraph_integer_t> ends;
    for (Node node = 0; node < graph.nodes(); ++node) {
      for (const Node next : graph.neighbours(node)) {
        if (next > node) ends.insert(ends.end(), {node, next});
      }
    }
    igraph_vector_int_t view;
    igraph_create(&graph_, igraph_vector_int_view(&view, ends.data(), std::ssize(ends)), graph.nodes(),
                  false);
    igraph_vector_init(&result_, 0);
  }
  ~PeerGraph() {
    igraph_vector_destroy(&result_);
    igraph_destroy(&graph_);
  }
  PeerGraph(const PeerGraph&) = delete;
  PeerGraph& operator=(const PeerGraph&) = delete;

  /// Runs path_length_hist, and gives its answer in our form.
  Histogram histogram() {
    igraph_real_t unconnected = 0;
    igraph_path_length_hist(&graph_, &result_, &unconnected, false);
    Histogram pairs = {igraph_vcount(&graph_)};
    for (igraph_integer_t i = 0; i < igraph_vector_size(&result_); ++i)
      pairs.push_back(static_cast<Wide>(2 * VECTOR(result_)[i]));
    return pairs;
  }

  /// Runs edge_betweenness, and gives the largest.
  double busiest_link() {
    igraph_edge_betweenness(&graph_, &result_, false, nullptr);
    return igraph_vector_max(&result_);
  }

 private:
  igraph_t graph_{};
  igraph_vector_t result_{};
};

}  // namespace topofront::bench
