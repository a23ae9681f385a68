// A QAPLIB instance: its size, and two square matrices. One holds the flows and the other the distances, in
// either order.
#pragma once

#include "engine/flow/traffic.hpp"
#include "engine/io/input_source.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

bool is_qaplib(const TextFile& file);

/// The flows are the matrix that cannot be distances, or the one that the format qaplib-1 or qaplib-2 names.
Traffic parse_qaplib(const TextFile& file, const ReadOptions& options, TrafficBuilder& builder);

}  // namespace topofront
