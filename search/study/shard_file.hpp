// A shard file is the line "topofront shard VERSION", a line of JSON, and the SHA-256 of that line.
#pragma once

#include <ostream>
#include <span>
#include <string>

#include "engine/io/text_file.hpp"
#include "search/study/study.hpp"

namespace topofront {

/// A shard has the oldest version that no reader would mistake: 2 if it is incomplete, 3 if its designs
/// may have planes, rails or parameters that the first release lacked, and 4 with a baseline, a tolerance or
/// the families' fronts.
inline constexpr Count kShardFormat = 4;

/// `brought` has an entry for each part.
void write_shard(const Study& study, std::span<const Brought> brought, std::ostream& out);
/// Throws InputError if the file is no shard, is cut short or changed, or is from a newer version.
Study parse_shard(const TextFile& file, const Registry& registry);

/// Which shard the file holds; nothing if it is missing, or no shard.
std::optional<Shard> stored_shard(const std::string& path);

}  // namespace topofront
