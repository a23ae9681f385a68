// A catalogue with some of its prices scaled, to ask what a move in them would do.
#pragma once

#include <memory>
#include <string>

#include "engine/hardware/catalogue.hpp"

namespace topofront {

inline constexpr Count kMaxPriceScale = 1000;

/// The part at `factor` times its price and its price per metre, each to the nearest millionth.
Part at_price_scale(Part part, const Rational& factor);

/// The catalogue as it was quoted, under these scales in place of any that it has. A scale for a part wins
/// over one for its kind. One that names neither is kept, since another catalogue may follow.
std::shared_ptr<const Catalogue> with_price_scales(const std::shared_ptr<const Catalogue>& catalogue,
                                                   const PriceScales& scales);

/// Throws InputError unless that scale of the catalogue names a part or a kind, and keeps prices in range.
void check_price_scale(const Catalogue& catalogue, const std::string& name);

}  // namespace topofront
