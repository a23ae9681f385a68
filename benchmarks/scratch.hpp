// A temporary folder in which to run programs.
#pragma once

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

namespace topofront::bench {

class Scratch {
 public:
  Scratch() : folder_(std::filesystem::temp_directory_path() / "topofront-bench-XXXXXX") {
    if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  }
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::string path(const std::string& name) const {
    return fmt::format("{}/{}", folder_, name);
  }
  [[nodiscard]] bool run(const std::string& command) const {
    return std::system(fmt::format("cd '{}' && {}", folder_, command).c_str()) == 0;
  }

  /// The seconds that the program takes for a search, from its start to its file on disk.
  double time_search(benchmark::State& state, const std::string& arguments,
                     const char* output = "out.csv") const {
    const auto start = std::chrono::steady_clock::now();
    if (!run(fmt::format("exec /usr/bin/time -f %M -o peak '{}' search -o '{}' {} 2>notes", TOPOFRONT_PROGRAM,
                         output, arguments)))
      state.SkipWithError("the search failed");
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  /// Of the last search, as GNU time reports it for the program alone.
  [[nodiscard]] double peak_megabytes() const {
    double kilobytes = 0;
    std::ifstream(path("peak")) >> kilobytes;
    return kilobytes / 1000;
  }

 private:
  std::string folder_;
};

}  // namespace topofront::bench
