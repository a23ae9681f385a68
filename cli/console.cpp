#include "cli/console.hpp"

#include <iostream>

namespace topofront {

void Console::listen_to(api::ContextOptions& options) {
  options.on_note = [this](const api::Note& told) {
    if (shows_all_ || told.topic == api::Note::Topic::input || told.topic == api::Note::Topic::run)
      show(told);
  };
  if (is_quiet_) return;
  options.on_progress = [this](std::string_view task, std::string_view stage, double share) {
    bar_.update(task, stage, share);
  };
}

void Console::show(const api::Notes& notes, api::Note::Topic topic) {
  for (const api::Note& one : notes) {
    if (one.topic == topic) show(one);
  }
}

void Console::show(const api::Note& note) {
  if (!is_quiet_ || note.level == api::Note::Level::alert) alert(note.str());
}

void Console::note(const std::string& text) {
  if (!is_quiet_) alert(text);
}

void Console::alert(const std::string& text) {
  bar_.clear();
  std::cerr << text << (text.ends_with('\n') ? "" : "\n");
}

}  // namespace topofront
