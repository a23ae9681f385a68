// Hash tables for the readers. The standard ones miss the cache several times for each of a million entries.
#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <cstdint>
#include <string_view>

namespace topofront {

/// The names must outlive it.
template <typename Value>
using NameMap = tsl::robin_map<std::string_view, Value, std::hash<std::string_view>, std::equal_to<>,
                               std::allocator<std::pair<std::string_view, Value>>, /*StoreHash=*/true>;

/// The keys are two small numbers side by side, which would collide without mixing.
struct KeyHash {
  size_t operator()(std::uint64_t key) const {
    key = (key ^ key >> 32U) * 0x9E3779B97F4A7C15U + key;
    return (key ^ key >> 29U) * 0xBF58476D1CE4E5B9U >> 20U;
  }
};

template <typename Value>
using KeyMap = tsl::robin_map<std::uint64_t, Value, KeyHash>;
using KeySet = tsl::robin_set<std::uint64_t, KeyHash>;

}  // namespace topofront
