#include "engine/analysis/memo.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/digest.hpp"
#include "engine/design/stored_shape.hpp"

namespace topofront {

std::string wiring_key(const Shape& shape, const Settings& settings) {
  const std::string code = settings.code_digest(*shape.family);
  if (!takes_path(*shape.family)) return shape.name() + code;
  // Piece by piece, as the graph may be large; and as text, which is the same on every machine.
  const auto topology = shape.build();
  std::string text = fmt::format("{} {}", topology->hosts(), fmt::join(topology->attached(), ","));
  const std::vector<LinkSpeed>& speeds = stored_graph_of(*topology).speeds;
  for (const LinkSpeed& speed : speeds)
    text += speed.capacity == 1 && speeds.size() == 1 ? "" : " x" + speed.capacity.fraction();
  std::vector<Link> links;
  for (Count node = 0; node < topology->nodes(); ++node) {
    links.clear();
    topology->neighbours(node, links);
    for (const Link& link : links) {
      text.append(" ").append(fmt::format_int(link.to).c_str());
      if (speeds.size() > 1) text.append("/").append(fmt::format_int(link.link_class).c_str());
    }
    text += ';';
    if (text.size() > 65536) text = digest(text);
  }
  return fmt::format("{}:{}{}", shape.family->name(), digest(text), code);
}

Fields Memo::recall(const Method& method, const std::function<std::string()>& inputs,
                    const std::function<Fields()>& compute) {
  if (!settings_.store || !settings_.use_structure) return compute();
  if (wiring_key_.empty()) wiring_key_ = wiring_key(shape_, settings_) + part_;
  const std::string rest = inputs();
  const std::string key = fmt::format("{} | families {} | {} {}{}{}", wiring_key_, kWiringVersion,
                                      method.name, method.version, rest.empty() ? "" : " ", rest);
  if (const auto stored = settings_.store->get(key)) return Fields::parse(*stored, method.name);
  Fields fields = compute();
  settings_.store->put(key, fields.str());
  return fields;
}

}  // namespace topofront
