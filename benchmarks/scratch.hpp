// A temporary folder in which to run programs.
#pragma once

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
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

 private:
  std::string folder_;
};

}  // namespace topofront::bench
