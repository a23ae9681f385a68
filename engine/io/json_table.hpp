// A table that topofront wrote as JSON.
#pragma once

#include "engine/io/text_file.hpp"

namespace topofront {

/// Whether it starts as an array or an object does.
bool is_json(const TextFile& file);

/// An array with one flat object per row, as CSV. Numbers keep their digits, and row n is on line n + 1,
/// as it is in a file that topofront wrote.
TextFile json_as_csv(const TextFile& file);

}  // namespace topofront
