#include "search/common_front.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>

#include "engine/base/digest.hpp"

namespace topofront {
namespace {

/// For each family: no deeper level is opened once one is this wide, or after so many steps.
constexpr size_t kWideLevel = 2048;
constexpr Count kMostOpeningSteps = 150'000;
constexpr size_t kTrialsPerFamily = 24;
constexpr size_t kMostWeighed = 2000;
constexpr int kMostTrials = 200;

/// Level by level, so that no large range is left for one shard.
void open_ranges(Examiner& examiner, const Effort& effort, std::vector<Task>& tasks) {
  std::map<size_t, std::vector<Task>> levels;
  for (Task& task : std::exchange(tasks, {}))
    (task.is_range() ? levels[task.section] : tasks).push_back(std::move(task));
  for (auto& [section, level] : levels) {
    const Count last_step = effort.steps() + kMostOpeningSteps;
    std::erase_if(level, [&](Task& task) {
      if (!examiner.screen().is_beaten(task.hope)) return false;
      examiner.advance(std::move(task), Examiner::never_yield, tasks);
      return true;
    });
    while (!level.empty() && level.size() < kWideLevel && effort.steps() < last_step) {
      std::vector<Task> found;
      for (Task& range : std::exchange(level, {})) {
        const auto known = std::ssize(found);
        if (effort.steps() < last_step) {
          examiner.advance(std::move(range), Examiner::never_yield, found);
          std::for_each(found.begin() + known, found.end(), [&](Task& task) { task.brood = effort.steps(); });
        } else {
          found.push_back(std::move(range));
        }
      }
      for (Task& task : found) (task.is_range() ? level : tasks).push_back(std::move(task));
    }
    for (Task& range : level) tasks.push_back(std::move(range));
  }
}

/// Chooses which shape to evaluate next.
class Trials {
 public:
  Trials(const Screen& screen, std::vector<Task>& tasks) : screen_(screen), tasks_(tasks) { take_stock(); }

  /// Of the shapes that are still in the race.
  [[nodiscard]] Work work_left() const { return work_left_; }

  /// The shape that would spare the most for its own work, were it as good as its hope. Nothing if none
  /// within `budget` is worth it.
  std::optional<size_t> choose(Work budget) {
    std::optional<size_t> best;
    double best_yield = kLeastYield;
    for (const size_t place : hopefuls()) {
      const Task& task = tasks_[place];
      if (task.all_work > std::min(budget, too_costly_) || wasted_[task.section] > task.all_work) continue;
      const Work spared = spared_by(task.hope);
      if (spared / task.all_work <= best_yield) continue;
      best = place;
      best_yield = spared / task.all_work;
      promised_ = spared;
    }
    return best;
  }

  /// After the chosen shape has been evaluated and removed. If it spared little, its family's bounds
  /// are too hopeful, and the next must clear the constraints by more. If it took a full evaluation to show
  /// that, no shape that is nearly as costly is tried.
  void learn(const Task& tried, Work spent) {
    const Work before = work_left_;
    take_stock();
    if (before - work_left_ >= promised_ / 4) return;
    wasted_[tried.section] += spent;
    if (std::isfinite(tried.headroom)) least_headroom_[tried.section] = tried.headroom * kMoreHeadroom;
    if (spent > tried.all_work / 2) too_costly_ = std::min(too_costly_, tried.all_work / 2);
  }

 private:
  static constexpr double kLeastYield = 0.5;
  static constexpr double kMoreHeadroom = 1.03;

  void take_stock() {
    live_.clear();
    work_left_ = 0;
    for (size_t place = 0; place < tasks_.size(); ++place) {
      if (tasks_[place].is_range() || screen_.is_beaten(tasks_[place].hope)) continue;
      live_.push_back(place);
      work_left_ += tasks_[place].likely_work();
    }
  }

