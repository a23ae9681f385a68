// Slurm's host lists, such as login,cn[01-16,20],r[1-2]n[1-4].
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/plugin/integer.hpp"

namespace topofront {

/// The most names that the ranges of one file may stand for.
inline constexpr Count kMaxRangeNames = 2'000'000;

/// The items between the commas and blanks that stand outside brackets.
std::vector<std::string_view> host_list_items(std::string_view list, std::string_view separators = ", \t");

/// The names of one item, in order. Throws InputError if it is malformed, or has more than `most`.
std::vector<std::string> expand_host_range(std::string_view item, Count most);

/// The same for a whole list.
std::vector<std::string> expand_host_list(std::string_view list, Count most);

/// A short list that stands for these names, each once and in natural order.
std::string fold_host_list(std::span<const std::string> names);

/// Orders cn2 before cn10, and Ethernet2/1 before Ethernet10/1.
bool naturally_before(std::string_view a, std::string_view b);

}  // namespace topofront
