#include "api/note.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"

namespace topofront::api {

std::string Note::str() const {
  return fmt::format("{}{}{}", scenario.empty() ? "" : fmt::format("scenario {}: ", quote(scenario)),
                     level == Level::note ? "note: " : (level == Level::warning ? "warning: " : ""), text);
}

}  // namespace topofront::api
