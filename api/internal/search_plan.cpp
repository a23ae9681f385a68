#include "api/internal/search_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "api/internal/states.hpp"
#include "engine/base/text.hpp"

namespace topofront::api::detail {
namespace {

/// A search that prunes nothing says so beforehand if it expects to take longer than this.
constexpr double kLongSeconds = 60;
/// The clock can still count that far.
constexpr std::chrono::milliseconds kLongestLimit = std::chrono::seconds(1'000'000'000);

void warn_if_long(Call& call, const SearchOptions& options, double designs, Work work) {
  const Count shards = options.shard.count;
  const double seconds =
      work / kSecondOfWork / static_cast<double>(shards * tbb::this_task_arena::max_concurrency());
  if (seconds < kLongSeconds) return;
  call.tell(
      {Note::Level::warning, Note::Topic::run,
       fmt::format("{0} prunes nothing, so about {1} designs must be evaluated, which may take up to {2}{3}. "
                   "The front alone is usually far quicker: leave out {0}, tighten the constraints, or set "
                   "--time-limit",
                   options.prune ? "--all" : "--no-prune", roughly(designs), duration_text(seconds),
                   shards > 1 ? " in each shard" : "")});
}

}  // namespace

std::vector<Scenario> scenarios_of(const Context& context, const std::vector<Query>& queries) {
  if (queries.empty()) throw InputError("there is no query to search; give at least one");
  std::vector<Scenario> scenarios;
  std::set<std::string> names;
  for (const Query& query : queries) {
    if (queries.size() > 1 && (query.name().empty() || !names.insert(query.name()).second))
      throw InputError("the report could not tell these queries apart; give each a name of its own");
    scenarios.push_back(scenario_in(context, query.state()));
  }
  return scenarios;
}

std::optional<Clock::time_point> deadline_of(const SearchOptions& options, Clock::time_point start) {
  if (!options.time_limit) return {};
  return start + std::clamp(*options.time_limit, {}, kLongestLimit);
}

topofront::SearchOptions search_options(Call& call, const SearchOptions& options, Clock::time_point start) {
  const auto [index, count] = options.shard;
  if (index < 0 || index >= count || count > kMaxShards)
    throw InputError(
        fmt::format("there is no shard {}/{}; give I of N, with I from 0 to N - 1 and N up to {}", index,
                    count, with_commas(kMaxShards)));
  topofront::SearchOptions own =
      call.watched({.prune = options.prune, .keep_all = options.keep_all, .shard = {index, count}});
  own.deadline = deadline_of(options, start);
  own.forecast = [&call, options](double designs, Work work) { warn_if_long(call, options, designs, work); };
  return own;
}

}  // namespace topofront::api::detail
