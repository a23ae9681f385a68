#include "search/common_front.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>

namespace topofront {
namespace {

/// For each family: no deeper level is opened once one is this wide, or after so many steps.
constexpr size_t kWideLevel = 2048;
constexpr Count kMostOpeningSteps = 150'000;
constexpr size_t kTrialsPerFamily = 24;
constexpr size_t kMostWeighed = 2000;
constexpr int kMostTrials = 200;

bool never_yield(const Point& /*hope*/) { return false; }

/// Level by level, so that no large range is left for one shard.
void open_ranges(Examiner& examiner, const Effort& effort, std::vector<Task>& tasks) {
  std::map<size_t, std::vector<Task>> levels;
  for (Task& task : std::exchange(tasks, {}))
    (task.is_range() ? levels[task.selection] : tasks).push_back(std::move(task));
  for (auto& [selection, level] : levels) {
    const Count last_step = effort.steps() + kMostOpeningSteps;
    std::erase_if(level, [&](Task& task) {
      if (!examiner.screen().is_beaten(task.hope)) return false;
      examiner.advance(std::move(task), never_yield, tasks);
      return true;
    });
    while (!level.empty() && level.size() < kWideLevel && effort.steps() < last_step) {
      std::vector<Task> found;
      for (Task& range : std::exchange(level, {})) {
        if (effort.steps() < last_step) {
          examiner.advance(std::move(range), never_yield, found);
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

  /// The shape that would spare the most for its own work, were it as good as its hope. A family whose hopes
  /// have come to little is believed less. Nothing if none within `budget` is worth it.
  std::optional<size_t> choose(Work budget) {
    std::optional<size_t> best;
    double best_yield = 0;
    for (const size_t place : hopefuls()) {
      const Task& task = tasks_[place];
      const Work spared = spared_by(task.hope);
      const double yield = spared * std::pow(kDoubt, disappointments_[task.selection]) / task.all_work;
      if (task.all_work > budget || yield <= std::max(best_yield, kLeastYield)) continue;
      best = place;
      best_yield = yield;
      promised_ = spared;
    }
    return best;
  }

  /// After the chosen shape, of this selection, has been evaluated and removed.
  void learn(size_t selection) {
    const Work before = work_left_;
    take_stock();
    if (before - work_left_ < promised_ / 4) ++disappointments_[selection];
  }

 private:
  static constexpr double kDoubt = 0.1;
  static constexpr double kLeastYield = 0.5;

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
  [[nodiscard]] std::vector<size_t> hopefuls() const {
    std::map<size_t, std::vector<size_t>> families;
    for (const size_t place : live_) families[tasks_[place].selection].push_back(place);
    std::vector<size_t> chosen;
    for (const auto& [selection, places] : families) {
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
  std::map<size_t, int> disappointments_;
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
    Task task = std::move(tasks[*place]);
    tasks.erase(tasks.begin() + static_cast<Count>(*place));
    const size_t selection = task.selection;
    examiner.advance(std::move(task), never_yield, tasks);
    trials.learn(selection);
  }
  open_ranges(examiner, effort, tasks);
}

std::vector<Task> deal(std::vector<Task> tasks, const Screen& screen, const Shard& shard) {
  sort_by_hope(tasks);
  // Each shape goes to the shard with the least work so far, so that all get their share of the promising
  // ones.
  using Load = std::pair<Work, Count>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (Count index = 0; index < shard.count; ++index) loads.emplace(0, index);
  std::vector<Task> own;
  Count turn = 0;
  for (Task& task : tasks) {
    Count index = loads.top().second;
    if (task.is_range() || screen.is_beaten(task.hope)) {
      index = turn++ % shard.count;
    } else {
      const Work load = loads.top().first + task.likely_work();
      loads.pop();
      loads.emplace(load, index);
    }
    if (index == shard.index) own.push_back(std::move(task));
  }
  return own;
}

}  // namespace topofront
