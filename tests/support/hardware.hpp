// Random hardware, for the tests of bills, growth and searches.
#pragma once

#include "tests/support/support.hpp"

namespace topofront::test {

/// Small switches, with cables and modules of several widths and reaches, for endpoints of 400 Gb/s in 1 or 2
/// planes and for capacities of 1 or 2. Prices jump about, so that no bound can lean on them.
std::string random_parts(Dice& dice);

/// The sections [hardware] and [cost] of a constraint file, with parts.csv as its catalogue and servers of 4.
/// The last is [hardware].
std::string random_hardware(Dice& dice);

/// A small design of any kind, perhaps with planes and rails for that hardware.
std::string random_cluster(Dice& dice);

/// A constraint file's settings, with those parts in place of its catalogue.
Scenario scenario_with(const std::string& parts, const std::string& toml);

}  // namespace topofront::test
