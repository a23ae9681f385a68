#include "api/context.hpp"

#include <fmt/format.h>
#include <tbb/info.h>

#include <algorithm>

#include "api/internal/context_state.hpp"
#include "api/plugins.hpp"
#include "api/registry.hpp"
#include "engine/base/control_group.hpp"
#include "engine/base/digest.hpp"
#include "reports/embedded.hpp"

namespace topofront::api {
namespace {

void check(const ContextOptions& options) {
  if (const Count threads = options.threads.value_or(1); threads < 1 || threads > kMaxThreads)
    throw InputError(fmt::format("threads is {}; give 1 to {}, or leave it unset", threads, kMaxThreads));
  if (options.memory.value_or(1) < 1)
    throw InputError(fmt::format("memory is {}; give a number of bytes, or leave it unset", *options.memory));
  if (options.cache && options.cache->empty())
    throw InputError("--cache needs a file of its own; give it another name");
}

}  // namespace

Context::Context(ContextOptions options) {
  check(options);
  const Count memory = options.memory ? *options.memory : default_memory();
  const Settings settings{.seed = options.seed, .memory = std::make_shared<MemoryBudget>(memory)};
  state_.reset(
      new detail::ContextState{std::move(options), settings,
                               builtin_families(memory)});  // NOLINT(modernize-make-shared): an aggregate
  Registry& registry = state_->registry;
  for (const std::string& path : state_->options.plugins) {
    const std::vector<std::shared_ptr<const Family>> known = registry.families();
    load_plugin(path, registry);
    for (const auto& family : registry.families()) {
      if (std::ranges::count(known, family) > 0) continue;
      state_->settings.plugin_digests[family.get()] = file_digest(path);
      const bool replaces =
          std::ranges::any_of(known, [&](const auto& old) { return old->name() == family->name(); });
      if (!replaces || !state_->options.on_note) continue;
      state_->options.on_note(
          {Note::Level::note, Note::Topic::input,
           fmt::format("a plugin's family {} takes the place of the built-in one", family->name())});
    }
  }
  const Count cores = tbb::info::default_concurrency();
  const Count threads =
      state_->options.threads ? *state_->options.threads : std::min(cores, control_group_limits().processors);
  // oneTBB's limit is for the whole process, so it is only ever raised.
  if (threads > cores) state_->more_threads.emplace(tbb::global_control::max_allowed_parallelism, threads);
  state_->arena.initialize(static_cast<int>(threads));
}

std::vector<std::shared_ptr<const Family>> Context::families() const { return state_->registry.families(); }

const Family& Context::family(std::string_view name) const { return state_->registry.at(name); }

std::string_view version() { return program_version(); }

}  // namespace topofront::api
