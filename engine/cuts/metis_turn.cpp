#include "engine/cuts/metis_turn.hpp"

#include <array>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <thread>

namespace topofront {
namespace {

std::mutex& metis_mutex() {
  static std::mutex mutex;
  return mutex;
}

/// Gives rand() a state of its usual size, and so its usual sequences. Returns the state that it had.
char* switch_generator() {
  alignas(std::int32_t) static std::array<char, 128> state;
  return initstate(1, state.data(), state.size());
}

/// METIS takes SIGTERM as it starts. That must be over before a program that is ending takes it back.
void let_metis_start() { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }

}  // namespace

MetisTurn::MetisTurn()
    : lock_(metis_mutex()), started_(let_metis_start), program_generator_(switch_generator()) {
  sigaction(SIGTERM, nullptr, &on_terminate_);
  sigaction(SIGABRT, nullptr, &on_abort_);
}

MetisTurn::~MetisTurn() {
  sigaction(SIGTERM, &on_terminate_, nullptr);
  sigaction(SIGABRT, &on_abort_, nullptr);
  setstate(program_generator_);
}

}  // namespace topofront
