// What all the calls of a program share: the families, the machine, the cache, and its callbacks.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/note.hpp"
#include "engine/plugin/family.hpp"

namespace topofront::api {

namespace detail {
struct ContextState;
}  // namespace detail

struct ContextOptions {
  std::vector<std::string> plugins = {};  ///< shared libraries with more families
  std::optional<Count> threads = {};      ///< by default all cores, within any CPU quota
  std::optional<Count> memory = {};  ///< bytes for graphs and their searches; by default 3/4 of what there is
  Count seed = 1;                    ///< of sampled and heuristic metrics
  /// An SQLite file for costly results. It is opened, or made, by the first call that can use it.
  std::optional<std::string> cache = {};

  // These three are called from any thread, also at the same time, and must not throw or call the library.

  /// With what is being done, the stage that it is at if it has stages, and the share that seems to be done.
  std::function<void(std::string_view task, std::string_view stage, double share)> on_progress = {};
  /// With each note, once, as it arises. Results carry their notes too.
  std::function<void(const Note&)> on_note = {};
  /// Polled during long work. Once it returns true, the call in hand throws Cancelled.
  std::function<bool()> is_cancelled = {};
};

class Cancelled : public RunError {
 public:
  Cancelled() : RunError("the call was cancelled") {}
};

inline constexpr Count kMaxThreads = 1024;

/// Several threads may use one context at once. They then share its threads, memory and cache.
/// It reads each graph file once, so a file that has changed needs a new context.
class Context {
 public:
  Context() : Context(ContextOptions{}) {}
  explicit Context(ContextOptions options);

  /// The built-in ones, and then those of the plugins.
  [[nodiscard]] std::vector<std::shared_ptr<const Family>> families() const;
  /// Throws InputError with the nearest name if there is none.
  [[nodiscard]] const Family& family(std::string_view name) const;

  [[nodiscard]] const std::shared_ptr<detail::ContextState>& state() const { return state_; }

 private:
  std::shared_ptr<detail::ContextState> state_;
};

/// Such as "0.1.0".
std::string_view version();

}  // namespace topofront::api
