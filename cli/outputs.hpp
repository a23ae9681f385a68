// Where a command's results go: which files may be written, in which form, and all of them or none.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "api/search_result.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

namespace topofront {

/// Something to write. An empty path, or "-", is standard output.
struct Output {
  std::string path;
  std::function<void(std::ostream&)> write;
};

/// The forms of a report of designs, beside those of any table.
inline const std::vector<api::Format> kFrontForms = {api::Format::html, api::Format::svg};

class Outputs {
 public:
  /// Throws InputError for a wrong --format or --csv-dialect.
  Outputs(const Given& given, Console& console);

  /// Marks an input, which no output may replace.
  void protect(const std::string& path) { inputs_.push_back(path); }
  /// Checks before the work begins that these files can be written, and that none is an input or
  /// another output, by any name or link. Standard output counts as one.
  void check(const std::vector<std::string>& paths) const;

  /// The same, and that each extension names a form of table, or one of `more`.
  void check_tables(const std::vector<std::string>& paths, const std::vector<api::Format>& more = {}) const;

  /// For a file, or for standard output.
  [[nodiscard]] api::Format format_of(const std::string& path) const;
  [[nodiscard]] api::WriteOptions options_for(const std::string& path) const;
  /// One output per path; standard output if there is none.
  [[nodiscard]] std::vector<Output> of(const api::Report& report,
                                       const std::vector<std::string>& paths) const;
  /// Those of -o, --all, --by-family and --price-flips, their check, and the outputs that put a search's
  /// result there.
  [[nodiscard]] std::vector<std::string> search_paths() const;
  void check_search() const;
  [[nodiscard]] std::vector<Output> of(const api::SearchResult& result) const;

  /// No file is replaced unless all were written. `introduce` is called once they are safe, before standard
  /// output.
  void write(const std::vector<Output>& outputs, const std::function<void()>& introduce = {});
  /// To each -o, or else to standard output.
  void write(const api::Report& report) { write(of(report, given_.all("--output"))); }
  void print(const std::string& text);

 private:
  const Given& given_;
  Console& console_;
  std::vector<std::string> inputs_;
  api::WriteOptions::Dialect dialect_ = api::WriteOptions::Dialect::plain;
};

}  // namespace topofront
