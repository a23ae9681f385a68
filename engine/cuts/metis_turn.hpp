// METIS seeds and draws from the C library's one random generator, and sets its own handlers for SIGTERM and
// SIGABRT. So calls take turns, and each leaves both as it found them.
#pragma once

#include <csignal>
#include <mutex>

#include "engine/base/cleanup.hpp"

namespace topofront {

class MetisTurn {
 public:
  MetisTurn();
  ~MetisTurn();
  MetisTurn(const MetisTurn&) = delete;
  MetisTurn& operator=(const MetisTurn&) = delete;

 private:
  std::lock_guard<std::mutex> lock_;
  Cleanup started_;
  char* program_generator_;
  struct sigaction on_terminate_ {};
  struct sigaction on_abort_ {};
};

}  // namespace topofront
