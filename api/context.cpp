#include "api/context.hpp"

#include <fmt/format.h>
#include <tbb/info.h>

#include <algorithm>
#include <utility>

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

void allow_threads(detail::ContextState& state) {
  const Count cores = tbb::info::default_concurrency();
  const std::optional<Count>& wanted = state.options.threads;
  state.threads = static_cast<int>(wanted ? *wanted : std::min(cores, control_group_limits().processors));
  // oneTBB's limit is for the whole process, so it is only ever raised.
  if (state.threads > cores)
    state.more_threads =
        std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, state.threads);
}

void load_plugins(detail::ContextState& state) {
  for (const std::string& path : state.options.plugins) {
    const std::vector<std::shared_ptr<const Family>> known = state.registry.families();
    load_plugin(path, state.registry);
    for (const auto& family : state.registry.families()) {
      if (std::ranges::count(known, family) > 0) continue;
      state.settings.plugin_digests[family.get()] = file_digest(path);
      const bool replaces =
          std::ranges::any_of(known, [&](const auto& old) { return old->name() == family->name(); });
      if (!replaces || !state.options.on_note) continue;
      state.options.on_note(
          {Note::Level::note, Note::Topic::input,
           fmt::format("a plugin's family {} takes the place of the built-in one", family->name())});
    }
  }
}

}  // namespace

Context::Context(ContextOptions options) {
  check(options);
  const Count memory = options.memory ? *options.memory : default_memory();
  const Settings settings{.seed = options.seed, .memory = std::make_shared<MemoryBudget>(memory)};
  state_ = std::make_shared<detail::ContextState>(
      detail::ContextState{std::move(options), settings, builtin_families(memory)});
  load_plugins(*state_);
  allow_threads(*state_);
  state_->cache = std::make_shared<detail::CacheSlot>();
}

Context::Context(const Context& parent, ContextOptions options)
    : state_(std::make_shared<detail::ContextState>(*parent.state_)) {
  check(options);
  const ContextOptions inherited = std::exchange(state_->options, std::move(options));
  ContextOptions& own = state_->options;
  state_->settings.seed = own.seed;
  if (own.memory) state_->settings.memory = std::make_shared<MemoryBudget>(*own.memory);
  if (own.threads) allow_threads(*state_);
  if (own.cache) {
    state_->cache = std::make_shared<detail::CacheSlot>();
  } else {
    own.cache = inherited.cache;
  }
  forget_files(state_->registry, state_->settings.memory->total());
  load_plugins(*state_);
  own.plugins.insert(own.plugins.begin(), inherited.plugins.begin(), inherited.plugins.end());
}

std::vector<std::shared_ptr<const Family>> Context::families() const { return state_->registry.families(); }

const Family& Context::family(std::string_view name) const { return state_->registry.at(name); }

std::string_view version() { return program_version(); }

}  // namespace topofront::api
