// A best-first branch and bound. Families with few shapes are listed, and the others start as a few wide
// ranges. Whatever bounds do not settle waits on the agenda, and threads take the most promising task:
// they split a range, or take a shape through its costly stages. A shape whose true scores turn out worse
// than the hopes of others goes back to wait, so that cuts and loads are mostly found for the front alone.
#include "search/search.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "engine/base/random.hpp"
#include "engine/base/text.hpp"
#include "engine/design/family_traits.hpp"
#include "search/common_front.hpp"
#include "search/survey.hpp"

namespace topofront {
namespace {

constexpr size_t kBatchSize = 4096;
/// The survey's estimate is optimistic, so this is a limit of last resort.
constexpr Count kMostStepsTaken = 4 * kMaxSearchSteps;
/// A search that may be cut short spends on a first front what one of so many shards would.
constexpr Count kSharesOfFirstFront = 8;

class SearchRun {
 public:
  SearchRun(const Scenario& scenario, const std::vector<const Metric*>& columns, const Settings& settings,
            const SearchOptions& options)
      : columns_(columns),
        options_(options),
        settings_(scenario.settings(settings)),
        candidates_(scenario, options.few_steps),
        effort_(options),
        examiner_(candidates_, columns, settings_, options, effort_),
        agenda_(options.pool_size, [this](const Point& hope) { return examiner_.screen().is_beaten(hope); }),
        threads_(is_capped() ? 1 : tbb::this_task_arena::max_concurrency()) {}

  SearchResult run() {
    if (!is_capped()) survey_ = survey(candidates_, settings_, options_);
    settings_.tick = [this](Count /*done*/, Count /*total*/) { keep_watch(); };
    SearchResult result{.notes = {survey_.notes.begin(), survey_.notes.end()}};
    const auto until_stopped = [&](const auto& phase) {
      try {
        located(candidates_.scenario().where, phase);
      } catch (const Stopped&) {
        result.is_incomplete = true;
      }
    };
    until_stopped([&] { explore(); });
    result.rows = examiner_.take_rows();
    tbb::parallel_sort(result.rows.begin(), result.rows.end(), report_order);
    result.doubts = examiner_.doubts();
    keep_open_doubts(result.doubts, result.rows);
    if (options_.keep_all) mark_front(result.rows);
    until_stopped([&] { complete_front(result.rows); });
    result.deal = deal_;
    result.statistics = examiner_.statistics();
    result.statistics.work = effort_.spent();
    result.is_incomplete = result.is_incomplete || result.statistics.left_out > 0;
    settings_.tick = {};  // it would stop the last counts too
    for (Row& row : result.rows) finish(row, result);
    return result;
  }

 private:
  [[nodiscard]] bool is_capped() const { return options_.max_work < kEndlessWork; }

  /// Split ports and free copies give so many candidates that few of them could wait on the agenda. The front
  /// of a family with formulas for all its values is then found first, and rules most of them out.
  void explore() {
    const bool has_many = settings_.model.hardware.endpoint_gbps ||
                          candidates_.sections() > candidates_.scenario().selections.size();
    const bool scouts = has_many && examiner_.screen().prunes();
    std::array<std::vector<size_t>, 2> sections;
    for (size_t i = 0; i < candidates_.sections(); ++i)
      sections[scouts && traits_of(*candidates_.selection(i).family).is_scout ? 0 : 1].push_back(i);
    if (!sections[0].empty()) scout(sections[0]);
    explore(sections[1]);
  }

  /// Shards all do this, each from one thread, so that they stay in step.
  void scout(const std::vector<size_t>& sections) {
    const int threads = std::exchange(threads_, options_.shard.count > 1 ? 1 : threads_);
    examiner_.set_in_step(options_.shard.count > 1);
    std::vector<Task> tasks;
    for (const size_t i : sections) begin(i, true, tasks);
    schedule(std::move(tasks));
    work_through_agenda();
    threads_ = threads;
  }

  /// Appends the section's outermost ranges, or if asked, its shapes if they are few.
  void begin(size_t section, bool takes_few, std::vector<Task>& tasks) {
    if (candidates_.ranges(section) != nullptr) examiner_.begin(section, tasks);
    if (!candidates_.few_shapes(section) || !takes_few) return;
    candidates_.each_shape(
        section, [](Count /*place*/) { return true; },
        [&](const Offer& offer) { examiner_.consider(offer, tasks); });
  }

