#include "engine/io/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "engine/plugin/error.hpp"

namespace topofront {

namespace fs = std::filesystem;

namespace {

/// Where the path leads through links, which need not exist; empty if they form a loop.
fs::path link_target(fs::path path) {
  std::error_code error;
  for (int links = 0; fs::is_symlink(path, error); ++links) {
    if (links == 40) return {};
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

/// The names of the standard streams lead through /proc, which a chroot may lack.
int status_of(const std::string& path, struct stat& status) {
  if (path == "/dev/stdin") return fstat(STDIN_FILENO, &status);
  return path == "/dev/stdout" ? fstat(STDOUT_FILENO, &status) : stat(path.c_str(), &status);
}

}  // namespace

bool TakenFiles::take(const std::string& path) {
  struct stat status {};
  if (status_of(path, status) == 0)
    return !S_ISREG(status.st_mode) || taken_.emplace(status.st_dev, status.st_ino, "").second;
  const fs::path target = link_target(path);
  if (target.empty() || stat((target.parent_path() / ".").c_str(), &status) != 0) return true;
  return taken_.emplace(status.st_dev, status.st_ino, target.filename()).second;
}

void TakenFiles::take_for_output(const std::string& path) {
  if (!take(path))
    throw InputError(
        fmt::format("{} is already an input or output of this run; write to another file", path));
}

bool is_stream(const std::string& path) {
  std::error_code missing;
  return fs::is_other(fs::status(path, missing)) || path == "/dev/stdout" || path == "/dev/stderr";
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  if (is_stream(path_)) {
    stream_.open(path_, std::ios::binary | std::ios::app);
    if (!stream_) fail(errno);
    return;
  }
  std::error_code error;
  target_ = link_target(path_);  // write through links, rather than replace them
  if (target_.empty()) fail(ELOOP);
  const fs::file_status existing = fs::status(target_, error);
  if (fs::is_directory(existing)) fail(EISDIR);
  if (fs::exists(existing) && access(target_.c_str(), W_OK) != 0) fail(errno);
  const auto until_listed = Cleanup::hold();
  for (int attempt = 0; temporary_.empty(); ++attempt) {
    const fs::path name = target_.parent_path() / fmt::format(".topofront-{}-{}.tmp", getpid(), attempt);
    const int descriptor = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0 && errno != EEXIST) fail(errno);
    if (descriptor < 0) continue;
    close(descriptor);
    temporary_ = name;
  }
  stream_.open(temporary_, std::ios::binary);
  if (fs::exists(existing)) fs::permissions(temporary_, existing.permissions(), error);
}

void OutputFile::discard() const {
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::check_writable(const std::string& path) {
  if (!is_stream(path)) OutputFile{path};
}

void OutputFile::finish() {
  stream_.close();
  if (!stream_) fail(errno == 0 ? EIO : errno);
  if (temporary_.empty()) return;
  const int descriptor = open(temporary_.c_str(), O_RDONLY);
  const int error = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  if (error != 0 && error != EINVAL) fail(error);
}

void OutputFile::commit() {
  if (temporary_.empty()) return;
  const auto until_renamed = Cleanup::hold();
  std::error_code error;
  fs::rename(temporary_, target_, error);
  if (error) fail(error.value());
  temporary_.clear();
}

void OutputFile::fail(int error) const {
  const char* fix = error == ENOSPC || error == EDQUOT || error == EFBIG
                        ? "free some space, or write elsewhere"
                        : "choose a file in a folder that exists and that you may write to";
  throw RunError(fmt::format("cannot write {}: {}; {}", path_, std::generic_category().message(error), fix));
}

}  // namespace topofront
