#include "engine/base/memory.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "engine/base/control_group.hpp"
#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"
#include "engine/plugin/rational.hpp"

namespace topofront {
MemoryBudget::Lease::Lease(MemoryBudget& budget, Count bytes)
    : budget_(budget), bytes_(std::min(bytes, budget.total_)) {
  std::unique_lock lock(budget_.mutex_);
  budget_.released_.wait(lock, [&] { return bytes_ <= budget_.total_ - budget_.leased_; });
  budget_.leased_ += bytes_;
}

MemoryBudget::Lease::~Lease() {
  const std::lock_guard lock(budget_.mutex_);
  budget_.leased_ -= bytes_;
  budget_.released_.notify_all();
}

void require_memory(Count needed, Count allowed, std::string_view what) {
  if (needed <= allowed) return;
  throw RunError(
      fmt::format("{} needs {} of memory and the limit is {}; raise --memory, or choose a smaller network",
                  what, format_bytes(needed), format_bytes(allowed)));
}

Count default_memory() {
  Count limit =
      std::min(mul_capped(sysconf(_SC_PHYS_PAGES), sysconf(_SC_PAGESIZE)), control_group_limits().bytes);
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur < static_cast<rlim_t>(limit)) {
    limit = static_cast<Count>(space.rlim_cur);
  }
  return limit / 4 * 3;
}

Count parse_bytes(std::string_view text) {
  std::string plain = lowercase(trim(text));
  if (plain.ends_with('b')) plain.resize(plain.size() - (plain.ends_with("ib") ? 2 : 1));
  const size_t unit = plain.empty() ? std::string::npos : std::string_view("kmgt").find(plain.back());
  if (unit != std::string::npos) plain.pop_back();
  const auto number = Rational::parse(trim(plain));
  const Count bytes =
      number ? (*number * (unit == std::string::npos ? 1 : Count{1024} << (10 * unit))).floor() : 0;
  if (bytes <= 0)
    throw InputError(fmt::format("--memory must be a size such as 512M or 8G, not {}", quote(text)));
  return bytes;
}

std::string format_bytes(Count bytes) {
  if (bytes < 1024) return counted(bytes, "byte");
  auto size = static_cast<double>(bytes) / 1024;
  const char* unit = "KMGTPE";
  for (; size >= 1024; ++unit) size /= 1024;
  return fmt::format("{:.1f} {}iB", size, *unit);
}

}  // namespace topofront
