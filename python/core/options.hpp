// The arguments of a call. They come as text, under the program's names for them, so that they are read, and
// refused, as on a command line.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "api/api.hpp"

namespace topofront::python {

class Options {
 public:
  using Values = std::map<std::string, std::vector<std::string>>;

  /// `plan` stands for --plan.
  Options(Values values, api::SettingList settings, std::optional<api::Query> plan)
      : values_(std::move(values)), settings_(std::move(settings)), plan_(std::move(plan)) {}

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::optional<Count> count(const std::string& name, Count least,
                                           Count most = kMaxNodes) const;
  [[nodiscard]] std::optional<std::chrono::milliseconds> time_limit() const;
  [[nodiscard]] api::WriteOptions write_options() const;

  [[nodiscard]] const api::SettingList& settings() const { return settings_; }
  [[nodiscard]] const std::optional<api::Query>& plan() const { return plan_; }

 private:
  Values values_;
  api::SettingList settings_;
  std::optional<api::Query> plan_;
};

/// As the options of their kind, but also as a Fraction prints itself.
Rational exact_number(const std::string& text, const std::string& name);
Rational exact_share(const std::string& text, const std::string& name);

}  // namespace topofront::python
