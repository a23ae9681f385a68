// A number as a spreadsheet of any country writes it.
#pragma once

#include <string_view>
#include "engine/plugin/rational.hpp"

namespace topofront {

/// Reads "1234.5", "1234,5", "1 234", "1,234.5", "1.2E+3" or "45%", in a table with that separator. Throws an
/// InputError that names `what` for anything else, and for "1,000", which is one or a thousand by country.
Rational cell_number(std::string_view cell, char separator, std::string_view what);

}  // namespace topofront
