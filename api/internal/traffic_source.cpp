#include "api/internal/traffic_source.hpp"

#include <fmt/format.h>

#include "engine/flow/readers/traffic_file.hpp"

namespace topofront::api::detail {

Traffic read_traffic(Call& call, const std::string& source, bool ignores_weights,
                     std::optional<Count> default_ranks) {
  Traffic traffic = load_traffic(source, ignores_weights, call.memory(), default_ranks);
  for (const std::string& remark : traffic.notes)
    call.tell({Note::Level::note, Note::Topic::input, fmt::format("{}: {}", source, remark)});
  return traffic;
}

}  // namespace topofront::api::detail
