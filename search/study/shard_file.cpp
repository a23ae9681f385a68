#include "search/study/shard_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"
#include "engine/design/family_traits.hpp"
#include "search/study/result_json.hpp"
#include "search/study/stored_model.hpp"

namespace topofront {
namespace {

constexpr std::string_view kShardMark = "topofront shard ";
constexpr const char* kSenselessShard = "this shard makes no sense; run it again";

Json metric_names(const std::vector<const Metric*>& metrics) {
  return array_of(metrics, [](const Metric* metric) { return std::string(metric->name); });
}

std::vector<const Metric*> metrics_from(const Json& names) {
  std::vector<const Metric*> metrics;
  for (const Json& name : names) metrics.push_back(&metric_named(name.get<std::string>()));
  return metrics;
}

/// Every number that is stored is a whole one. To convert any other would be undefined, or would round it.
Json parse_stored(std::string_view text) {
  Json json = Json::parse(text);
  for (std::vector<const Json*> pending = {&json}; !pending.empty();) {
    const Json& value = *pending.back();
    pending.pop_back();
    if (value.is_number_float())
      throw InputError("this shard is damaged, as a count in it is not whole; run it again");
    if (!value.is_structured()) continue;
    for (const Json& item : value) pending.push_back(&item);
  }
  return json;
}

Json constraint_json(const Constraint& constraint) {
  return Json::array(
      {std::string(constraint.metric->name), number_json(constraint.min), number_json(constraint.max)});
}

Constraint constraint_from(const Json& json) {
  Constraint constraint{&metric_named(json.at(0).get<std::string>()), number_from(json.at(1)),
                        number_from(json.at(2))};
  if (!constraint.min && !constraint.max) throw InputError(kSenselessShard);
  return constraint;
}

/// [row, breaches]. A breach is [constraint, number, size, estimated, shift], or the obstacle to building the
/// design.
Json judged_json(const JudgedRow& judged) {
  const auto breach_json = [](const Breach& breach) {
    if (!breach.constraint) return Json(breach.obstacle);
    return Json::array({constraint_json(*breach.constraint), number_json(breach.value.number), breach.size,
                        breach.value.estimated, breach.value.shift});
  };
  return Json::array({row_json(judged.row), array_of(judged.broken, breach_json)});
}

JudgedRow judged_from(const Json& json, const Registry& registry, size_t columns) {
  JudgedRow judged{row_from(json.at(0), registry, columns)};
  for (const Json& breach : json.at(1)) {
    if (breach.is_string()) {
      judged.broken.push_back({&buildable_test(), {}, breach});
      continue;
    }
    const Constraint constraint = constraint_from(breach.at(0));
    judged.broken.push_back({constraint.metric,
                             constraint,
                             "",
                             {number_from(breach.at(1)), breach.at(3).get<bool>(), breach.at(4).get<Count>()},
                             breach.at(2)});
  }
  return judged;
}

/// What a part has beside its front. The runner-up is [price, row], as far as those are known.
Json decision_json(const Study::Part& part, const Brought& brought) {
  Json runner_up = Json::array();
  if (brought.runner_up) runner_up.push_back(brought.runner_up->above.fraction());
  if (brought.runner_up && brought.runner_up->row) runner_up.push_back(row_json(*brought.runner_up->row));
  return {{"constraints", array_of(part.constraints, constraint_json)},
          {"model", part.model ? model_json(*part.model) : Json()},
          {"tolerance", part.tolerance.fraction()},
          {"baseline_family", part.baseline_family},
          {"baseline", part.baseline ? judged_json(*part.baseline) : Json()},
          {"by_family", array_of(part.by_family, judged_json)},
          {"misses", array_of(brought.misses, judged_json)},
          {"runner_up", runner_up},
          {"ran_out_of_time", brought.ran_out_of_time}};
}

void read_decision(const Json& json, const Registry& registry, size_t columns, Study::Part& part) {
  for (const Json& constraint : json.at("constraints"))
    part.constraints.push_back(constraint_from(constraint));
  if (!json.at("model").is_null()) part.model = model_from(json.at("model"), registry);
  part.tolerance = number_from(json.at("tolerance")).value_or(0);
  if (part.tolerance < 0 || part.tolerance >= 1) throw InputError(kSenselessShard);
  part.baseline_family = json.at("baseline_family");
  if (!json.at("baseline").is_null()) part.baseline = judged_from(json.at("baseline"), registry, columns);
  for (const Json& row : json.at("by_family")) part.by_family.push_back(judged_from(row, registry, columns));
  for (const Json& row : json.at("misses"))
    part.brought.misses.push_back(judged_from(row, registry, columns));
  part.brought.ran_out_of_time = json.at("ran_out_of_time");
  if (const Json& runner_up = json.at("runner_up"); !runner_up.empty()) {
    part.brought.runner_up = {Rational::from_fraction(runner_up.at(0).get<std::string>()), std::nullopt};
    if (runner_up.size() > 1) part.brought.runner_up->row = row_from(runner_up.at(1), registry, columns);
  }
}

Count shard_version(const Study& study) {
  const auto is_thinned = [](const Study::Part& part) { return part.tolerance != 0; };
  if (study.has_by_family || study.has_baseline() || std::ranges::any_of(study.parts, is_thinned)) return 4;
  if (!study.extra_parameters.empty()) return 3;
  return study.is_incomplete() ? 2 : 1;
}

Study study_from(const Json& json, const Registry& registry) {
  Study study{json.at("title"),
              json.at("fingerprint"),
              {json.at("index"), json.at("count")},
              json.at("has_all"),
              metrics_from(json.at("metrics"))};
  for (const Json& name : json.at("families"))
    study.families.push_back(&registry.at(name.get<std::string>()));
  study.extra_parameters = json.value("extra_parameters", std::set<std::string>());
  study.has_by_family = json.value("has_by_family", false);
  for (const Json& entry : json.at("about")) study.about.emplace_back(entry.at(0), entry.at(1));
  for (const Json& part : json.at("scenarios")) {
    std::vector<Objective> objectives;
    for (const Json& objective : part.at("objectives"))
      objectives.push_back({&metric_named(objective.at(0).get<std::string>()), objective.at(1)});
    study.parts.push_back({part.at("name"), objectives, metrics_from(part.at("tested")),
                           result_from(part.at("result"), registry, study.metrics.size(), objectives)});
    const auto is_column = [&](const Objective& one) {
      return std::ranges::count(study.metrics, one.metric) > 0;
    };
    if (objectives.empty() || !std::ranges::all_of(objectives, is_column)) throw InputError(kSenselessShard);
    if (part.contains("decision"))
      read_decision(part.at("decision"), registry, study.metrics.size(), study.parts.back());
    for (const Json& floor : part.value("floors", Json::array())) {
      const Metric* metric = &metric_named(floor.at(0).get<std::string>());
      if (std::ranges::count(study.metrics, metric) == 0) throw InputError(kSenselessShard);
      study.parts.back().heuristic_floors.push_back(
          {metric, Rational::from_fraction(floor.at(1).get<std::string>())});
    }
  }
  if (study.parts.empty() || study.shard.index < 0 || study.shard.index >= study.shard.count)
    throw InputError(kSenselessShard);
  return study;
}

}  // namespace

void write_shard(const Study& study, std::span<const Brought> brought, std::ostream& out) {
  const auto part_json = [&](const Study::Part& part) {
    return Json{
        {"name", part.name},
        {"objectives", array_of(part.objectives,
                                [](const Objective& o) {
                                  return Json::array({std::string(o.metric->name), o.maximize});
                                })},
        {"floors", array_of(part.heuristic_floors,
                            [](const Constraint& floor) {
                              return Json::array({std::string(floor.metric->name), floor.min->fraction()});
                            })},
        {"decision", decision_json(part, brought[&part - study.parts.data()])},
        {"tested", metric_names(part.tested)},
        {"result", result_json(part.result)}};
  };
  const std::string body =
      compact({{"title", study.title},
               {"fingerprint", study.fingerprint},
               {"index", study.shard.index},
               {"count", study.shard.count},
               {"has_all", study.has_all},
               {"has_by_family", study.has_by_family},
               {"metrics", metric_names(study.metrics)},
               {"extra_parameters", study.extra_parameters},
               {"families", array_of(study.families, [](const Family* family) { return family->name(); })},
               {"about", array_of(study.about,
                                  [](const auto& entry) {
                                    return Json::array({entry.first, entry.second});
                                  })},
               {"scenarios", array_of(study.parts, part_json)}});
  out << kShardMark << shard_version(study) << '\n' << body << '\n' << digest(body) << '\n';
}

Study parse_shard(const TextFile& file, const Registry& registry) {
  const std::vector<std::string_view> lines = split(file.text, "\n");
  const auto version = !lines.empty() && lines[0].starts_with(kShardMark)
                           ? parse_integer(lines[0].substr(kShardMark.size()))
                           : std::nullopt;
  if (!version)
    throw InputError({file.name, 1},
                     "this is not a shard, or it is cut short; give the files that search --shard wrote");
  if (*version > kShardFormat)
    throw InputError(
        {file.name, 1},
        fmt::format("this shard has format version {}, from a newer topofront; upgrade to merge it",
                    *version));
  if (lines.size() != 3 || lines[2] != digest(lines[1]))
    throw InputError({file.name, std::ssize(lines)}, "this shard is truncated or damaged; run it again");
  try {
    return located({file.name, 2}, [&] { return study_from(parse_stored(lines[1]), registry); });
  } catch (const Json::exception& error) {
    throw InputError({file.name, 2}, fmt::format("this shard is damaged ({}); run it again", error.what()));
  }
}

std::optional<Shard> stored_shard(const std::string& path) {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return {};
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line) || !line.starts_with(kShardMark) || !std::getline(file, line)) return {};
  const Json json = Json::parse(line, nullptr, false);
  if (!json.is_object() || !json.value("index", Json()).is_number_integer() ||
      !json.value("count", Json()).is_number_integer())
    return {};
  return Shard{json.at("index"), json.at("count")};
}

}  // namespace topofront
