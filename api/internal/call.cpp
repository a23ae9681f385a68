#include "api/internal/call.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"

namespace topofront::api::detail {

Settings Call::settings(const topofront::Model& model) {
  Settings made = context_->settings;
  made.model = model;
  if (context_->options.is_cancelled)
    made.tick = [this](Count /*done*/, Count /*total*/) { check_cancelled(); };
  return made;
}

Settings Call::cached_settings() {
  Settings made = settings();
  made.store = cache();
  return made;
}

Settings Call::watched_settings(const topofront::Model& model) {
  Settings made = settings(model);
  if (!context_->options.on_progress) return made;
  made.tick = [this](Count done, Count total) {
    check_cancelled();
    if (total > 0) progress("searching the graph", static_cast<double>(done) / static_cast<double>(total));
  };
  return made;
}

std::shared_ptr<Cache> Call::cache() {
  CacheSlot& slot = *context_->cache;
  const std::lock_guard lock(slot.mutex);
  if (!slot.opened && context_->options.cache)
    slot.opened = std::make_shared<Cache>(*context_->options.cache);
  return slot.opened;
}

topofront::SearchOptions Call::watched(topofront::SearchOptions options) {
  options.progress = context_->options.on_progress;
  if (context_->options.is_cancelled) options.is_cancelled = [this] { return is_cancelled(); };
  return options;
}

void Call::progress(std::string_view task, double share) const {
  if (context_->options.on_progress) context_->options.on_progress(task, "", share);
}

bool Call::is_cancelled() {
  if (!was_cancelled_ && context_->options.is_cancelled && context_->options.is_cancelled())
    was_cancelled_ = true;
  return was_cancelled_;
}

void Call::check_cancelled() {
  if (is_cancelled()) throw Cancelled();
}

void Call::tell(Note note) {
  note.text = to_utf8(std::move(note.text));  // it may name a file
  if (context_->options.on_note) context_->options.on_note(note);
  notes_.push_back(std::move(note));
}

void Call::tell_of_prices(const topofront::Model& model, const std::vector<const Metric*>& metrics) {
  std::vector<std::string> lacking = model.catalogue->without_watts();
  if (!lacking.empty() && std::ranges::any_of(metrics, &Metric::needs_watts)) {
    std::ranges::transform(lacking, lacking.begin(), quote);
    tell({Note::Level::note, Note::Topic::prices,
          fmt::format("the catalogue has no watts for {}{}, so power is empty where such a part is used; "
                      "write 0 for one that draws none",
                      fmt::join(std::span(lacking).first(std::min<size_t>(lacking.size(), 5)), ", "),
                      lacking.size() > 5 ? " and others" : "")});
  }
  if (!model.catalogue->is_built_in || !any_is_priced(metrics)) return;
  tell({Note::Level::note, Note::Topic::prices,
        "the built-in catalogue has 2014 dollar prices for 40 Gb/s, fit for ranking only; give your own with "
        "--catalogue"});
}

Note scenario_note(const Scenario& scenario, Note::Topic topic, std::string_view text) {
  return {Note::Level::note, topic, std::string(text), scenario.name};
}

Notes input_notes(const Scenario& scenario) {
  Notes notes;
  for (const auto& [text, warns] : scenario.notes)
    notes.push_back(
        {warns ? Note::Level::warning : Note::Level::note, Note::Topic::input, text, scenario.name});
  return notes;
}

}  // namespace topofront::api::detail
