// Walks text by lines and by words, without copying it.
#pragma once

#include <algorithm>
#include <string_view>

#include "engine/plugin/integer.hpp"

namespace topofront {

class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  bool next() {
    if (rest_.empty()) return false;
    const size_t end = std::min(rest_.find('\n'), rest_.size());
    whole_ = line_ = rest_.substr(0, end);
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    while (!line_.empty() && (line_.front() == ' ' || line_.front() == '\t')) line_.remove_prefix(1);
    while (!line_.empty() && (line_.back() == ' ' || line_.back() == '\t')) line_.remove_suffix(1);
    ++number_;
    return true;
  }

  /// Moves to the next line that is not blank and starts with none of the `comment` characters.
  bool next_content(std::string_view comment) {
    while (next()) {
      if (!line_.empty() && comment.find(line_[0]) == std::string_view::npos) return true;
    }
    return false;
  }

  /// Without blanks at its ends.
  [[nodiscard]] std::string_view line() const { return line_; }
  /// With them.
  [[nodiscard]] std::string_view whole_line() const { return whole_; }
  /// From 1; at the end of the text, that of the last line.
  [[nodiscard]] Count number() const { return std::max<Count>(number_, 1); }

 private:
  std::string_view rest_;
  std::string_view whole_;
  std::string_view line_;
  Count number_ = 0;
};

class Words {
 public:
  explicit Words(std::string_view line) : rest_(line) {}

  /// Empty at the end.
  std::string_view next() {
    size_t start = 0;
    while (start < rest_.size() && is_blank(rest_[start])) ++start;
    size_t end = start;
    while (end < rest_.size() && !is_blank(rest_[end])) ++end;
    const std::string_view word = rest_.substr(start, end - start);
    rest_.remove_prefix(end);
    return word;
  }

 private:
  static bool is_blank(char c) { return c == ' ' || c == '\t'; }

  std::string_view rest_;
};

/// The first line of the text that is not blank and starts with none of the `comment` characters.
inline std::string_view first_line(std::string_view text, std::string_view comment) {
  Lines lines(text);
  return lines.next_content(comment) ? lines.line() : "";
}

/// Whether `test` holds for one of the first `most` such lines.
template <typename Test>
bool any_top_line(std::string_view text, std::string_view comment, Count most, Test test) {
  for (Lines lines(text); most > 0 && lines.next_content(comment); --most) {
    if (test(lines.line())) return true;
  }
  return false;
}

}  // namespace topofront
