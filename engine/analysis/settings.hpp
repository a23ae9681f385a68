// All that a run gives to its analyses.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "engine/analysis/model.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/store.hpp"
#include "engine/base/ticker.hpp"
#include "engine/hardware/bill_bounds.hpp"

namespace topofront {

struct Settings {
  bool use_structure = true;  ///< false ignores formulas and symmetry
  Count seed = 1;
  std::shared_ptr<MemoryBudget> memory = std::make_shared<MemoryBudget>(default_memory());
  Ticker tick = {};  ///< follows the long work on one design
  Model model = {};
  std::shared_ptr<const BillBounds> bill_bounds = {};  ///< those of the model, if they are ready
  Count exact_load_work = 100'000'000'000;  ///< past this many sources times arcs, link loads are sampled
  std::shared_ptr<Store> store = {};
  std::map<const Family*, std::string> plugin_digests = {};

  /// Of the plugin that the family came from; empty for a built-in one.
  [[nodiscard]] std::string code_digest(const Family& family) const {
    return plugin_digests.contains(&family) ? plugin_digests.at(&family) : "";
  }
};

}  // namespace topofront
