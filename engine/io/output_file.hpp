// A file that appears whole or not at all: it is written beside its place, then renamed into it.
// Devices and pipes, which cannot be replaced, are written directly.
#pragma once

#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <tuple>

#include "engine/base/cleanup.hpp"

namespace topofront {

/// Every failure is a RunError.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  /// Removes what was written, unless it was committed. So does a signal that ends the program.
  ~OutputFile() { discard(); }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Fails now if writing would fail later for want of a folder or of permission.
  static void check_writable(const std::string& path);

  std::ostream& stream() { return stream_; }
  /// Gets every byte to the disk. Finish all of a run's files before committing any.
  void finish();
  void commit();

 private:
  void discard() const;
  [[noreturn]] void fail(int error) const;

  std::string path_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;  // empty when writing directly, and once committed
  std::ofstream stream_;
  Cleanup on_signal_{[this] { discard(); }};
};

/// The files of a run, by any name or link, so that no output replaces an input or another output.
class TakenFiles {
 public:
  /// False if it was taken before. A device, a pipe and a file in no folder are always free.
  bool take(const std::string& path);
  /// Throws InputError instead.
  void take_for_output(const std::string& path);

 private:
  /// The device and inode; or for a file that does not exist yet, those of its folder and its name there.
  std::set<std::tuple<std::uint64_t, std::uint64_t, std::string>> taken_;
};

/// Whether the path is a device or a pipe.
bool is_stream(const std::string& path);

}  // namespace topofront
