// One call from Python, with what is later asked of its result. The library's threads never enter Python:
// they leave word here, and the caller's thread collects it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>

#include "api/api.hpp"
#include "python/core/options.hpp"

namespace topofront::python {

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

 private:
  struct Mail {
    std::atomic<bool> is_cancelled = false;
    std::mutex mutex;
    api::Notes notes;
    std::optional<Progress> progress;
  };

  [[nodiscard]] api::ContextOptions context_options(const Options& options) const;

  std::shared_ptr<Mail> mail_ = std::make_shared<Mail>();
  Count seed_ = 1;
  api::Context context_;
};

}  // namespace topofront::python