  /// Of each family, some from all along the front of its hopes.
  [[nodiscard]] std::vector<size_t> hopefuls() {
    std::map<size_t, std::vector<size_t>> families;
    for (const size_t place : live_) {
      const Task& task = tasks_[place];
      if (task.headroom >= least_headroom_[task.section]) families[task.section].push_back(place);
    }
    std::vector<size_t> chosen;
    for (auto& [section, places] : families) {
      std::vector<const Point*> hopes;
      for (const size_t place : places) hopes.push_back(&tasks_[place].hope);
      const DominanceIndex index(std::move(hopes));
      std::erase_if(places, [&](size_t place) { return index.dominated(tasks_[place].hope); });
      const size_t stride = places.size() / kTrialsPerFamily + 1;
      for (size_t i = stride / 2; i < places.size(); i += stride) chosen.push_back(places[i]);
    }
    return chosen;
  }

  [[nodiscard]] Work spared_by(const Point& point) const {
    const size_t stride = live_.size() / kMostWeighed + 1;
    Work spared = 0;
    for (size_t i = 0; i < live_.size(); i += stride)
      spared += dominates(point, tasks_[live_[i]].hope) ? tasks_[live_[i]].likely_work() : 0;
    return spared * static_cast<double>(stride);
  }

  const Screen& screen_;
  std::vector<Task>& tasks_;
  std::vector<size_t> live_;
  Work work_left_ = 0;
  Work promised_ = 0;
  Work too_costly_ = kEndlessWork;
  std::map<size_t, Work> wasted_;
  std::map<size_t, double> least_headroom_;
};

void sort_by_hope(std::vector<Task>& tasks) {
  std::stable_sort(tasks.begin(), tasks.end(), [](const Task& a, const Task& b) { return a.hope < b.hope; });
}

}  // namespace

void find_common_front(Examiner& examiner, const Effort& effort, Count shares, std::vector<Task>& tasks) {
  open_ranges(examiner, effort, tasks);
  if (!examiner.screen().prunes()) return;
  sort_by_hope(tasks);
  const Work start = effort.spent();
  Trials trials(examiner.screen(), tasks);
  for (int trial = 0; trial < kMostTrials; ++trial) {
    const auto place =
        trials.choose(trials.work_left() / static_cast<double>(2 * shares) - (effort.spent() - start));
    if (!place) break;
    const Task task = std::move(tasks[*place]);
    tasks.erase(tasks.begin() + static_cast<Count>(*place));
    const Work before = effort.spent();
    examiner.advance(task, Examiner::never_yield, tasks);
    trials.learn(task, effort.spent() - before);
  }
  open_ranges(examiner, effort, tasks);
}

std::string deal(std::vector<Task>& tasks, const Screen& screen, const Shard& shard) {
  sort_by_hope(tasks);
  // The shapes of one opening differ in one parameter, so the best of them tends to prune the rest. They stay
  // together unless that is too much for one shard.
  const auto is_live = [&](const Task& task) { return !task.is_range() && !screen.is_beaten(task.hope); };
  std::map<Count, Work> brood_work;
  Work all_work = 0;
  for (const Task& task : tasks) {
    if (!is_live(task)) continue;
    brood_work[task.brood] += task.likely_work();
    all_work += task.likely_work();
  }
  // Each goes to the shard with the least work so far, so that all get their share of the promising ones.
  using Load = std::pair<Work, Count>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (Count index = 0; index < shard.count; ++index) loads.emplace(0, index);
  const auto least_loaded = [&](Work work) {
    const auto [load, index] = loads.top();
    loads.pop();
    loads.emplace(load + work, index);
    return index;
  };
  std::map<Count, Count> owners;
  Count turn = 0;
  const auto owner_of = [&](const Task& task) {
    if (!is_live(task)) return turn++ % shard.count;
    if (task.brood == 0 || brood_work[task.brood] > all_work / static_cast<double>(4 * shard.count))
      return least_loaded(task.likely_work());
    if (!owners.contains(task.brood)) owners[task.brood] = least_loaded(brood_work[task.brood]);
    return owners[task.brood];
  };
  std::string shares = fmt::format("bounds={}", screen.uses_bounds());
  for (Task& task : std::exchange(tasks, {})) {
    const Count owner = owner_of(task);
    shares += fmt::format(" {}:{}", owner,
                          task.is_range() ? std::to_string(task.range.steps.ends.min) : task.shape.name());
    if (shares.size() > 65536) shares = digest(shares);
    if (owner == shard.index) tasks.push_back(std::move(task));
  }
  return digest(shares);
}

}  // namespace topofront
