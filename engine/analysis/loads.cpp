#include "engine/analysis/loads.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace topofront {
namespace {

/// Hosts times links. Smaller graphs are quick anyway, so they take the general method whatever their
/// diameter.
constexpr Count kLeastShortWork = 50'000'000;

std::string class_field(size_t link_class) { return fmt::format("class{}", link_class); }

}  // namespace

bool Loads::is_short() {
  return analysis_.degrees().links * analysis_.topology().hosts() >= kLeastShortWork && analysis_.paths() &&
         analysis_.paths()->diameter <= 3;
}

LoadRequest Loads::request(bool by_endpoints, std::vector<Symmetry>& symmetries) {
  const Settings& settings = analysis_.settings();
  const bool takes_short_method = is_short();
  const Count memory = analysis_.spare_memory();
  const Topology& topology = analysis_.topology();
  if (settings.use_structure) symmetries = topology.symmetries();
  return {symmetries,
          by_endpoints ? topology.attached() : std::span<const Count>(),
          settings.exact_load_work,
          settings.seed,
          memory,
          settings.tick,
          takes_short_method};
}

const LinkLoads& Loads::find_loads(bool by_endpoints) {
  if (last_ && last_->first == by_endpoints) return last_->second;
  std::vector<Symmetry> symmetries;
  const LoadRequest asked = request(by_endpoints, symmetries);
  return last_.emplace(by_endpoints, link_loads(analysis_.graph(), asked)).second;
}

/// The largest load in each class, which does not depend on the capacities.
Fields Loads::busiest_by_class(bool by_endpoints) {
  const LinkLoads& loads = find_loads(by_endpoints);
  Fields fields{{"sampled", loads.sampled ? 1 : 0}};
  const std::vector<Rational> most =
      busiest_of_each_class(analysis_.graph(), loads.of_arc, analysis_.capacities().of_class.size());
  for (size_t i = 0; i < most.size(); ++i) fields.set(class_field(i), most[i]);
  return fields;
}

const Loads::Busiest& Loads::busiest(bool by_endpoints) {
  std::optional<Busiest>& known = busiest_[by_endpoints ? 1 : 0];
  if (known) return *known;
  const Settings& settings = analysis_.settings();
  const auto inputs = [&] {
    return fmt::format("{} {} seed={}{}", by_endpoints, settings.exact_load_work, settings.seed,
                       is_short() ? " short" : "");
  };
  const Fields found =
      analysis_.memo().recall(kMethod, inputs, [&] { return busiest_by_class(by_endpoints); });
  const std::vector<Rational>& capacities = analysis_.capacities().of_class;
  Rational load = 0;
  for (size_t i = 0; i < capacities.size(); ++i)
    load = std::max(load, found.at(class_field(i)) / capacities[i]);
  return known.emplace(Busiest{load, found.at("sampled") == 1});
}

}  // namespace topofront
