#include "search/study/answer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/digest.hpp"
#include "search/study/question_key.hpp"
#include "search/study/study_file.hpp"

namespace topofront {
namespace {

SearchResult search_or_recall(const Scenario& scenario, const Registry& registry, const Settings& settings,
                              const SearchOptions& options) {
  const std::vector<const Metric*> columns = scenario.columns();
  if (!settings.store) return search(scenario, columns, settings, options);
  const std::string key =
      fmt::format("search {}/{} prune={} {}", options.shard.index, options.shard.count, options.prune,
                  digest(question_key(scenario, settings, options.keep_all)));
  if (const auto stored = settings.store->get(key)) return decode_result(*stored, registry, scenario);
  SearchResult result = search(scenario, columns, settings, options);
  // Past this many rows, reading them back would save little beside the results kept one by one.
  if (!result.is_incomplete && result.rows.size() <= 200'000) settings.store->put(key, encode_result(result));
  return result;
}

/// The same entries under more columns.
void widen(std::vector<std::optional<Value>>& entries, const std::vector<const Metric*>& from,
           const std::vector<const Metric*>& to) {
  if (entries.empty() || from == to) return;
  std::vector<std::optional<Value>> wide(to.size());
  for (size_t i = 0; i < from.size(); ++i)
    wide[std::find(to.begin(), to.end(), from[i]) - to.begin()] = std::move(entries[i]);
  entries = std::move(wide);
}

}  // namespace

SearchResult answer(const Scenario& scenario, const Study& study, const Registry& registry,
                    const Settings& settings, const SearchOptions& options) {
  SearchResult result = search_or_recall(scenario, registry, settings, options);
  const std::vector<const Metric*> own = scenario.columns();
  for (Row& row : result.rows) widen(row.values, own, study.metrics);
  return result;
}

std::string recall_notes(const Scenario& scenario, const Settings& settings, const SearchOptions& options,
                         const std::function<std::string()>& write) {
  if (!settings.store) return write();
  const std::string key = fmt::format("notes memory={} {}", settings.memory->total(),
                                      digest(question_key(scenario, settings, false)));
  if (auto stored = settings.store->get(key)) return *std::move(stored);
  std::string notes = write();
  if (!options.must_stop()) settings.store->put(key, notes);
  return notes;
}

}  // namespace topofront
