#include "search/examiner.hpp"

#include <algorithm>

#include "engine/base/random.hpp"

namespace topofront {
namespace {

/// Less work than this is not worth a wait, nor are its results worth keeping for the report.
constexpr Work kLittleWork = 1e6;

unsigned bit_of(Step step) {
  return 1U << (static_cast<unsigned>(step.stage) + (step.is_sketch ? kStages : 0));
}

Beaten beaten_by(const RunningFront& front, const SearchOptions& options) {
  if (options.unwanted || !options.prune || options.keep_all) return options.unwanted;
  return [&front](const Point& point) { return front.dominated(point); };
}

}  // namespace

/// One look at a shape. Its runs of p are halved until bounds settle them, or one value is left.
class Examiner::Visit {
 public:
  /// Without `yields`, no costly work is done.
  Visit(Examiner& examiner, Task task, const Yields* yields)
      : examiner_(examiner),
        task_(std::move(task)),
        yields_(yields),
        analysis_(task_.known ? std::move(task_.known)
                              : std::make_shared<Analysis>(task_.shape, examiner.settings_)),
        shedding_(*analysis_) {}

  Analysis& analysis() { return *analysis_; }

  void run(const std::vector<Interval>& runs, std::vector<Task>& tasks) {
    task_.p.clear();
    has_many_p_ = !runs.empty() && runs.front().min != runs.back().max;
    for (const Interval& run : runs) narrow(run);
    if (task_.p.empty()) return;
    task_.all_work = building_work(*analysis_);
    for (const Stage stage : examiner_.screen_.stages())
      task_.all_work += (task_.paid & bit_of({stage})) == 0 ? stage_work(stage, *analysis_) : 0;
    task_.headroom = examiner_.screen_.headroom(*analysis_, task_.p[0].min);
    if (task_.paid != 0) task_.known = analysis_;
    tasks.push_back(std::move(task_));
  }

 private:
  void narrow(const Interval& run) {
    if (run.min > run.max) return;
    const Screen& screen = examiner_.screen_;
    examiner_.effort_.step();
    examiner_.effort_.check();
    const bool is_waiting = !task_.p.empty();
    if (screen.uses_bounds() && (is_waiting || run.min < run.max)) {
      Verdict verdict = screen.judge(*analysis_, run);
      // Once the shape has to wait, so may its other runs, unless it is their turn.
      if (verdict.kind != Verdict::Kind::pending ||
          (is_waiting && (yields_ == nullptr || (*yields_)(verdict.point))))
        return settle(run, std::move(verdict));
    }
    if (run.min == run.max) {
      return settle(run, screen.run(*analysis_, run.min,
                                    [&](Step step, const Point& hope) { return admit(step, hope); }));
    }
    for (const Interval& half : examiner_.candidates_.halves(task_.selection, run, examiner_.favours_high_p_))
      narrow(half);
  }

  bool admit(Step step, const Point& hope) {
    const bool is_paid = (task_.paid & bit_of(step)) != 0;
    if (is_paid && !is_paid_by_each_p(step.stage)) return true;
    const Work work = step_work(step, *analysis_);
    if (work == 0) return true;
    task_.next_work = work + (has_built_ ? 0 : building_work(*analysis_));
    if (yields_ == nullptr) return false;
    // Waiting costs the graph, which must be built again. A bill is not worth that, nor a sketch of the
    // distances, nor the distances themselves where they may spare the bills of other values of p and
    // no sketch has done so.
    const bool is_slight = step.stage == Stage::layout ||
                           (step.stage == Stage::distances &&
                            (step.is_sketch || (has_many_p_ && !analysis_->has_sketched_paths())));
    if (task_.paid != 0 && !is_slight && work > kLittleWork && (*yields_)(hope)) return false;
    is_left_out_ = !examiner_.effort_.spend(step.stage, task_.next_work);
    if (is_left_out_) return false;
    spent_ += task_.next_work;
    has_built_ = true;
    task_.paid |= bit_of(step);
    return true;
  }

  void settle(const Interval& run, Verdict verdict) {
    if (verdict.kind == Verdict::Kind::pending && !is_left_out_) {
      if (task_.p.empty() || verdict.point < task_.hope) task_.hope = std::move(verdict.point);
      task_.p.push_back(run);
      return;
    }
    Findings* const findings = examiner_.findings();
    if (findings != nullptr) count(findings->statistics, run, verdict);
    if (verdict.kind != Verdict::Kind::feasible) return;
    const bool keeps_all = examiner_.options_.keep_all;
    if (keeps_all ? examiner_.screen_.is_beaten(verdict.point) : examiner_.front_.dominated(verdict.point))
      return;
    if (findings == nullptr) return examiner_.front_.add({.point = std::move(verdict.point)});
    Row row = examiner_.screen_.row(*analysis_, run.min, std::move(verdict), examiner_.columns_);
    // Distances that are known now would have to be found again for a row that stays on the front.
    if (keeps_all || analysis_->has_searched()) complete(row, *analysis_, examiner_.columns_, true);
    if (!keeps_all && spent_ > 10 * kLittleWork) row.known = analysis_;
    if (keeps_all) {
      findings->rows.push_back(std::move(row));
    } else {
      examiner_.front_.add(std::move(row));
    }
  }

