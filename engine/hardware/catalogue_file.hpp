// Reads a catalogue from a table of parts.
#pragma once

#include "engine/hardware/catalogue.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

/// `columns` is as --columns gives them.
Catalogue parse_catalogue(const TextFile& file, const std::string& columns = "");
/// `source` is a path, perhaps with options.
std::shared_ptr<const Catalogue> read_catalogue(const std::string& source);

}  // namespace topofront
