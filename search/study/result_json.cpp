#include "search/study/result_json.hpp"

#include "engine/base/text.hpp"

namespace topofront {

std::string compact(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json number_json(const std::optional<Rational>& number) { return number ? Json(number->fraction()) : Json(); }

std::optional<Rational> number_from(const Json& json) {
  if (json.is_null()) return {};
  return Rational::from_fraction(json.get<std::string>());
}

namespace {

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

}  // namespace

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

}  // namespace topofront
