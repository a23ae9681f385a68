#include "search/study/answer.hpp"

#include <fmt/format.h>

#include "engine/base/digest.hpp"
#include "search/study/question_key.hpp"
#include "search/study/result_json.hpp"

namespace topofront {
namespace {

SearchResult search_or_recall(const Scenario& scenario, const Registry& registry, const Settings& settings,
                              const SearchOptions& options) {
  const std::vector<const Metric*> columns = scenario.columns();
  if (!settings.store) return search(scenario, columns, settings, options);
  const std::string key =
      fmt::format("search {}/{} prune={}{} {}", options.shard.index, options.shard.count, options.prune,
                  options.max_work == kEndlessWork ? "" : fmt::format(" work={}", options.max_work),
                  digest(question_key(scenario, settings, options.keep_all)));
  if (const auto stored = settings.store->get(key)) return decode_result(*stored, registry, scenario);
  SearchResult result = search(scenario, columns, settings, options);
  // Past this many rows, reading them back would save little beside the results kept one by one.
  if (!result.is_incomplete && result.rows.size() <= 200'000) settings.store->put(key, encode_result(result));
  return result;
}

}  // namespace

SearchResult answer(const Scenario& scenario, const Study& study, const Registry& registry,
                    const Settings& settings, const SearchOptions& options) {
  SearchResult result = search_or_recall(scenario, registry, settings, options);
  const std::vector<const Metric*> own = scenario.columns();
  for (Row& row : result.rows) widen(row, own, study.metrics);
  return result;
}

std::string recall_notes(const Scenario& scenario, const Settings& settings, const SearchOptions& options,
                         const std::function<std::string()>& write) {
  if (!settings.store) return write();
  const std::string key = fmt::format("notes 2 memory={} {}", settings.memory->total(),
                                      digest(question_key(scenario, settings, false)));
  if (auto stored = settings.store->get(key)) return *std::move(stored);
  std::string notes = write();
  if (!options.must_stop()) settings.store->put(key, notes);
  return notes;
}

}  // namespace topofront
