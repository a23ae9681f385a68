// One call of the library: it runs on as many threads as its context says, watches for cancellation, and
// gathers notes.
#pragma once

#include <tbb/task_arena.h>

#include <atomic>
#include <string_view>

#include "api/internal/context_state.hpp"
#include "search/options.hpp"
#include "search/scenario/scenario.hpp"

namespace topofront::api::detail {

class Call {
 public:
  explicit Call(std::shared_ptr<ContextState> context)
      : context_(std::move(context)), arena_(context_->threads) {}

  [[nodiscard]] const std::shared_ptr<ContextState>& context() const { return context_; }
  [[nodiscard]] Count memory() const { return context_->settings.memory->total(); }

  /// In isolation: a thread that took up another call while it held memory could wait for itself.
  template <typename Work>
  auto run(const Work& work) {
    check_cancelled();
    return arena_.execute([&] { return tbb::this_task_arena::isolate(work); });
  }

  /// Their tick throws Cancelled. They must not outlive the call.
  Settings settings(const topofront::Model& model = {});
  /// The same, with the cache.
  Settings cached_settings();
  /// Without it, but with progress, for work on one design at a time.
  Settings watched_settings(const topofront::Model& model = {});
  /// Opens the context's cache, if it has one and this is its first use.
  std::shared_ptr<Cache> cache();
  /// The options, with the context's progress and cancellation. A search stops without throwing, so call
  /// check_cancelled() after it.
  topofront::SearchOptions watched(topofront::SearchOptions options);
  void progress(std::string_view task, double share) const;
  bool is_cancelled();
  void check_cancelled();

  /// Keeps the note, and tells the context.
  void tell(Note note);
  /// Keeps notes that were told before, or are not this call's to tell.
  void carry(const Notes& notes) { notes_.insert(notes_.end(), notes.begin(), notes.end()); }
  /// Says what the built-in prices are good for, if any of these metrics uses them.
  void tell_of_prices(const topofront::Model& model, const std::vector<const Metric*>& metrics);
  /// Those kept since the last time.
  Notes take_notes() { return std::exchange(notes_, {}); }

 private:
  std::shared_ptr<ContextState> context_;
  tbb::task_arena arena_;  // its own, or a short call would wait for a long one to free a thread
  std::atomic<bool> was_cancelled_ = false;
  Notes notes_;
};

Note scenario_note(const Scenario& scenario, Note::Topic topic, std::string_view text);
/// On how it was read.
Notes input_notes(const Scenario& scenario);

}  // namespace topofront::api::detail
