// Splits one line of an edge list into fields, and recognizes a header.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace topofront {

/// The places of the two ends, if the fields are a header that names them.
std::optional<std::array<size_t, 2>> header_columns(const std::vector<std::string_view>& fields);

/// The separator that a line uses: a tab, semicolon or comma if it has one outside quotes and
/// brackets, else a blank.
char edge_separator(std::string_view line);

/// Fields end at the separator or, between numbers, at any of the four. Quotes come off; a field in
/// brackets, as NetworkX writes (0, 1) and {'weight': 2}, stays whole; a comment ends the line.
/// Returns false if a quote or bracket does not close.
bool split_edge_line(std::string_view line, char separator, std::vector<std::string_view>& fields);

}  // namespace topofront
