// What lies behind a Context.
#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <memory>
#include <mutex>
#include <optional>

#include "api/context_options.hpp"
#include "engine/analysis/settings.hpp"
#include "search/study/cache.hpp"

namespace topofront::api::detail {

struct ContextState {
  ContextOptions options;
  Settings settings;  ///< with the default model, and without the cache
  Registry registry = {};
  std::optional<tbb::global_control> more_threads = {};
  tbb::task_arena arena = tbb::task_arena();
  std::mutex cache_mutex = {};
  std::shared_ptr<Cache> cache = {};
};

}  // namespace topofront::api::detail
