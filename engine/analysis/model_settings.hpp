// The table of what users can set in a Model. Constraint files, scenario tables, flags, help, the library and
// the cache keys all read it, so a new setting is its field and one entry in model_settings.cpp.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/model.hpp"

namespace topofront {

/// The settings of one section of a constraint file. They share one part of the cache keys.
struct SettingGroup {
  std::string_view section;
  bool prefixes_columns;  ///< a scenario table then writes section.key
  /// The one flag of its numbers, as in --floor slack_m=2, with its help and an example. Every other setting
  /// is a flag of its own, --key.
  std::string_view flag = {};
  std::string_view value_name = {};
  std::string_view help = {};
  std::string_view example = {};
};

inline constexpr SettingGroup kCapacityGroup{
    "capacity", true, "--capacity", "CLASS=X", "The capacity of a class of links, such as global=2",
    "global=2"};
inline constexpr SettingGroup kCostGroup{
    "cost",       false, "--floor", "KEY=X", "A setting of the floor layout, such as rack_endpoints=64",
    "slack_m=1.5"};
inline constexpr SettingGroup kWorkloadGroup{"workload", true};
inline constexpr SettingGroup kFlowGroup{
    "flow",
    true,
    "--flow",
    "effort=X",
    "Scale the limit on the work of finding the best routing (default: 1)",
    "effort=10"};
inline constexpr SettingGroup kHardwareGroup{
    "hardware",         false, "--hardware", "KEY=X", "What the endpoints are, such as server_endpoints=8",
    "endpoint_gbps=400"};
inline constexpr SettingGroup kPriceGroup{
    "price_scale",
    true,
    "--price-scale",
    "PART=X",
    "Scale the price of a part, or of a kind of parts, such as cable=1.2",
    "cable=1.2"};
inline constexpr std::array kSettingGroups = {&kCapacityGroup, &kCostGroup,     &kWorkloadGroup,
                                              &kFlowGroup,     &kHardwareGroup, &kPriceGroup};

/// Null if there is none.
const SettingGroup* group_named(std::string_view section);

/// What a user gave for a setting.
struct SettingValue {
  std::string
      name;  ///< as messages should call the setting; for a capacity, the link class; for a price, the part
  std::string text = {};
  Rational number = {};  ///< instead of the text, for a setting that is a number
};

/// A setting that has been read and checked, and can be put into any number of models.
using ModelChange = std::function<void(Model&)>;

struct ModelSetting {
  enum class Kind {
    number,  ///< each reader takes it in its own notation
    word,
    path,   ///< from the folder of the file that gives it
    truth,  ///< "true" or "false"; its flag takes no value
  };

  const SettingGroup* group;
  std::string_view key;  ///< empty if each link class, or each part, is a key
  Kind kind;
  std::string_view help;
  std::string_view example;  ///< a value other than the default
  /// Throws InputError if the value is wrong.
  std::function<ModelChange(const SettingValue&, const Registry&)> read;
  /// Its value as text, or a file's by its content, for the cache keys.
  std::function<std::string(const Model&)> key_text;
  std::string_view value_name = {};  ///< in the help of its flag
  std::string_view alias = {};       ///< in a constraint file
  /// Its value as a constraint file gives it, for a bill's setting whose key_text differs from that.
  std::function<std::string(const Model&)> written = {};

  /// Whether it is given as KEY=X with its group's flag.
  [[nodiscard]] bool shares_flag() const { return kind == Kind::number || group == &kHardwareGroup; }
  /// Its name in a scenario table and in the library. `link_class` stands in for an empty key.
  [[nodiscard]] std::string column(std::string_view link_class = "") const;
};

std::span<const ModelSetting> model_settings();

/// Throws InputError with the nearest key if the group has none such.
const ModelSetting& setting_in(const SettingGroup& group, std::string_view key);
/// The same among the keys of the group's flag.
const ModelSetting& flagged_setting_in(const SettingGroup& group, std::string_view key);

/// A setting with its key, or its link class.
struct SettingColumn {
  std::string column;
  const ModelSetting* setting;
  std::string name;
};
/// Of the prices, it lists only the kinds of parts.
std::vector<SettingColumn> setting_columns(const Registry& registry);
/// The one of those with that name, or that of any part's price.
std::optional<SettingColumn> find_setting_column(const std::vector<SettingColumn>& columns,
                                                 std::string_view name);

/// Differs between models that differ in any setting of the group. A new setting leaves it as it was while it
/// is at its default, so caches stay in use.
std::string cache_key(const SettingGroup& group, const Model& model,
                      std::span<const ModelSetting> table = model_settings());

/// A setting as a constraint file gives it.
struct WrittenSetting {
  const SettingGroup* group;
  std::string key;
  std::string value;
};
/// Those that a bill depends on beside the catalogue, and that are not at their defaults.
std::vector<WrittenSetting> bill_settings(const Model& model);

/// Which cables are optical, which changes no bill, and so is not in the key of the cost.
std::string optics_key(const Catalogue& catalogue);

/// Throws InputError if settings that are each right contradict each other.
void check_model(const Model& model);

}  // namespace topofront
