// Shapes stream from the families in batches, and each batch is screened in parallel as far as
// formulas and bounds go. Shapes that need dear work wait in a pool of bounded size, and are then
// taken in the lexicographic order of their optimistic scores. Whatever could prune a shape comes
// before it in that order, so little dear work is wasted. Shapes that found no room in the pool are
// met again in another pass, by which time the front prunes most of them.
#include "search/search.hpp"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>

#include "engine/random.hpp"
#include "search/candidates.hpp"
#include "search/screen.hpp"

namespace topofront {
namespace {

constexpr size_t kBatchSize = 8192;
constexpr int kMostPasses = 3;

/// Calls `work` for 0, 1, 2, ... on all threads, starting them in that order. Each call is isolated:
/// a thread that waits inside one must not pick up another, and with it a second lease on memory.
void in_order(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), [&](int /*thread*/) {
    for (size_t i = next++; i < count && !tbb::is_current_task_group_canceling(); i = next++)
      tbb::this_task_arena::isolate([&] { work(i); });
  });
}

class SearchRun {
 public:
  SearchRun(const Scenario& scenario, const std::vector<const Metric*>& columns, const Settings& settings,
            const SearchOptions& options)
      : scenario_(scenario),
        columns_(columns),
        settings_(settings),
        options_(options),
        candidates_(scenario, settings, options.max_candidates),
        prunes_(options.prune && !options.keep_all),
        screen_(scenario, options.prune, prunes_ ? &archive_ : nullptr),
        workers_(Worker{blank_statistics(), {}}) {}

  SearchResult run() {
    // Shapes are dealt at random: a family's loops would lock a plain rotation to its dear or its cheap ones.
    std::vector<bool> wanted(candidates_.shapes(), true);
    for (Count place = 0; place < candidates_.shapes() && options_.shard.count > 1; ++place)
      wanted[place] = Random(place).below(options_.shard.count) == options_.shard.index;
    own_shapes_ = std::count(wanted.begin(), wanted.end(), true);
    for (int pass = 1; std::find(wanted.begin(), wanted.end(), true) != wanted.end(); ++pass)
      wanted = run_pass(wanted, pass == kMostPasses);
    SearchResult result{
        collect_rows(), blank_statistics(), {candidates_.notes().begin(), candidates_.notes().end()}};
    for (const Worker& worker : workers_) add(result.statistics, worker.statistics);
    for (const Row& row : result.rows) {
      const auto& all = scenario_.selections;
      const auto own = std::find_if(all.begin(), all.end(),
                                    [&](const Selection& s) { return s.family == row.design.shape.family; });
      result.statistics.families[own - all.begin()].on_front += row.on_front ? 1 : 0;
    }
    return result;
  }

 private:
  struct Waiting {
    Count place;
    Offer offer;
    Point hope;  // the best optimistic point among its values of p; empty once it is settled
  };

  struct Worker {
    Statistics statistics;
    std::vector<Row> rows;
  };

  static bool more_promising(const Waiting& a, const Waiting& b) {
    return std::tie(a.hope, a.place) < std::tie(b.hope, b.place);
  }

  [[nodiscard]] Statistics blank_statistics() const {
    return {std::vector<Tally>(scenario_.selections.size()),
            std::vector<Count>(scenario_.constraints.size())};
  }

  static void add(Statistics& sum, const Statistics& part) {
    for (size_t i = 0; i < sum.families.size(); ++i) {
      sum.families[i].rejected += part.families[i].rejected;
      sum.families[i].pruned += part.families[i].pruned;
      sum.families[i].feasible += part.families[i].feasible;
    }
    for (size_t i = 0; i < sum.removed_by.size(); ++i) sum.removed_by[i] += part.removed_by[i];
    for (size_t i = 0; i < kStages; ++i) sum.reached[i] += part.reached[i];
    sum.left_out += part.left_out;
    sum.met_empty = sum.met_empty || part.met_empty;
  }

  /// Returns the shapes that are left for another pass.
  std::vector<bool> run_pass(const std::vector<bool>& wanted, bool is_last) {
    std::vector<bool> left(wanted.size());
    std::vector<Waiting> batch;
    std::vector<Waiting> pool;
    const auto screen_batch = [&] {
      in_order(batch.size(), [&](size_t i) { batch[i].hope = settle(batch[i].offer, !prunes_); });
      for (Waiting& waiting : batch) {
        if (!waiting.hope.empty()) pool.push_back(std::move(waiting));
      }
      batch.clear();
      if (pool.size() <= options_.pool_size) return;
      if (is_last) return drain(pool);
      const auto half = pool.begin() + static_cast<Count>(options_.pool_size / 2);
      std::nth_element(pool.begin(), half, pool.end(), more_promising);
      std::for_each(half, pool.end(), [&](const Waiting& waiting) { left[waiting.place] = true; });
      pool.erase(half, pool.end());
    };
    // Errors of a candidate pass through the family's walk, which gives them the scenario's place.
    candidates_.each_shape([&](Count place) { return wanted.at(place); },
                           [&](Count place, Offer offer) {
                             batch.push_back({place, std::move(offer), {}});
                             if (batch.size() == kBatchSize) screen_batch();
                           });
    located(scenario_.where, [&] {
      screen_batch();
      drain(pool);
    });
    return left;
  }

