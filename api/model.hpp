// What a design's metrics depend on, beside its wiring: capacities, the catalogue, the floor, the
// hardware and the workload.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/context.hpp"

namespace topofront::api {

namespace detail {
struct ModelState;
}  // namespace detail

/// Each by its column in a scenario table: {"catalogue", "parts.csv"}, {"slack_m", "1.5"},
/// {"capacity.global", "2"}, {"workload.traffic", "app.mtx"}. A later one wins.
using SettingList = std::vector<std::pair<std::string, std::string>>;

class Model {
 public:
  /// The defaults.
  Model();
  /// Reads and checks the settings, and the files that they name. They may also be given as the flags of
  /// setting_flags(): {"--floor", "slack_m=1.5"}.
  Model(const Context& context, const SettingList& settings);
  /// That of a constraint file, without its workload, and with those settings over it. A table of scenarios
  /// will do if all its rows agree.
  static Model of_plan(const Context& context, const std::string& path, const SettingList& settings = {});
  /// That of another, with those settings over it.
  Model(const Context& context, const Model& base, const SettingList& settings);

  /// That it has read.
  [[nodiscard]] const std::vector<std::string>& files() const;
  [[nodiscard]] const Notes& notes() const;

  [[nodiscard]] const detail::ModelState& state() const { return *state_; }

  explicit Model(detail::ModelState state);

 private:
  Model(const Context& context, const SettingList& settings, detail::ModelState made);

  std::shared_ptr<const detail::ModelState> state_;
};

/// How a command line gives one setting, or several as KEY=X.
struct SettingFlag {
  std::string section;  ///< of a constraint file
  std::string flag;
  std::string value_name;  ///< empty if it takes no value, and then stands for "true"
  std::string help;
  bool repeats = false;
};

std::vector<SettingFlag> setting_flags();

}  // namespace topofront::api
