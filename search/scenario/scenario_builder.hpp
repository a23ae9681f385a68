// Checks and collects the statements of one scenario, whichever kind of file they come from.
// Methods throw InputError without a place; the reader knows the line, and adds it.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/analysis/model_settings.hpp"
#include "engine/io/input_source.hpp"
#include "search/scenario/scenario.hpp"

namespace topofront {

/// What a caller says beside a scenario's file, which wins over it.
struct Overrides {
  ReadOptions reading = {};  ///< for the graph files, over what the scenario says of them all
  std::vector<ModelChange> settings = {};
  std::optional<std::string> baseline = {};  ///< its paths are from the working folder; empty for none
  std::optional<Rational> tolerance = {};
};

/// The newest constraint-file and scenario-table format that this release reads.
inline constexpr Count kScenarioFormat = 1;

inline constexpr std::string_view kFileFamily = "file";

class ScenarioBuilder {
 public:
  /// Makes a range once it is known which family's parameter it is for.
  using RangeMaker = std::function<Range(const Parameter&)>;

  ScenarioBuilder(const Registry& registry, Count memory, Location where, std::string name = "",
                  Overrides overrides = {});

  static void check_version(Count version);
  void bound(const Metric& metric, bool is_max, const Rational& value);
  void objective(std::string_view metric, bool maximize);
  void report(std::string_view metric);
  void tolerance(const Rational& share);
  /// A design, or a family's name for its best design. A path is relative to the file of `where`.
  void baseline(std::string_view text, const Location& where);
  /// Paths are relative to the scenario's file.
  void set(const ModelSetting& setting, SettingValue value, const Location& where);
  /// Once any family is named, only named ones are searched.
  void family(const Family& family);
  void range(const Family& family, std::string_view parameter, const RangeMaker& make, const Location& where);
  /// Takes `from`, `columns` and the like, for the graph files that give none themselves. False for any other
  /// family or key.
  bool read_files_with(const Family& family, std::string_view key, const std::function<std::string()>& value);
  /// For each searched family that has the parameter and does not set it.
  void shared_range(std::string_view parameter, RangeMaker make, const Location& where);
  /// Asks for invented graphs, and gives their settings.
  InventionSettings& invention(const Location& where);
  /// Takes one of InventionSettings::kRanges. False for any other key.
  bool invention_range(std::string_view key, const std::function<RangeMaker()>& make, const Location& where);

  Scenario finish();

 private:
  struct SharedRange {
    std::string parameter;
    RangeMaker make;
    Location where;
  };

  Searched& selection_of(const Family& family);
  /// Null if the family has no such parameter.
  static Range* range_named(Searched& selection, std::string_view parameter);
  void set_range(Searched& selection, std::string_view parameter, const RangeMaker& make,
                 const Location& where);

  // The steps of finish().
  void take_paths(Selection& selection);
  /// Whether any of them has the parameter.
  bool share_range(const SharedRange& shared, const std::vector<const Family*>& families);
  [[nodiscard]] bool may_leave_out(const Family& family) const;
  void leave_out(const Family& family, const std::string& why);
  void leave_out_endless_families();
  void cap_unasked_families();
  void settle_unasked_families();
  void select_families();
  void load_workload();
  void ask_for_populate();
  void settle_copies();
  void read_baseline();
  void settle_baseline();
  void settle_invention();
  void choose_objectives();
  void warn_of_long_paths();
  void warn_of_free_p();

  const Registry& registry_;
  Count memory_;
  Overrides overrides_;
  Scenario scenario_;
  std::vector<const Family*> named_;
  std::set<const Family*> left_out_;
  std::map<const Family*, Searched> selections_;
  std::vector<SharedRange> shared_;
  std::vector<std::pair<std::string, Location>> scaled_parts_;
  std::string baseline_text_;
  Location baseline_where_;
  std::optional<Location> hardware_where_;  // of its first setting
  std::optional<Location> workload_where_;  // of its traffic, or else of its last setting
};

/// "2%" or "0.02". Throws InputError for anything else.
Rational parse_tolerance(std::string_view text);

/// Every parameter name of every family, and those that all share.
std::vector<std::string> parameter_names(const Registry& registry);

}  // namespace topofront
