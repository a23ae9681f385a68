// All that a plugin includes. It defines a Family, and ends with TOPOFRONT_PLUGIN(ThatFamily).
// It links against nothing: the program supplies the functions that these headers declare.
#pragma once

#include <memory>
#include <vector>

#include "family.hpp"
#include "lazy.hpp"
#include "ranges.hpp"

namespace topofront {

/// The classes in these headers keep their layout, so that compiled plugins keep loading. A new ability
/// is a new class, such as RangedFamily.
inline constexpr int kPluginVersion = 1;

using FamilyList = std::vector<std::shared_ptr<const Family>>;

template <typename... Families>
void add_families(FamilyList& list) {
  (list.push_back(std::make_shared<Families>()), ...);
}

}  // namespace topofront

/// Takes one family class or several, each with a default constructor.
#define TOPOFRONT_PLUGIN(...)                                                        \
  extern "C" __attribute__((visibility("default"))) int topofront_plugin_version() { \
    return topofront::kPluginVersion;                                                \
  }                                                                                  \
  extern "C" __attribute__((visibility("default"))) void topofront_plugin_families(  \
      topofront::FamilyList& list) {                                                 \
    topofront::add_families<__VA_ARGS__>(list);                                      \
  }
