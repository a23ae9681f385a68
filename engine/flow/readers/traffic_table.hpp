// Traffic as a table: a list of pairs, or a dense matrix with a row per sender.
#pragma once

#include "engine/flow/traffic.hpp"
#include "engine/io/input_source.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

/// Throws InputError for a table that could be either.
bool is_traffic_matrix(const TextFile& file);
Traffic parse_traffic_matrix(const TextFile& file, const ReadOptions& options, TrafficBuilder& builder);

/// Whether it has a header, or rows of three cells.
bool is_traffic_list(const TextFile& file);
Traffic parse_traffic_list(const TextFile& file, const ReadOptions& options, TrafficBuilder& builder);

/// Tells a sheet of traffic from the others in a workbook.
bool has_traffic_header(const TextFile& file);

/// Lines such as "0 , 1 = 100.0".
bool is_traffic_equations(const TextFile& file);
Traffic parse_traffic_equations(const TextFile& file, const ReadOptions& options, TrafficBuilder& builder);

}  // namespace topofront
