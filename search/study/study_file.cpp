#include "search/study/study_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"
#include "engine/design/family_traits.hpp"
#include "search/study/stored_model.hpp"

namespace topofront {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kShardMark = "topofront shard ";
constexpr const char* kSenselessShard = "this shard makes no sense; run it again";

std::string compact(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json number_json(const std::optional<Rational>& number) { return number ? Json(number->fraction()) : Json(); }

std::optional<Rational> number_from(const Json& json) {
  if (json.is_null()) return {};
  return Rational::from_fraction(json.get<std::string>());
}

template <typename Items, typename Make>
Json array_of(const Items& items, Make make) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(make(item));
  return array;
}

/// A value is [number, estimated, shift], then its upper bound if it has one, and then true if it was cut
/// short. The lower bounds of a row follow in a list of their own, which is empty if there are none, and then
/// its planes and rails if it has several.
Json row_json(const Row& row) {
  const auto value_json = [](const std::optional<Value>& value) {
    if (!value) return Json();
    Json json = Json::array({number_json(value->number), value->estimated, value->shift});
    if (value->bounds().most || value->is_cut_short) json.push_back(number_json(value->bounds().most));
    if (value->is_cut_short) json.push_back(true);
    return json;
  };
  const auto least_of = [](const std::optional<Value>& value) {
    return number_json(value ? value->bounds().least : std::nullopt);
  };
  Json lower_bounds = array_of(row.values, least_of);
  if (std::all_of(lower_bounds.begin(), lower_bounds.end(),
                  [](const Json& bound) { return bound.is_null(); }))
    lower_bounds.clear();
  Json json = Json::array(
      {row.design.shape.family->name(),
       array_of(row.design.shape.arguments, [](const Argument& argument) { return argument.str(); }),
       row.design.p, row.design.default_p, row.nodes, row.on_front, array_of(row.values, value_json),
       lower_bounds});
  if (row.design.copies != Copies{}) json.push_back({row.design.copies.planes, row.design.copies.rails});
  return json;
}

Row row_from(const Json& json, const Registry& registry, size_t columns) {
  const Family& family = registry.at(json.at(0).get<std::string>());
  Arguments arguments;
  for (const Parameter& parameter : family.info().parameters) {
    const bool is_missing = arguments.size() >= std::max(json.at(1).size(), first_parameters(family));
    const auto text = is_missing ? "" : json.at(1).at(arguments.size()).get<std::string>();
    arguments.push_back(text.empty() ? Argument() : parse_argument(parameter, text));
  }
  Row row{.design = {make_shape(family, std::move(arguments)), json.at(2), json.at(3)},
          .nodes = json.at(4),
          .on_front = json.at(5)};
  for (size_t i = 0; json.size() > 8 && i < copy_parameters().size(); ++i) {
    const auto& [parameter, field] = copy_parameters()[i];
    row.design.copies.*field = parse_argument(parameter, json.at(8).at(i).dump()).integer();
  }
  for (size_t i = 0; i < columns; ++i) {
    const Json& stored = json.at(6).at(i);
    std::optional<Value>& value = row.values.emplace_back();
    if (stored.is_null()) continue;
    value = Value{number_from(stored.at(0)), stored.at(1).get<bool>(), stored.at(2).get<Count>()};
    value->is_cut_short = stored.size() > 4 && stored.at(4).get<bool>();
    const Bounds proved{i < json.at(7).size() ? number_from(json.at(7).at(i)) : std::nullopt,
                        stored.size() > 3 ? number_from(stored.at(3)) : std::nullopt};
    if (value->number && (proved.least || proved.most))
      value->proved = std::make_shared<const Bounds>(proved);
  }
  return row;
}

/// A doubt is [note, scores], and a score [number, shift].
Json doubt_json(const Doubt& doubt) {
  const auto score_json = [](const Score& score) {
    return Json::array({number_json(score.value().number), score.value().shift});
  };
  return Json::array({doubt.note, array_of(doubt.point, score_json)});
}

Doubt doubt_from(const Json& json, const std::vector<Objective>& objectives) {
  Doubt doubt{.note = json.at(0)};
  for (const Objective& objective : objectives) {
    const Json& score = json.at(1).at(doubt.point.size());
    doubt.point.emplace_back(Value{.number = number_from(score.at(0)), .shift = score.at(1)},
                             objective.maximize);
  }
  return doubt;
}

/// What the rule that designs be buildable removed comes first, if there is that rule.
Json result_json(const SearchResult& result) {
  const Statistics& statistics = result.statistics;
  std::vector<Removed> removed = statistics.removed_by;
  if (statistics.unbuildable) removed.insert(removed.begin(), *statistics.unbuildable);
  return {
      {"rows", array_of(result.rows, row_json)},
      {"tallies",
       array_of(
           statistics.families,
           [](const Tally& tally) {
             return Json::array({tally.rejected, tally.pruned, tally.feasible, tally.on_front, tally.ranges});
           })},
      {"removed_by", array_of(removed, [](const Removed& by) { return by.candidates; })},
      {"ranges_removed_by", array_of(removed, [](const Removed& by) { return by.ranges; })},
      {"deal", result.deal},
      {"incomplete", result.is_incomplete},
      {"met_empty", statistics.met_empty},
      {"doubts", array_of(result.doubts, doubt_json)},
      {"notes", result.notes}};
}

SearchResult result_from(const Json& json, const Registry& registry, size_t columns,
                         const std::vector<Objective>& objectives) {
  SearchResult result;
  for (const Json& row : json.at("rows")) result.rows.push_back(row_from(row, registry, columns));
  for (const Json& tally : json.at("tallies"))
    result.statistics.families.push_back({tally.at(0), tally.at(1), tally.at(2), tally.at(3),
                                          tally.size() > 4 ? tally.at(4).get<Count>() : 0});
  for (size_t i = 0; i < json.at("removed_by").size(); ++i) {
    result.statistics.removed_by.push_back(
        {json.at("removed_by").at(i),
         json.contains("ranges_removed_by") ? json.at("ranges_removed_by").at(i).get<Count>() : 0});
  }
  for (const Json& doubt : json.value("doubts", Json::array()))
    result.doubts.push_back(doubt_from(doubt, objectives));
  result.deal = json.value("deal", "");
  result.is_incomplete = json.value("incomplete", false);
  json.at("met_empty").get_to(result.statistics.met_empty);
  json.at("notes").get_to(result.notes);
  return result;
}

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

std::string encode_result(const SearchResult& result) { return compact(result_json(result)); }

SearchResult decode_result(const std::string& text, const Registry& registry, const Scenario& scenario) {
  SearchResult result =
      result_from(Json::parse(text), registry, scenario.columns().size(), scenario.objectives);
  std::vector<Removed>& removed = result.statistics.removed_by;
  if (scenario.must_be_buildable) {
    result.statistics.unbuildable = removed.at(0);
    removed.erase(removed.begin());
  }
  return result;
}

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
