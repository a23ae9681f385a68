#include "search/study/cache.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <filesystem>

#include "engine/base/digest.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

constexpr int kApplicationId = 0x546F706F;  // "Topo"
constexpr int kPatienceMs = 120'000;

/// SQLite does not notice a changed byte within a value.
std::string seal(const std::string& key, const std::string& value) {
  return digest(fmt::format("{}\n{}", key, value)).substr(0, 16);
}

}  // namespace

class Cache::Statement {
 public:
  Statement(const Cache& cache, const std::string& sql, std::initializer_list<std::string_view> values = {})
      : cache_(cache) {
    if (sqlite3_prepare_v2(cache.database_.get(), sql.c_str(), -1, &statement_, nullptr) != SQLITE_OK)
      cache.fail();
    int place = 0;
    for (const std::string_view value : values) {
      sqlite3_bind_text64(statement_, ++place, value.empty() ? "" : value.data(), value.size(), nullptr,
                          SQLITE_UTF8);
    }
  }
  ~Statement() { sqlite3_finalize(statement_); }
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;

  /// Whether there is another row.
  bool step() {
    int status = sqlite3_step(statement_);
    // Where waiting could deadlock, SQLite gives up at once; starting again is then safe.
    for (int tries = 0; status == SQLITE_BUSY && tries < 10; ++tries) {
      sqlite3_reset(statement_);
      sqlite3_sleep(20 << tries);
      status = sqlite3_step(statement_);
    }
    if (status != SQLITE_ROW && status != SQLITE_DONE) cache_.fail();
    return status == SQLITE_ROW;
  }

  std::string text(int column) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return bytes == nullptr ? "" : std::string(bytes, sqlite3_column_bytes(statement_, column));
  }
  int integer(int column) { return sqlite3_column_int(statement_, column); }

 private:
  const Cache& cache_;
  sqlite3_stmt* statement_ = nullptr;
};

Cache::Cache(std::string path) : path_(std::move(path)), database_(nullptr, sqlite3_close) {
  const std::lock_guard lock(mutex_);
  std::error_code error;
  // SQLite would take a file of one byte for an empty database.
  if (std::filesystem::file_size(path_, error) == 1) refuse("is not a topofront cache");
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(std::filesystem::absolute(path_).c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
  database_.reset(opened);
  if (status != SQLITE_OK) fail();
  sqlite3_busy_timeout(opened, kPatienceMs);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1,
                    nullptr);  // even closing may not write until it is known to be ours
  const bool exists = check_existing();
  sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
  const auto execute = [&](const std::string& sql) { Statement(*this, sql).step(); };
  if (!exists) {
    execute("BEGIN IMMEDIATE");
    execute(
        "CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, value TEXT NOT NULL, seal TEXT NOT NULL)");
    execute(fmt::format("PRAGMA application_id = {}", kApplicationId));
    execute(fmt::format("PRAGMA user_version = {}", kCacheFormat));
    execute("COMMIT");
  }
  execute("PRAGMA journal_mode = WAL");
  execute("PRAGMA synchronous = NORMAL");
}

Cache::~Cache() {
  const auto until_closed = Cleanup::hold();
  database_.reset();
}

/// Closing removes SQLite's side files. If a statement is stuck they stay, and the next run takes them in.
void Cache::close_for_good() {
  if (mutex_.try_lock_for(std::chrono::milliseconds(500))) database_.reset();
}

/// False if the database is empty.
bool Cache::check_existing() {
  Statement header(*this,
                   "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) FROM "
                   "pragma_application_id, pragma_user_version");
  header.step();
  if (header.integer(0) == 0 && header.integer(1) == 0 && header.integer(2) == 0) return false;
  if (header.integer(0) != kApplicationId) refuse("is not a topofront cache");
  if (header.integer(1) > kCacheFormat)
    refuse(fmt::format("has format version {}, from a newer topofront", header.integer(1)));
  is_older_ = header.integer(1) < kCacheFormat;
  if (Statement check(*this, "PRAGMA integrity_check(1)"); !check.step() || check.text(0) != "ok")
    refuse("is damaged");
  for (Statement rows(*this, "SELECT key, value, seal FROM results"); rows.step();) {
    if (seal(rows.text(0), rows.text(1)) != rows.text(2)) refuse("is damaged");
  }
  return true;
}

std::optional<std::string> Cache::get(const std::string& key) {
  const std::lock_guard lock(mutex_);
  Statement query(*this, "SELECT value FROM results WHERE key = ?", {key});
  if (!query.step()) return {};
  ++reused_;
  return query.text(0);
}

void Cache::put(const std::string& key, const std::string& value) {
  const std::string sealed = seal(key, value);
  const std::lock_guard lock(mutex_);
  if (is_older_) Statement(*this, fmt::format("PRAGMA user_version = {}", kCacheFormat)).step();
  is_older_ = false;
  Statement(*this, "INSERT OR REPLACE INTO results VALUES (?, ?, ?)", {key, value, sealed}).step();
  ++stored_;
}

void Cache::refuse(const std::string& why) const {
  throw InputError(
      {path_},
      fmt::format("this file {}, and has been left as it is; remove it, or give --cache another", why));
}

void Cache::fail() const {
  const int code = sqlite3_errcode(database_.get());
  const char* message = sqlite3_errmsg(database_.get());
  if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT || code == SQLITE_ERROR)
    refuse(fmt::format("is damaged or no cache ({})", message));
  throw RunError(fmt::format(
      "cannot use the cache {}: {}; check its folder and the free space, then run the same command to go on",
      path_, message));
}

}  // namespace topofront
