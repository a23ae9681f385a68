// What every command shares: the families, the settings, and the way results and notes get out.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/progress_bar.hpp"
#include "mapping/workload_scores.hpp"
#include "reports/tables/front_report.hpp"
#include "search/study/cache.hpp"
#include "search/study/study.hpp"

namespace topofront {

/// Something to write. An empty path, or "-", is standard output.
struct Output {
  std::string path;
  std::function<void(std::ostream&)> write;
};

/// Ways to write a result beside those of any table, by extension.
using Forms = std::map<std::string, std::function<void(std::ostream&)>>;

class Session {
 public:
  explicit Session(const Given& given);

  /// The options that every command takes.
  static std::vector<Option> common_options();

  [[nodiscard]] const Registry& registry() const { return registry_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// For work on one design at a time.
  Settings settings_with_progress();
  /// The DESIGN arguments. It prints their notes.
  std::vector<Design> designs();

  /// The FILE argument. Options on the command line override the file's model.
  std::vector<Scenario> scenarios();

  /// From the options of mapping_options().
  Traffic traffic(const std::string& source, std::optional<Count> default_ranks);
  [[nodiscard]] Routing routing() const;
  [[nodiscard]] MapOptions map_options() const;
  /// Marks an input, which no output may replace.
  const std::string& protect(const std::string& path) { return inputs_.emplace_back(path); }

  [[nodiscard]] const std::vector<std::string>& inputs() const { return inputs_; }
  FrontReport saved_report(const std::string& path);
  /// Opens --cache, if it is given. Call it once the inputs and outputs are known to be sound.
  std::shared_ptr<const Cache> open_cache();

  /// Says what the built-in prices are good for, if any of these metrics uses them.
  void note_prices(const Model& model, const std::vector<const Metric*>& metrics);
  /// Empty with --quiet.
  Progress progress();
  [[nodiscard]] bool is_quiet() const { return given_.has("--quiet"); }
  /// To standard error, unless --quiet.
  void note(const std::string& text);
  /// To standard error, always.
  void alert(const std::string& text);

  /// Checks before the work begins that these files can be written, and that none is an input.
  void check_outputs(const std::vector<std::string>& paths) const;
  /// The same, and that each extension names a form of table, or one of `more`.
  void check_table_outputs(const std::vector<std::string>& paths,
                           const std::vector<std::string>& more = {}) const;
  /// "csv", "json", "table", "markdown", "xlsx", "html" or "svg", for a file or standard output.
  [[nodiscard]] std::string format_of(const std::string& path) const;
  /// One output per path; standard output if there is none. The table must outlive them.
  [[nodiscard]] std::vector<Output> outputs(const Table& table, const std::vector<std::string>& paths,
                                            const Forms& forms = {}) const;
  /// The workbook, page and picture of a report, which must outlive them.
  [[nodiscard]] Forms front_forms(const FrontReport& report) const;
  /// Those of -o and --all, and the outputs that put a study there. The study must outlive them.
  [[nodiscard]] std::vector<std::string> report_paths() const;
  std::vector<Output> study_outputs(const Study& study);
  /// No file is replaced unless all were written.
  void write(const std::vector<Output>& outputs);
  /// To each -o, or else to standard output.
  void write(const Table& table, const Forms& forms = {});

 private:
  void apply_options(Model& model) const;

  const Given& given_;
  Registry registry_;
  Settings settings_;
  std::vector<std::string> inputs_;
  CsvDialect dialect_ = CsvDialect::plain;
  FrontReport report_;  // of study_outputs()
  ProgressBar bar_;
};

}  // namespace topofront
