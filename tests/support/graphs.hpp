// Helpers for the tests of the graph readers.
#pragma once

#include "engine/io/graphs/graph_formats.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

/// `source` is a file's name, perhaps with options.
StoredGraph graph_in(const std::string& source, const std::string& bytes);

/// "1 2|0 2|0 1": the neighbours of each node.
std::string rows_of(const Graph& graph);

/// "a-b a-b b-c; a=2 c=1": the links by their switches' names, and the endpoints at each host.
std::string wiring_text(const StoredGraph& stored);

std::string notes_of(const StoredGraph& stored);

/// The path of a file in tests/data/cases.
std::string case_path(const std::string& name);

}  // namespace topofront::test
