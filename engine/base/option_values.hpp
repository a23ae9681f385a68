// The values of options, as the program, the Python module and settings take them. Each function throws
// InputError, which names the option.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "engine/plugin/rational.hpp"

namespace topofront {

Rational number_option(std::string_view text, std::string_view name);
/// 0.01 or 1%.
Rational share_option(std::string_view text, std::string_view name);
/// 90, 30s, 10m or the like.
std::chrono::milliseconds duration_option(std::string_view text, std::string_view name);
/// true, yes or 1; or false, no or 0.
bool truth_option(std::string_view text, std::string_view name);
/// Its place among the words, whatever its case.
size_t choice_option(std::string_view text, std::string_view name, const std::vector<std::string>& words);

}  // namespace topofront
