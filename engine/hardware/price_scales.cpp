#include "engine/hardware/price_scales.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

constexpr Count kMostScaledPrice = kMaxAmount * kMillionths;

/// The end of `scales` if none applies.
PriceScales::const_iterator scale_for(const Part& part, const PriceScales& scales) {
  const auto own = scales.find(identifier(part.name));
  return own != scales.end() ? own : scales.find(std::string(part.kind_name()));
}

}  // namespace

Part at_price_scale(Part part, const Rational& factor) {
  for (Count* price : {&part.price, &part.price_per_metre})
    *price = std::min((factor * *price + Rational(1, 2)).floor(), kMostScaledPrice + 1);
  return part;
}

std::shared_ptr<const Catalogue> with_price_scales(const std::shared_ptr<const Catalogue>& catalogue,
                                                   const PriceScales& scales) {
  const std::shared_ptr<const Catalogue>& quoted = catalogue->quoted ? catalogue->quoted : catalogue;
  if (scales.empty()) return quoted;
  auto scaled = std::make_shared<Catalogue>(*quoted);
  scaled->quoted = quoted;
  scaled->price_scales = scales;
  for (std::vector<Part>* kind : scaled->kinds()) {
    for (Part& part : *kind) {
      if (const auto scale = scale_for(part, scales); scale != scales.end())
        part = at_price_scale(part, scale->second);
    }
  }
  return scaled;
}

void check_price_scale(const Catalogue& catalogue, const std::string& name) {
  std::vector<std::string> known;
  for (const Part* part : catalogue.parts()) {
    for (const std::string& own : {part->name, std::string(part->kind_name())}) {
      if (std::ranges::count(known, own) == 0) known.push_back(own);
      if (identifier(own) == name && std::max(part->price, part->price_per_metre) > kMostScaledPrice)
        throw InputError(fmt::format("the scale of {} takes a price past {}; use a smaller one", quote(own),
                                     with_commas(kMaxAmount)));
    }
  }
  if (std::ranges::count(known, name, identifier) == 0)
    throw InputError(fmt::format("no price of {} can be scaled by that name: {}", catalogue.name,
                                 unknown_name("part", name, known)));
}

}  // namespace topofront
