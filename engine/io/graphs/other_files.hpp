// Files that are often given for a network, and are not read as one.
#pragma once

#include "engine/io/text_file.hpp"

namespace topofront {

/// Throws InputError, with what it seems to be and the way out, if it is one of them.
void refuse_other_files(const TextFile& file);

}  // namespace topofront
