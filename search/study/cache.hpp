// The SQLite file of --cache. Each result is committed by itself, so a run can die at any moment, and
// several runs on one machine can share the file.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>

#include "engine/base/cleanup.hpp"
#include "engine/base/store.hpp"
#include "engine/plugin/integer.hpp"

struct sqlite3;

namespace topofront {

/// Version 1 had the same table, and results without the names of their fields. Such a file is read as it is,
/// and becomes version 2 with its first new result.
inline constexpr int kCacheFormat = 2;

class Cache : public Store {
 public:
  /// Creates the file if there is none. Throws InputError, and writes nothing, if it is damaged, is no
  /// cache, or is from a newer version. Failures to read or write are RunErrors.
  explicit Cache(std::string path);
  ~Cache() override;

  std::optional<std::string> get(const std::string& key) override;
  void put(const std::string& key, const std::string& value) override;

  [[nodiscard]] Count reused() const { return reused_; }
  [[nodiscard]] Count stored() const { return stored_; }

 private:
  class Statement;

  bool check_existing();
  void close_for_good();
  [[noreturn]] void refuse(const std::string& why) const;
  [[noreturn]] void fail() const;

  std::string path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  std::timed_mutex mutex_;
  bool is_older_ = false;
  std::atomic<Count> reused_ = 0;
  std::atomic<Count> stored_ = 0;
  Cleanup on_signal_{[this] { close_for_good(); }};
};

}  // namespace topofront
