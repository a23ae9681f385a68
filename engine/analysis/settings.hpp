// All that a run gives to its analyses.
#pragma once

#include <fmt/format.h>

#include <map>
#include <memory>
#include <string>

#include "engine/analysis/model.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/store.hpp"
#include "engine/base/ticker.hpp"
#include "engine/design/family_traits.hpp"
#include "engine/hardware/bill_bounds.hpp"

namespace topofront {

struct Settings {
  bool use_structure = true;  ///< false ignores formulas and symmetry
  Count seed = 1;
  std::shared_ptr<MemoryBudget> memory = std::make_shared<MemoryBudget>(default_memory());
  Ticker tick = {};  ///< follows the long work on one design
  Model model = {};
  std::shared_ptr<const std::map<Copies, BillBounds>> bill_bounds =
      {};                                   ///< those of the model that are ready
  Count exact_load_work = 100'000'000'000;  ///< past this many sources times arcs, link loads are sampled
  std::shared_ptr<Store> store = {};
  std::map<const Family*, std::string> plugin_digests = {};

  /// Null unless they are ready.
  [[nodiscard]] const BillBounds* bill_bounds_for(const Copies& copies) const {
    if (!bill_bounds) return nullptr;
    const auto found = bill_bounds->find(copies);
    return found == bill_bounds->end() ? nullptr : &found->second;
  }

  /// Of the plugin that the family came from; for a built-in one, its results_version if it has one.
  [[nodiscard]] std::string code_digest(const Family& family) const {
    if (plugin_digests.contains(&family)) return plugin_digests.at(&family);
    const int version = traits_of(family).results_version;
    return version == 0 ? "" : fmt::format(" version {}", version);
  }
};

}  // namespace topofront
