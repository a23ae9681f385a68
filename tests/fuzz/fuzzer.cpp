// The libFuzzer entry point. TOPOFRONT_FUZZ_READER names the reader; without it, they are listed.
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "tests/fuzz/readers.hpp"

namespace {

topofront::test::Reader chosen_reader() {
  const char* name = std::getenv("TOPOFRONT_FUZZ_READER");
  const auto readers = topofront::test::readers();
  if (name != nullptr && readers.contains(name)) return readers.at(name);
  for (const auto& entry : readers) std::cout << entry.first << '\n';
  std::cout.flush();
  std::_Exit(name == nullptr ? 0 : 2);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  static const topofront::test::Reader reader = chosen_reader();
  topofront::test::feed(reader, std::string(data, data + size));
  return 0;
}
