#include "api/internal/setting_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace topofront::api::detail {
namespace {

GivenSetting parse_assignment(const SettingGroup& group, std::string_view item) {
  const size_t equals = item.find('=');
  const std::string key(trim(item.substr(0, equals)));
  const std::string text(equals == std::string_view::npos ? "" : trim(item.substr(equals + 1)));
  if (&group == &kHardwareGroup && flagged_setting_in(group, key).kind == ModelSetting::Kind::truth)
    return {&flagged_setting_in(group, key), {key, equals == std::string_view::npos ? "true" : text}};
  const auto number = Rational::parse(text);
  if (!number)
    throw InputError(fmt::format("{} takes a name and a number, such as {}, not {}", group.flag,
                                 group.example, quote(item)));
  return {&flagged_setting_in(group, key), {.name = key, .number = *number}};
}

GivenSetting parse_column(const std::string& name, const std::string& text, const Registry& registry) {
  const std::vector<SettingColumn> columns = setting_columns(registry);
  const std::optional<SettingColumn> column = find_setting_column(columns, name);
  if (!column) {
    std::vector<std::string> known;
    std::ranges::transform(columns, std::back_inserter(known), &SettingColumn::column);
    throw InputError(unknown_name("setting", name, known));
  }
  if (column->setting->kind != ModelSetting::Kind::number) return {column->setting, {column->name, text}};
  if (const auto number = Rational::parse(trim(text)))
    return {column->setting, {.name = column->name, .number = *number}};
  throw InputError(fmt::format("{} must be a number such as 64 or 0.5, not {}", name, quote(text)));
}

}  // namespace

std::string flag_of(const ModelSetting& setting) {
  return setting.shares_flag() ? std::string(setting.group->flag) : "--" + replace_all(setting.key, "_", "-");
}

std::vector<GivenSetting> parse_settings(const std::vector<std::pair<std::string, std::string>>& settings,
                                         const Registry& registry) {
  std::vector<GivenSetting> given;
  for (const auto& [name, text] : settings) {
    const auto flagged = std::ranges::find(model_settings(), name, flag_of);
    if (flagged == model_settings().end()) {
      given.push_back(parse_column(name, text, registry));
    } else if (!flagged->shares_flag()) {
      given.push_back({&*flagged, {name, text}});
    } else {
      for (const std::string_view item : split(text, ","))
        given.push_back(parse_assignment(*flagged->group, item));
    }
  }
  return given;
}

}  // namespace topofront::api::detail
