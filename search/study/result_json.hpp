// Results as JSON that keeps every value exact, for the cache and for shards.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include "search/search.hpp"

namespace topofront {

using Json = nlohmann::json;

std::string compact(const Json& json);

template <typename Items, typename Make>
Json array_of(const Items& items, Make make) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(make(item));
  return array;
}

Json number_json(const std::optional<Rational>& number);
std::optional<Rational> number_from(const Json& json);

Json row_json(const Row& row);
Row row_from(const Json& json, const Registry& registry, size_t columns);

Json result_json(const SearchResult& result);
SearchResult result_from(const Json& json, const Registry& registry, size_t columns,
                         const std::vector<Objective>& objectives);

std::string encode_result(const SearchResult& result);
/// Rows come back without their points.
SearchResult decode_result(const std::string& text, const Registry& registry, const Scenario& scenario);

}  // namespace topofront
