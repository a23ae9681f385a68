// What lies behind a Context.
#pragma once

#include <tbb/global_control.h>

#include <memory>
#include <mutex>

#include "api/context_options.hpp"
#include "engine/analysis/settings.hpp"
#include "search/study/cache.hpp"

namespace topofront::api::detail {

struct CacheSlot {
  std::mutex mutex;
  std::shared_ptr<Cache> opened;
};

struct ContextState {
  ContextOptions options;  ///< with the plugins and the cache that it has from a parent
  Settings settings;       ///< with the default model, and without the cache
  Registry registry = {};
  int threads = 1;  ///< of each call
  std::shared_ptr<tbb::global_control> more_threads = {};
  std::shared_ptr<CacheSlot> cache = {};
};

}  // namespace topofront::api::detail
