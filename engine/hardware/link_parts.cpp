#include "engine/hardware/link_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

std::vector<LinkParts::Option> options_among(const std::vector<Part>& parts, const LinkRate& rate,
                                             Count length) {
  std::vector<LinkParts::Option> options;
  for (const Part& part : parts) {
    const Count lanes = part.size < length ? 0 : rate.lanes(part);
    if (lanes == 0) continue;
    const auto rival = std::ranges::find(options, lanes, &LinkParts::Option::lanes);
    if (rival != options.end() && rival->part->price_at(length) <= part.price_at(length)) continue;
    if (rival != options.end()) options.erase(rival);
    options.push_back({&part, lanes, static_cast<double>(part.price_at(length))});
  }
  return options;
}

}  // namespace

LinkRate::LinkRate(const Hardware& hardware, Count planes, const Rational& capacity)
    : endpoint_gbps_(hardware.endpoint_gbps.value_or(0)) {
  if (hardware.endpoint_gbps) gbps_ = endpoint_gbps_ * capacity / planes;
}

Count LinkRate::lanes(const Part& part) const {
  if (!gbps_ || part.kind == Part::Kind::fibre) return 1;
  const Rational lanes = (part.mbps == 0 ? endpoint_gbps_ : Rational(part.mbps, kMegabits)) / *gbps_;
  return lanes.is_integer() && part.split % lanes.floor() == 0 ? lanes.floor() : 0;
}

std::string LinkRate::objection(const Catalogue& catalogue) const {
  const auto offer = [&](const std::vector<Part>& parts) {
    return std::ranges::any_of(parts, [&](const Part& part) { return lanes(part) > 0; });
  };
  const bool has_switch = offer(catalogue.switches);
  if (has_switch && (offer(catalogue.cables) || offer(catalogue.modules))) return "";
  if (catalogue.is_built_in)
    return fmt::format(
        "links run at {} Gb/s, and the built-in catalogue has only parts for 40; give your own with "
        "--catalogue, or try --catalogue builtin:ai",
        gbps_->str(6));
  std::set<Rational> offered;
  for (const Part* part : catalogue.parts()) {
    if (part->kind == Part::Kind::fibre || (part->kind == Part::Kind::box) == has_switch) continue;
    for (Count ways = 1; ways <= part->split; ++ways) {
      if (part->split % ways == 0)
        offered.insert((part->mbps == 0 ? endpoint_gbps_ : Rational(part->mbps, kMegabits)) / ways);
    }
  }
  std::vector<std::string> rates;
  rates.reserve(offered.size());
  for (const Rational& rate : offered) rates.push_back(rate.str(6));
  return fmt::format(
      "links run at {} Gb/s, but no {} in the catalogue offers that rate, only {}; change endpoint_gbps, "
      "planes or "
      "the capacity, or add a part whose gbps and split divide into it",
      gbps_->str(6), has_switch ? "cable or module" : "switch", join(rates, ", "));
}

Count most_links_at(const Part& part, std::span<const LinkRate> rates, Count spare_ports) {
  Count lanes = 0;
  for (const LinkRate& rate : rates) lanes = std::max(lanes, rate.lanes(part));
  return std::max<Count>(0, part.size - spare_ports) * lanes;
}

LinkParts::LinkParts(const Catalogue& catalogue, const LinkRate& rate, Count length)
    : cables_(options_among(catalogue.cables, rate, length)),
      modules_(options_among(catalogue.modules, rate, length)),
      length_(length),
      outreached_(
          std::ranges::count_if(catalogue.modules, [&](const Part& part) { return part.size < length; })) {
  const std::vector<Option> fibres = options_among(catalogue.fibres, rate, length);
  if (!modules_.empty() && !fibres.empty()) fibre_ = fibres[0];
}

LinkParts::Pick LinkParts::cheapest(const std::vector<Option>& options, Count links, Count port_lanes,
                                    Count most_idle) {
  Pick best;
  for (const Option& option : options) {
    const Count width = std::min(option.lanes, port_lanes);
    const Count taken = std::min(width, links);
    const double each = option.price / static_cast<double>(taken);
    if (width - taken <= most_idle && (best.part == nullptr || each < best.price_each))
      best = {option.part, width, taken, each};
  }
  return best;
}

}  // namespace topofront
