// The two ways a run ends badly. Library code throws them; only the command line prints them.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace topofront {

/// A place in a user's file. Line 0 is the file as a whole; no file means the command line.
struct Location {
  std::string file;
  std::int64_t line = 0;
};

/// Puts "file:line: " before a message, as far as they are known.
inline std::string locate(const Location& where, const std::string& message) {
  if (where.file.empty()) return message;
  std::string text = where.file;
  if (where.line > 0) text.append(":").append(std::to_string(where.line));
  return text.append(": ").append(message);
}

/// The request is wrong, or past a stated limit. The message gives the cause and the fix.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message) {}
  InputError(const Location& where, const std::string& message)
      : std::runtime_error(locate(where, message)) {}
};

/// The request is sound but could not be carried out: I/O, memory, or a failed check.
class RunError : public std::runtime_error {
 public:
  explicit RunError(const std::string& message) : std::runtime_error(message) {}
};

/// Runs `action`, and gives any InputError from it the place `where`.
template <typename Action>
auto located(const Location& where, Action&& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError(where, error.what());
  }
}

}  // namespace topofront