  void count(Statistics& statistics, const Interval& run, const Verdict& verdict) const {
    const Count candidates = examiner_.candidates_.count(task_.selection, run);
    Tally& tally = statistics.families[task_.selection];
    statistics.met_empty = statistics.met_empty || verdict.met_empty;
    for (size_t stage = 0; stage < kStages; ++stage)
      statistics.reached[stage] += verdict.stages >> stage & 1U;
    switch (verdict.kind) {
      case Verdict::Kind::rejected:
        tally.rejected = add_capped(tally.rejected, candidates);
        statistics.removed_by[verdict.constraint] =
            add_capped(statistics.removed_by[verdict.constraint], candidates);
        break;
      case Verdict::Kind::pruned: tally.pruned = add_capped(tally.pruned, candidates); break;
      case Verdict::Kind::feasible: ++tally.feasible; break;
      default: ++statistics.left_out;
    }
  }

  Examiner& examiner_;
  Task task_;
  const Yields* yields_;
  std::shared_ptr<Analysis> analysis_;
  Shedding shedding_;  // rows and tasks may keep the analysis, but not its memory
  Work spent_ = 0;
  bool has_many_p_ = false;
  bool has_built_ = false;
  bool is_left_out_ = false;
};

Examiner::Examiner(const Candidates& candidates, const std::vector<const Metric*>& columns,
                   const Settings& settings, const SearchOptions& options, Effort& effort)
    : candidates_(candidates),
      columns_(columns),
      settings_(settings),
      options_(options),
      effort_(effort),
      screen_(candidates.scenario(), settings, options.prune, beaten_by(front_, options)),
      favours_high_p_(screen_.favours_high_p()),
      findings_(Findings{Statistics::blank(candidates.scenario()), {}}) {}

Examiner::Findings* Examiner::findings() {
  // Families list costly shapes at regular intervals, so round-robin would unbalance the shards.
  const bool is_own =
      !is_in_step_ || Random(results_in_step_++).below(options_.shard.count) == options_.shard.index;
  return is_own ? &findings_.local() : nullptr;
}

void Examiner::begin(size_t selection, std::vector<Task>& tasks) {
  take(selection, candidates_.ranges(selection)->top(), screen_.best_hope(), tasks);
}

void Examiner::consider(const Offer& offer, std::vector<Task>& tasks) {
  // Where nothing is pruned the order does not matter, but shards in step must leave each other's work alone.
  static const Yields never = never_yield;
  Task task{.selection = offer.selection,
            .hope = screen_.prunes() ? Point() : screen_.best_hope(),
            .shape = offer.shape};
  if (!screen_.prunes() && is_in_step_) {
    Analysis analysis(offer.shape, settings_);
    task.p = candidates_.p_runs(offer, analysis);
    task.next_work = task.all_work = building_work(analysis);
    effort_.step();
    return tasks.push_back(std::move(task));
  }
  Visit visit(*this, std::move(task), screen_.prunes() ? nullptr : &never);
  visit.run(candidates_.p_runs(offer, visit.analysis()), tasks);
}

void Examiner::advance(Task task, const Yields& yields, std::vector<Task>& tasks) {
  effort_.check();
  if (!task.is_range()) {
    const std::vector<Interval> runs = std::move(task.p);
    return Visit(*this, std::move(task), &yields).run(runs, tasks);
  }
  if (screen_.is_beaten(task.hope)) return count_range(task.selection, {.kind = Verdict::Kind::pruned});
  take(task.selection, candidates_.ranges(task.selection)->open(task.range), task.hope, tasks);
}

void Examiner::take(size_t selection, Opened opened, const Point& hope, std::vector<Task>& tasks) {
  effort_.step(options_.prune ? std::ssize(opened.ranges) : 0);
  for (DesignRange& range : opened.ranges) {
    const auto bounds = options_.prune ? candidates_.ranges(selection)->bounds(range) : std::nullopt;
    Verdict verdict = bounds ? screen_.judge(*bounds, candidates_.scenario().selections[selection],
                                             candidates_.capacities(selection))
                             : Verdict{.kind = Verdict::Kind::pending, .point = hope};
    if (verdict.kind != Verdict::Kind::pending) {
      count_range(selection, verdict);
      continue;
    }
    tasks.push_back(
        {selection, screen_.prunes() ? std::move(verdict.point) : screen_.best_hope(), std::move(range)});
  }
  for (Opened::Offer& offer : opened.offers) consider(candidates_.offer(selection, std::move(offer)), tasks);
}

void Examiner::count_range(size_t selection, const Verdict& verdict) {
  Findings* const own = verdict.kind == Verdict::Kind::outside ? nullptr : findings();
  if (own == nullptr) return;
  ++own->statistics.families[selection].ranges;
  if (verdict.kind == Verdict::Kind::rejected) ++own->statistics.ranges_removed_by[verdict.constraint];
}

std::vector<Row> Examiner::take_rows() {
  std::vector<Row> rows = front_.take();
  std::erase_if(rows, [](const Row& row) { return row.design.shape.family == nullptr; });  // other shards'
  for (Findings& part : findings_) {
    rows.insert(rows.end(), std::make_move_iterator(part.rows.begin()),
                std::make_move_iterator(part.rows.end()));
    part.rows = std::vector<Row>();
  }
  return rows;
}

Statistics Examiner::statistics() const {
  Statistics sum = Statistics::blank(candidates_.scenario());
  for (const Findings& findings : findings_) {
    const Statistics& part = findings.statistics;
    for (size_t i = 0; i < sum.families.size(); ++i) sum.families[i] += part.families[i];
    for (size_t i = 0; i < sum.removed_by.size(); ++i) {
      sum.removed_by[i] = add_capped(sum.removed_by[i], part.removed_by[i]);
      sum.ranges_removed_by[i] += part.ranges_removed_by[i];
    }
    for (size_t i = 0; i < kStages; ++i) sum.reached[i] += part.reached[i];
    sum.left_out += part.left_out;
    sum.met_empty = sum.met_empty || part.met_empty;
  }
  return sum;
}

}  // namespace topofront
