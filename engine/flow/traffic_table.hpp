// Traffic as a table: src,dst,bytes, or a dense matrix with a row per sender.
#pragma once

#include "engine/flow/traffic.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

Traffic parse_traffic_table(const TextFile& file, bool ignores_weights);

}  // namespace topofront