  void drain(std::vector<Waiting>& pool) {
    tbb::parallel_sort(pool.begin(), pool.end(), more_promising);
    in_order(pool.size(), [&](size_t i) { settle(pool[i].offer, true); });
    pool.clear();
  }

  /// Screens a shape with each of its values of p. If dear work is needed and not allowed, nothing
  /// is recorded and the shape's best hope is returned.
  Point settle(const Offer& offer, bool allow_dear) {
    Analysis analysis(offer.shape, settings_);
    Worker& worker = workers_.local();
    if (!allow_dear || options_.max_dear_links < kUnbounded) {
      std::vector<std::pair<Count, Verdict>> verdicts;
      Point hope;
      candidates_.each_p(offer, analysis, [&](Count p) {
        Verdict verdict = screen_.run(analysis, p, false);
        if (verdict.kind == Verdict::Kind::pending && (hope.empty() || verdict.point < hope))
          hope = verdict.point;
        if (verdicts.size() <= kBatchSize) verdicts.emplace_back(p, std::move(verdict));
      });
      if (!hope.empty() && !allow_dear) return hope;
      if (!hope.empty() && !may_spend(analysis)) {
        ++worker.statistics.left_out;
        return {};
      }
      if (hope.empty() && verdicts.size() <= kBatchSize) {
        for (auto& [p, verdict] : verdicts) record(worker, offer, analysis, p, std::move(verdict));
        report_progress();
        return {};
      }
    }
    candidates_.each_p(offer, analysis,
                       [&](Count p) { record(worker, offer, analysis, p, screen_.run(analysis, p, true)); });
    report_progress();
    return {};
  }

  bool may_spend(Analysis& analysis) {
    const Wide links = analysis.degrees().links;
    return links <= options_.max_dear_links / 4 &&
           (dear_links_ += static_cast<Count>(links)) <= options_.max_dear_links;
  }

  void report_progress() {
    if (options_.progress) options_.progress("searching", ++settled_, own_shapes_);
  }

  void record(Worker& worker, const Offer& offer, Analysis& analysis, Count p, Verdict verdict) {
    Statistics& statistics = worker.statistics;
    Tally& tally = statistics.families[offer.selection];
    statistics.met_empty = statistics.met_empty || verdict.met_empty;
    for (size_t stage = 0; stage < kStages; ++stage)
      statistics.reached[stage] += verdict.stages >> stage & 1U;
    if (verdict.kind == Verdict::Kind::rejected) {
      ++tally.rejected;
      ++statistics.removed_by[verdict.constraint];
    } else if (verdict.kind == Verdict::Kind::pruned) {
      ++tally.pruned;
    } else {
      ++tally.feasible;
      if (!options_.keep_all && archive_.dominated(verdict.point)) return;
      Row row = screen_.row(analysis, p, std::move(verdict), columns_);
      // Distances that are known now would have to be found again for a row that stays on the front.
      if (options_.keep_all || analysis.has_searched()) complete(row, analysis, columns_, true);
      if (options_.keep_all) {
        worker.rows.push_back(std::move(row));
      } else {
        archive_.add(std::move(row));
      }
    }
  }

  std::vector<Row> collect_rows() {
    std::vector<Row> rows = archive_.take();
    for (Worker& worker : workers_) {
      rows.insert(rows.end(), std::make_move_iterator(worker.rows.begin()),
                  std::make_move_iterator(worker.rows.end()));
      worker.rows = {};
    }
    tbb::parallel_sort(rows.begin(), rows.end(), report_order);
    if (options_.keep_all) mark_front(rows);
    located(scenario_.where, [&] { complete_front(rows); });
    return rows;
  }

  /// Rows of one shape lie side by side, and share one analysis.
  void complete_front(std::vector<Row>& rows) {
    std::vector<std::vector<Row*>> shapes;
    for (Row& row : rows) {
      if (!row.on_front || std::all_of(row.values.begin(), row.values.end(),
                                       [](const auto& value) { return value && !value->estimated; }))
        continue;
      if (shapes.empty() || shapes.back()[0]->design.shape != row.design.shape) shapes.emplace_back();
      shapes.back().push_back(&row);
    }
    std::atomic<Count> done = 0;
    in_order(shapes.size(), [&](size_t i) {
      const std::vector<Row*>& alike = shapes[shapes.size() - 1 - i];  // the largest first
      Analysis analysis(alike[0]->design.shape, settings_);
      for (Row* row : alike) complete(*row, analysis, columns_);
      if (options_.progress) options_.progress("filling in the front", ++done, std::ssize(shapes));
    });
  }

  const Scenario& scenario_;
  const std::vector<const Metric*>& columns_;
  const Settings& settings_;
  const SearchOptions& options_;
  Candidates candidates_;
  bool prunes_;
  Archive archive_;
  Screen screen_;
  tbb::enumerable_thread_specific<Worker> workers_;
  Count own_shapes_ = 0;
  std::atomic<Count> settled_ = 0;
  std::atomic<Count> dear_links_ = 0;
};

}  // namespace

SearchResult search(const Scenario& scenario, const std::vector<const Metric*>& columns,
                    const Settings& settings, const SearchOptions& options) {
  return SearchRun(scenario, columns, scenario.settings(settings), options).run();
}

}  // namespace topofront
