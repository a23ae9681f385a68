#include "python/core/job.hpp"

#include <utility>

#include "engine/base/memory.hpp"

namespace topofront::python {

Job::Job(const Job& parent, const Options& options)
    : seed_(options.count("--seed", 0, kUnbounded - 1).value_or(parent.seed_)),
      context_(parent.context_, context_options(options)) {}

api::ContextOptions Job::context_options(const Options& options) const {
  const std::optional<std::string> memory = options.text("--memory");
  return {.plugins = options.all("--plugin"),
          .threads = options.count("--threads", 1, api::kMaxThreads),
          .memory = memory ? std::optional(parse_bytes(*memory)) : std::nullopt,
          .seed = seed_,
          .cache = options.text("--cache"),
          .on_progress =
              [mail = mail_](std::string_view task, std::string_view stage, double share) {
                const std::lock_guard lock(mail->mutex);
                mail->progress.emplace(task, stage, share);
              },
          .on_note =
              [mail = mail_](const api::Note& note) {
                const std::lock_guard lock(mail->mutex);
                mail->notes.push_back(note);
              },
          .is_cancelled = [mail = mail_] { return mail->is_cancelled.load(); }};
}

std::pair<api::Notes, std::optional<Job::Progress>> Job::collect() {
  const std::lock_guard lock(mail_->mutex);
  return {std::exchange(mail_->notes, {}), std::exchange(mail_->progress, {})};
}

}  // namespace topofront::python
