// What all the calls of a program share: the families, the machine, the cache, and its callbacks.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/context_options.hpp"
#include "engine/plugin/family.hpp"

namespace topofront::api {

namespace detail {
struct ContextState;
}  // namespace detail

/// Several threads may use one context at once. They then share its memory and cache.
/// It reads each graph file once, so a file that has changed needs a new context.
class Context {
 public:
  Context() : Context(ContextOptions{}) {}
  explicit Context(ContextOptions options);
  /// One for a job, which is cheap to make. It has the families of `parent`, and so takes its designs and
  /// those of its other children. It has the parent's threads, memory and cache, unless `options` names
  /// its own. The seed and the callbacks are its own, and it reads graph files anew.
  Context(const Context& parent, ContextOptions options);

  /// The built-in ones, and then those of the plugins.
  [[nodiscard]] std::vector<std::shared_ptr<const Family>> families() const;
  /// Throws InputError with the nearest name if there is none.
  [[nodiscard]] const Family& family(std::string_view name) const;

  [[nodiscard]] const std::shared_ptr<detail::ContextState>& state() const { return state_; }

 private:
  std::shared_ptr<detail::ContextState> state_;
};

/// As MAJOR.MINOR.PATCH.
std::string_view version();

}  // namespace topofront::api