  void explore(const std::vector<size_t>& sections) {
    const bool is_shared = options_.shard.count > 1;
    const bool starts_cheaply =
        is_shared || (options_.deadline && !is_capped() && examiner_.screen().prunes());
    std::vector<Task> tasks;
    examiner_.set_in_step(is_shared);
    for (const size_t i : sections) begin(i, starts_cheaply, tasks);
    if (starts_cheaply)
      find_common_front(examiner_, effort_, is_shared ? options_.shard.count : kSharesOfFirstFront, tasks);
    examiner_.set_in_step(false);
    if (is_shared) deal_ = deal(tasks, examiner_.screen(), options_.shard);
    schedule(std::move(tasks));
    for (const size_t i : sections) {
      if (candidates_.ranges(i) == nullptr && !(candidates_.few_shapes(i) && starts_cheaply)) list(i);
    }
    work_through_agenda();
  }

  void work_through_agenda() {
    tbb::task_group group;
    hire(group);
    group.wait();
    rethrow();
  }

  /// Screens a section's shapes in batches.
  void list(size_t section) {
    std::vector<Offer> batch;
    const auto screen_batch = [&] {
      in_order(batch.size(), [&](size_t i) {
        std::vector<Task> tasks;
        examiner_.consider(batch[i], tasks);
        schedule(std::move(tasks));
      });
      batch.clear();
    };
    const auto is_own = [&](Count place) {
      return Random(place).below(options_.shard.count) == options_.shard.index;
    };
    candidates_.each_shape(section, is_own, [&](Offer offer) {
      batch.push_back(std::move(offer));
      if (batch.size() == kBatchSize) screen_batch();
    });
    screen_batch();
  }

  /// Puts the tasks on the agenda, and does those that find no room.
  void schedule(std::vector<Task> tasks) {
    agenda_.put(tasks);
    work_off(std::move(tasks));
  }

  /// From the last.
  void work_off(std::vector<Task> tasks) {
    const Examiner::Yields yields = [this](const Point& hope) { return agenda_.has_better(hope); };
    keep_watch();
    while (!tasks.empty()) {
      Task task = std::move(tasks.back());
      tasks.pop_back();
      std::vector<Task> more;
      const bool is_live = options_.progress && !task.is_range() && !examiner_.screen().is_beaten(task.hope);
      if (is_live) likely_done_ += task.likely_work();
      examiner_.advance(std::move(task), yields, more);
      agenda_.put(more);
      tasks.insert(tasks.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
      keep_watch();
    }
  }

  /// Starts another worker if there is a thread and a task for one. A worker that finds no task ends
  /// rather than waits, which frees its thread to help with the others' kernels.
  void hire(tbb::task_group& group) {
    int busy = workers_;
    if (busy >= threads_ || agenda_.size() == 0 || !workers_.compare_exchange_strong(busy, busy + 1)) return;
    group.run([this, &group] {
      for (std::vector<Task> tasks = agenda_.take(); !tasks.empty(); tasks = agenda_.take()) {
        hire(group);
        if (!guarded([&] { work_off(std::move(tasks)); })) return;
      }
      --workers_;
    });
  }

  /// Calls `work` for 0, 1, 2, ... on all threads, starting them in that order.
  void in_order(size_t count, const std::function<void(size_t)>& work) {
    std::atomic<size_t> next = 0;
    tbb::parallel_for(0, threads_, [&](int /*thread*/) {
      guarded([&] {
        for (size_t i = next++; i < count; i = next++) work(i);
      });
    });
    rethrow();
  }

  /// A thread that waits inside the work must not pick up other work, and with it a second lease on memory.
  /// Nor may an exception reach oneTBB, which would cut the other threads' loops short without telling them.
  bool guarded(const std::function<void()>& work) {
    try {
      tbb::this_task_arena::isolate(work);
      return true;
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!error_) error_ = std::current_exception();
      effort_.stop();
      return false;
    }
  }

  void rethrow() {
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
  }

  /// Stops the search when it must, and shows its progress a few times a second.
  void keep_watch() {
    effort_.check();
    if (effort_.steps() > kMostStepsTaken) {
      throw InputError(
          fmt::format("the space is past the limit of {} candidates, as bounds rule out too few; give the "
                      "free parameters narrower ranges, or lower the max on nodes, endpoints or radix",
                      with_commas(kMaxSearchSteps)));
    }
    if (!options_.progress) return;
    const Clock::time_point now = Clock::now();
    Clock::time_point due = next_report_;
    if (now < due || !next_report_.compare_exchange_strong(due, now + std::chrono::milliseconds(200))) return;
    if (rows_to_fill_ > 0)
      return options_.progress("filling in the front", "",
                               static_cast<double>(rows_filled_) / static_cast<double>(rows_to_fill_));
    options_.progress("searching", stage_name(effort_.stage()), share_done());
  }

