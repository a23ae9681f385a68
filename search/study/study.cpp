#include "search/study/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "engine/base/digest.hpp"
#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"
#include "search/study/question_key.hpp"
#include "search/study/study_file.hpp"

namespace topofront {
namespace {

void describe_question(Study& study, const Scenario& scenario) {
  if (!scenario.name.empty()) study.about.emplace_back("scenario", scenario.name);
  if (scenario.must_be_buildable) study.about.emplace_back("constraint", kBuildableText);
  for (const Constraint& constraint : scenario.constraints)
    study.about.emplace_back("constraint", constraint.str());
  study.about.emplace_back("objectives", describe(scenario.objectives));
  std::vector<std::string> families;
  for (const Selection& selection : scenario.selections) families.push_back(selection.family->name());
  study.about.emplace_back("families", join(families, ", "));
  for (const auto& [name, capacity] : scenario.model.capacities)
    study.about.emplace_back("capacity", fmt::format("{} = {}", name, capacity.str()));
  if (any_is_priced(scenario.columns()) && scenario.model.catalogue->is_built_in)
    study.about.emplace_back("prices", "built in: 2014 dollars, fit for ranking only");
}

void check_shards(const std::vector<std::pair<std::string, Study>>& shards) {
  const auto& [first_file, first] = shards[0];
  std::map<Count, std::string> files;
  std::map<size_t, std::pair<std::string, std::string>> deals;  // of each scenario, and where it was seen
  for (const auto& [file, study] : shards) {
    if (study.fingerprint != first.fingerprint || study.shard.count != first.shard.count ||
        study.parts.size() != first.parts.size() || study.metrics != first.metrics) {
      throw InputError({file}, fmt::format("this shard is from another search than {}; run all shards with "
                                           "the same file, inputs, options and version",
                                           first_file));
    }
    for (size_t i = 0; i < study.parts.size(); ++i) {
      const std::string& own = study.parts[i].result.deal;
      if (own.empty()) continue;
      if (const auto& [deal, dealt_in] = deals.try_emplace(i, own, file).first->second; deal != own) {
        throw InputError(
            {file},
            fmt::format(
                "this shard shared the work out differently from {}, so designs would be lost; run all "
                "shards with the same options, such as --no-prune, and the same build",
                dealt_in));
      }
    }
    if (const auto [known, is_new] = files.emplace(study.shard.index, file); !is_new) {
      throw InputError({file}, fmt::format("shard {}/{} is repeated, as {} is that too; give it once",
                                           study.shard.index, study.shard.count, known->second));
    }
  }
  std::vector<std::string> missing;
  for (Count i = 0; i < first.shard.count && missing.size() < 20; ++i) {
    if (!files.contains(i)) missing.push_back(fmt::format("{}/{}", i, first.shard.count));
  }
  if (!missing.empty())
    throw InputError(fmt::format("missing shard {}; run search --shard for each, and merge them all",
                                 join(missing, ", ")));
}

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

/// A row that was on its shard's front loses what only front rows get.
void demote(Row& row, const Study::Part& part, const std::vector<const Metric*>& metrics) {
  for (size_t i = 0; i < metrics.size(); ++i) {
    if (std::optional<Value>& value = row.values[i]; metrics[i]->proof != nullptr && value && value->proved)
      value = Value::estimate(*value->number, {.most = value->proved->most});
    if (!metrics[i]->always_reported &&
        std::find(part.tested.begin(), part.tested.end(), metrics[i]) == part.tested.end())
      row.values[i].reset();
  }
}

}  // namespace

Study plan_study(const std::string& path, const std::vector<Scenario>& scenarios, const Registry& registry,
                 const Settings& settings, const SearchOptions& options) {
  const std::string file = to_utf8(std::filesystem::path(path).filename());
  Study study{file.empty() ? "Pareto front" : "Pareto front of " + file, "", options.shard, options.keep_all};
  std::vector<const Metric*> named;
  for (const Scenario& scenario : scenarios) {
    for (const Metric* metric : scenario.named_metrics()) named.push_back(metric);
  }
  study.metrics = metric_columns(named);
  for (const auto& family : registry.families()) {
    const auto searches_it = [&](const Scenario& scenario) {
      return std::any_of(scenario.selections.begin(), scenario.selections.end(),
                         [&](const Selection& s) { return s.family == family.get(); });
    };
    if (std::any_of(scenarios.begin(), scenarios.end(), searches_it)) study.families.push_back(family.get());
  }
  for (const Scenario& scenario : scenarios) {
    study.parts.push_back({scenario.name, scenario.objectives, scenario.tested_metrics()});
    describe_question(study, scenario);
    study.fingerprint = digest(fmt::format("{}\n{}\n{}", study.fingerprint, scenario.name,
                                           question_key(scenario, settings, options.keep_all)));
  }
  return study;
}

SearchResult answer(const Scenario& scenario, const Study& study, const Registry& registry,
                    const Settings& settings, const SearchOptions& options) {
  SearchResult result = search_or_recall(scenario, registry, settings, options);
  const std::vector<const Metric*> own = scenario.columns();
  for (Row& row : result.rows) widen(row.values, own, study.metrics);
  return result;
}

bool Study::is_incomplete() const {
  return std::any_of(parts.begin(), parts.end(), [](const Part& part) { return part.result.is_incomplete; });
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

Study merge_shards(std::vector<std::pair<std::string, Study>> shards) {
  check_shards(shards);
  Study whole = std::move(shards[0].second);
  whole.shard = {};
  for (size_t i = 0; i < whole.parts.size(); ++i) {
    Study::Part& part = whole.parts[i];
    std::vector<Row>& rows = part.result.rows;
    for (size_t shard = 1; shard < shards.size(); ++shard) {
      SearchResult& other = shards[shard].second.parts[i].result;
      std::vector<Row>& more = other.rows;
      part.result.is_incomplete = part.result.is_incomplete || other.is_incomplete;
      rows.insert(rows.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
    }
    std::sort(rows.begin(), rows.end(), report_order);
    for (Row& row : rows) row.point = scores(row, whole.metrics, part.objectives);
    mark_front(rows);
    if (!whole.has_all) std::erase_if(rows, [](const Row& row) { return !row.on_front; });
    for (Row& row : rows) {
      if (!row.on_front) demote(row, part, whole.metrics);
    }
  }
  return whole;
}

}  // namespace topofront
