// The reader of each graph format, and the test by which its text is known. Every reader accounts for the
// whole file, or throws InputError with the line.
#pragma once

#include "engine/graph/stored_graph.hpp"
#include "engine/io/input_source.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

inline constexpr Count kMaxFileNodes = 100'000'000;
/// Balancing a cut of unequal hosts takes a table that grows with the square of this.
inline constexpr Count kMostUnevenEndpoints = 10'000;

bool is_matrix_market(const TextFile& file);
StoredGraph parse_matrix_market_graph(const TextFile& file, const ReadOptions& options);

bool is_metis(const TextFile& file);
StoredGraph parse_metis(const TextFile& file, const ReadOptions& options);

bool is_graphml(const TextFile& file);
StoredGraph parse_graphml(const TextFile& file, const ReadOptions& options);

bool is_simgrid(const TextFile& file);
StoredGraph parse_simgrid(const TextFile& file, const ReadOptions& options);

bool is_dot(const TextFile& file);
StoredGraph parse_dot(const TextFile& file, const ReadOptions& options);

bool is_ibnetdiscover(const TextFile& file);
StoredGraph parse_ibnetdiscover(const TextFile& file, const ReadOptions& options);

bool is_ibnetdiscover_ports(const TextFile& file);
StoredGraph parse_ibnetdiscover_ports(const TextFile& file, const ReadOptions& options);

bool is_iblinkinfo(const TextFile& file);
StoredGraph parse_iblinkinfo(const TextFile& file, const ReadOptions& options);

bool is_slurm_conf(const TextFile& file);
StoredGraph parse_slurm_conf(const TextFile& file, const ReadOptions& options);

bool is_slurm_yaml(const TextFile& file);
StoredGraph parse_slurm_yaml(const TextFile& file, const ReadOptions& options);

bool is_anynet(const TextFile& file);
StoredGraph parse_anynet(const TextFile& file, const ReadOptions& options);

bool is_ns3_topology(const TextFile& file);
StoredGraph parse_ns3_topology(const TextFile& file, const ReadOptions& options);

bool is_golf_grid(const TextFile& file);
StoredGraph parse_golf_grid(const TextFile& file, const ReadOptions& options);

bool is_adjacency_matrix(const TextFile& file);
StoredGraph parse_adjacency_matrix(const TextFile& file, const ReadOptions& options);

bool is_distance_matrix(const TextFile& file);
StoredGraph parse_distance_matrix(const TextFile& file, const ReadOptions& options);

bool is_cable_list(const TextFile& file);
StoredGraph parse_cable_list(const TextFile& file, const ReadOptions& options);

/// Whether a header names the two ends.
bool is_cabling_table(const TextFile& file);
/// Whether the top lines could each be a link. The reader holds all lines to that.
bool is_edge_list(const TextFile& file);
StoredGraph parse_edge_list(const TextFile& file, const ReadOptions& options);

}  // namespace topofront
