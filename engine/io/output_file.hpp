// A file that appears whole or not at all: it is written beside its place, then renamed into it.
// Devices and pipes, which cannot be replaced, are written directly.
#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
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

/// The same for all the names of one file, and for all the names of one that does not exist yet: its device
/// and inode, or those of its folder and its name there.
using FileIdentity = std::tuple<std::uint64_t, std::uint64_t, std::string>;

/// Nothing for a device or a pipe, or if there is no such folder.
std::optional<FileIdentity> file_identity(const std::string& path);

/// Throws InputError: no output may replace an input, or another output.
[[noreturn]] void refuse_taken_file(const std::string& path);

/// Whether the path is a device or a pipe.
bool is_stream(const std::string& path);

}  // namespace topofront