  [[nodiscard]] double share_done() const {
    if (!examiner_.screen().prunes())
      return std::min(
          0.99, effort_.spent() * static_cast<double>(options_.shard.count) / std::max(survey_.work, 1.0));
    // What waits and is not beaten yet. A range is taken to lead to as many steps as a few have so far.
    const Work done = likely_done_ + static_cast<double>(effort_.steps()) * kStepWork;
    Work left = 0;
    agenda_.sample([&](const Task& task, double weight) {
      if (!examiner_.screen().is_beaten(task.hope))
        left += weight * (task.is_range() ? 16 * kStepWork : task.likely_work());
    });
    return std::min(0.99, done / (done + left + 1));
  }

  /// Rows of one shape lie side by side, and share one analysis.
  void complete_front(std::vector<Row>& rows) {
    std::vector<std::vector<Row*>> shapes;
    for (Row& row : rows) {
      if (!row.on_front || is_capped() ||
          std::all_of(row.values.begin(), row.values.end(),
                      [](const auto& value) { return value && !value->estimated; }))
        continue;
      if (shapes.empty() || shapes.back()[0]->design.shape != row.design.shape) shapes.emplace_back();
      shapes.back().push_back(&row);
    }
    rows_to_fill_ = std::ssize(shapes);
    in_order(shapes.size(), [&](size_t i) {
      const std::vector<Row*>& alike = shapes[shapes.size() - 1 - i];  // the largest first
      keep_watch();
      const std::shared_ptr<Analysis> analysis = analysis_of(*alike[0]);
      const Shedding after_this(*analysis);
      for (Row* row : alike) complete(*row, *analysis, columns_);
      ++rows_filled_;
    });
  }

  [[nodiscard]] std::shared_ptr<Analysis> analysis_of(const Row& row) const {
    return row.known ? row.known : std::make_shared<Analysis>(row.design.shape, settings_);
  }

  /// A row of a search that was cut short still gets the values that take no time.
  void finish(Row& row, SearchResult& result) const {
    if (result.is_incomplete && row.on_front) {
      const std::shared_ptr<Analysis> analysis = analysis_of(row);
      const Shedding after_this(*analysis);
      complete_at_once(row, {*analysis, row.design.p, row.design.copies}, columns_);
    }
    row.known.reset();
    const auto& all = candidates_.scenario().selections;
    const auto own = std::find_if(all.begin(), all.end(),
                                  [&](const Selection& s) { return s.family == row.design.shape.family; });
    result.statistics.families[own - all.begin()].on_front += row.on_front ? 1 : 0;
  }

  const std::vector<const Metric*>& columns_;
  const SearchOptions& options_;
  Settings settings_;
  Candidates candidates_;
  Effort effort_;
  Examiner examiner_;
  Agenda agenda_;
  Survey survey_;
  std::string deal_;
  int threads_;
  std::atomic<int> workers_ = 0;
  std::mutex mutex_;
  std::exception_ptr error_;
  std::atomic<Clock::time_point> next_report_ = Clock::now();
  std::atomic<Work> likely_done_ = 0;
  Count rows_to_fill_ = 0;
  std::atomic<Count> rows_filled_ = 0;
};

}  // namespace

void SearchResult::take_in(SearchResult other) {
  is_incomplete = is_incomplete || other.is_incomplete;
  std::ranges::move(other.doubts, std::back_inserter(doubts));
  std::ranges::move(other.rows, std::back_inserter(rows));
}

void SearchResult::find_front(const std::vector<const Metric*>& columns,
                              const std::vector<Objective>& objectives) {
  std::sort(rows.begin(), rows.end(), report_order);
  for (Row& row : rows) row.point = scores(row, columns, objectives);
  mark_front(rows);
  keep_open_doubts(doubts, rows);
}

SearchResult search(const Scenario& scenario, const std::vector<const Metric*>& columns,
                    const Settings& settings, const SearchOptions& options) {
  if (options.must_stop()) return {.statistics = Statistics::blank(scenario), .is_incomplete = true};
  return SearchRun(scenario, columns, settings, options).run();
}

}  // namespace topofront
