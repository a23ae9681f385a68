#include "engine/base/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nettle/sha2.h>

#include <array>
#include <filesystem>
#include <fstream>

namespace topofront {
namespace {

class Sha256 {
 public:
  Sha256() { sha256_init(&context_); }
  void add(std::string_view bytes) {
    sha256_update(&context_, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  }

  std::string hex() {
    std::array<std::uint8_t, SHA256_DIGEST_SIZE> sum{};
    sha256_digest(&context_, sum.size(), sum.data());
    return fmt::format("{:02x}", fmt::join(sum, ""));
  }

 private:
  sha256_ctx context_{};
};

}  // namespace

std::string digest(std::string_view bytes) {
  Sha256 sum;
  sum.add(bytes);
  return sum.hex();
}

std::string file_digest(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return "";
  std::ifstream file(path, std::ios::binary);
  Sha256 sum;
  std::array<char, 65536> buffer{};
  while (file.read(buffer.data(), buffer.size()).gcount() > 0)
    sum.add({buffer.data(), static_cast<size_t>(file.gcount())});
  return file.eof() ? sum.hex() : "";
}

}  // namespace topofront
