// The inverse of write_json().
#pragma once

#include "engine/io/text_file.hpp"

namespace topofront {

/// An array with one flat object per design, as CSV. Numbers keep their digits, and row n is on line n + 1,
/// as it is in a file that topofront wrote.
TextFile json_as_csv(const TextFile& file);

}  // namespace topofront
