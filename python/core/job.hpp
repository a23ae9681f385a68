// One call from Python, with what is later asked of its result. The library's threads never enter Python:
// they leave word here, and the caller's thread collects it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <tuple>
#include <variant>

#include "api/api.hpp"
#include "python/core/options.hpp"

namespace topofront::python {

/// A name, or a design that has been made.
using DesignArgument = std::variant<std::string, const api::Design*>;

class Job {
 public:
  /// The task, its stage, and the share that is done.
  using Progress = std::tuple<std::string, std::string, double>;

  /// The first of a process.
  Job() = default;
  /// It has the parent's seed, families, threads, memory and cache, but for what the options give.
  Job(const Job& parent, const Options& options);

  [[nodiscard]] const api::Context& context() const { return context_; }
  void set_cancelled(bool cancelled) { mail_->is_cancelled = cancelled; }
  /// What has come since the last time.
  std::pair<api::Notes, std::optional<Progress>> collect();

  // These note the files that they read.
  api::Model model(const Options& options) const;
  api::Design design(const Options& options, const DesignArgument& given) const;
  std::vector<api::Design> designs(const Options& options, const std::vector<DesignArgument>& given) const;
  api::ServerNames servers(const Options& options, const api::Design& design, const api::Model& model) const;

  void note_inputs(const std::vector<std::string>& paths) const;
  /// Throws InputError if the path is one of those.
  void check_output(const std::string& path) const;
  /// Writes --output whole or not at all; without one it returns the text.
  std::string write(const Options& options, const std::function<void(std::ostream&)>& write) const;

 private:
  struct Mail {
    std::atomic<bool> is_cancelled = false;
    std::mutex mutex;
    api::Notes notes;
    std::optional<Progress> progress;
    std::set<std::string> inputs;
  };

  [[nodiscard]] api::ContextOptions context_options(const Options& options) const;

  std::shared_ptr<Mail> mail_ = std::make_shared<Mail>();
  Count seed_ = 1;
  api::Context context_;
};

}  // namespace topofront::python
