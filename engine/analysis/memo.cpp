// How an analysis keeps its results between runs.
#include <fmt/format.h>

#include "engine/analysis/analysis.hpp"
#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"

namespace topofront {

std::string Model::bill_key() const {
  std::string text =
      fmt::format("floor {} {} {} {} {} {} watts={}", floor.rack_endpoints, floor.rack_switches,
                  floor.rack_pitch, floor.row_pitch, floor.slack, floor.within_rack, catalogue->has_watts);
  for (const std::vector<Part>* parts : {&catalogue->switches, &catalogue->cables}) {
    text += " |";
    for (const Part& part : *parts)
      text += fmt::format(" {},{},{},{}", part.size, part.price, part.price_per_metre, part.watts);
  }
  return text;
}

const std::string& Analysis::key() {
  if (!key_.empty()) return key_;
  if (!takes_path(*shape_.family)) return key_ = shape_.name() + settings_.code_digest(*shape_.family);
  // Piece by piece, as the graph may be large; and as text, which is the same on every machine.
  std::string text = fmt::format("{} {}", topology_->hosts(), fmt::join(topology_->attached(), ","));
  std::vector<Link> links;
  for (Count node = 0; node < topology_->nodes(); ++node) {
    links.clear();
    topology_->neighbours(node, links);
    for (const Link& link : links) text.append(" ").append(fmt::format_int(link.to).c_str());
    text += ';';
    if (text.size() > 65536) text = digest(text);
  }
  return key_ = fmt::format("{}:{}{}", shape_.family->name(), digest(text),
                            settings_.code_digest(*shape_.family));
}

Analysis::Numbers Analysis::recall(const std::function<std::string()>& describe,
                                   const std::function<Numbers()>& compute) {
  if (!settings_.store || !settings_.use_structure) return compute();
  const std::string full_key = fmt::format("{} | families {} | {}", key(), kMethods.families, describe());
  Numbers numbers;
  if (const auto stored = settings_.store->get(full_key)) {
    for (const std::string_view word : split(*stored, " ")) numbers.push_back(Rational::from_fraction(word));
    return numbers;
  }
  numbers = compute();
  std::string text;
  for (const Rational& number : numbers) text.append(number.fraction()).append(" ");
  settings_.store->put(full_key, text);
  return numbers;
}

}  // namespace topofront
