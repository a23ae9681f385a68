// What a program tells the library about its machine, and how it hears back.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/note.hpp"
#include "engine/plugin/error.hpp"
#include "engine/plugin/integer.hpp"

namespace topofront::api {

struct ContextOptions {
  std::vector<std::string> plugins = {};  ///< shared libraries with more families
  std::optional<Count> threads = {};      ///< of each call; by default all cores, within any CPU quota
  std::optional<Count> memory = {};  ///< bytes for graphs and their searches; by default 3/4 of what there is
  Count seed = 1;                    ///< of sampled and heuristic metrics
  /// An SQLite file for costly results. It is opened, or made, by the first call that can use it.
  std::optional<std::string> cache = {};

  // These three are called from any thread, also at the same time, and must not throw or call the library.

  /// With what is being done, the stage that it is at if it has stages, and the share of that task that
  /// seems to be done. It is a guess, which can fall, and need not end at 1.
  std::function<void(std::string_view task, std::string_view stage, double share)> on_progress = {};
  /// With each note, once, as it arises. Results carry their notes too.
  std::function<void(const Note&)> on_note = {};
  /// Polled during long work. Once it returns true, the call in hand throws Cancelled. docs/library.md lists
  /// the steps that are not interrupted.
  std::function<bool()> is_cancelled = {};
};

class Cancelled : public RunError {
 public:
  Cancelled() : RunError("the call was cancelled") {}
};

inline constexpr Count kMaxThreads = 1024;

}  // namespace topofront::api
