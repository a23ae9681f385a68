#include "search/study/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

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

/// A row that was on its shard's front loses what only front rows get.
void demote(Row& row, const Study::Part& part, const std::vector<const Metric*>& metrics) {
  for (size_t i = 0; i < metrics.size(); ++i) {
    if (std::optional<Value>& value = row.values[i]; metrics[i]->proof != nullptr && value && value->proved) {
      value->proved = std::make_shared<const Bounds>(Bounds{.most = value->proved->most});
      value->estimated = true;
    }
    if (!metrics[i]->always_reported &&
        std::find(part.tested.begin(), part.tested.end(), metrics[i]) == part.tested.end())
      row.values[i].reset();
  }
}

}  // namespace

Study merge_shards(std::vector<std::pair<std::string, Study>> shards) {
  check_shards(shards);
  Study whole = std::move(shards[0].second);
  whole.shard = {};
  for (size_t i = 0; i < whole.parts.size(); ++i) {
    Study::Part& part = whole.parts[i];
    std::vector<Row>& rows = part.result.rows;
    for (size_t shard = 1; shard < shards.size(); ++shard) {
      Study::Part& other = shards[shard].second.parts[i];
      // A time limit may have left a shard's baseline without some values.
      if (part.result.is_incomplete && !other.result.is_incomplete) part.baseline = other.baseline;
      part.result.take_in(std::move(other.result));
      std::ranges::move(other.by_family, std::back_inserter(part.by_family));
      auto& [misses, runner_up, ran_out_of_time] = part.brought;
      ran_out_of_time = ran_out_of_time || other.brought.ran_out_of_time;
      if (misses.empty()) misses = std::move(other.brought.misses);
      if (other.brought.runner_up && (!runner_up || other.brought.runner_up->above < runner_up->above))
        runner_up = std::move(other.brought.runner_up);
    }
    part.result.find_front(whole.metrics, part.objectives);
    if (!whole.has_all) std::erase_if(rows, [](const Row& row) { return !row.on_front; });
    for (Row& row : rows) {
      if (!row.on_front) demote(row, part, whole.metrics);
    }
  }
  return whole;
}

}  // namespace topofront
