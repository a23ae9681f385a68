#include "search/examiner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/random.hpp"

namespace topofront {
namespace {

/// A step that takes less is done at once. Results that took ten times this are kept for filling in the
/// report.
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
        work_(examiner.screen_.work()),
        task_(std::move(task)),
        yields_(yields),
        analysis_(task_.known ? std::move(task_.known)
                              : std::make_shared<Analysis>(task_.shape, examiner.settings_)),
        shedding_(*analysis_) {}

  Analysis& analysis() { return *analysis_; }
  [[nodiscard]] Cluster at(Count p) const { return {*analysis_, p, section().copies}; }

  void run(const std::vector<Interval>& runs, std::vector<Task>& tasks) {
    task_.p.clear();
    has_many_p_ = !runs.empty() && runs.front().min != runs.back().max;
    for (const Interval& run : runs) narrow(run);
    if (task_.p.empty()) return;
    task_.all_work = building_work(*analysis_);
    for (const Stage stage : work_.stages())
      task_.all_work += (task_.paid & bit_of({stage})) == 0 ? work_.of({stage}, at(task_.p[0].min)) : 0;
    task_.headroom = examiner_.screen_.headroom(at(task_.p[0].min));
    if (task_.paid != 0) task_.known = analysis_;
    tasks.push_back(std::move(task_));
  }

 private:
  [[nodiscard]] const Section& section() const { return examiner_.candidates_.section(task_.section); }

  void narrow(const Interval& run) {
    if (run.min > run.max) return;
    const Screen& screen = examiner_.screen_;
    examiner_.effort_.step();
    examiner_.effort_.check();
    const bool is_waiting = !task_.p.empty();
    if (screen.uses_bounds() && (is_waiting || run.min < run.max)) {
      Verdict verdict = screen.judge(at(run.min), run.max);
      // If one run of this shape waits already, this one joins it, unless nothing on the agenda is better.
      if (verdict.kind != Verdict::Kind::pending ||
          (is_waiting && (yields_ == nullptr || (*yields_)(verdict.point))))
        return settle(run, std::move(verdict));
    }
    if (run.min == run.max) {
      return settle(run, screen.run(at(run.min), std::bind_front(&Visit::admit, this)));
    }
    for (const Interval& half : examiner_.candidates_.halves(task_.section, run, examiner_.favours_high_p_))
      narrow(half);
  }

  /// Whether to do the step now. If so, it is paid for.
  bool admit(Step step, const Cluster& cluster, const Point& hope) {
    const bool is_paid = (task_.paid & bit_of(step)) != 0;
    if (is_paid && !work_.is_paid_by_each_p(step.stage)) return true;
    const Work work = work_.of(step, cluster);
    if (work == 0) return true;
    task_.next_work = work + (has_built_ ? 0 : building_work(*analysis_));
    if (yields_ == nullptr) return false;
    if (task_.paid != 0 && is_worth_a_wait(step, work) && (*yields_)(hope)) return false;
    is_left_out_ = !examiner_.effort_.spend(step.stage, task_.next_work);
    if (is_left_out_) return false;
    spent_ += task_.next_work;
    has_built_ = true;
    task_.paid |= bit_of(step);
    return true;
  }

  /// A shape that waits gives up its graph, and must build it again. That costs more than a bill or a sketch
  /// of the distances. The distances themselves may spare the bills of other values of p, so they do not wait
  /// either, unless a sketch has already done that.
  [[nodiscard]] bool is_worth_a_wait(Step step, Work work) const {
    if (work <= kLittleWork || step.stage == Stage::layout) return false;
    if (step.stage != Stage::distances) return true;
    return !step.is_sketch && (!has_many_p_ || analysis_->has_sketched_paths());
  }

  /// A run either waits for another visit, or is counted; and a feasible design is kept.
  void settle(const Interval& run, Verdict verdict) {
    if (verdict.kind == Verdict::Kind::pending && !is_left_out_)
      return postpone(run, std::move(verdict.point));
    Findings* const findings = examiner_.findings();
    if (findings != nullptr) count(findings->statistics, run, verdict);
    if (findings != nullptr && verdict.doubt)
      findings->doubts.push_back({verdict.point, doubt_text(run.min, verdict)});
    if (verdict.kind != Verdict::Kind::feasible) return;
    if (findings == nullptr) {
      prune_with(std::move(verdict.point));
    } else if (examiner_.options_.keep_all) {
      keep_among_all(run.min, std::move(verdict), findings->rows);
    } else {
      keep_on_front(run.min, std::move(verdict));
    }
  }

  [[nodiscard]] std::string doubt_text(Count p, const Verdict& verdict) const {
    const Constraint& floor = examiner_.candidates_.scenario().constraints[*verdict.constraint];
    return fmt::format(
        "{} is left out, as its {} of {} fails {}; but the true figure may be up to {}, so it may belong on "
        "the front; {}",
        at(p).design().name(), floor.metric->name, verdict.doubt->str(), floor.str(),
        verdict.doubt->bounds().most->str(),
        verdict.doubt->is_cut_short ? "the flow solver stopped at its limit on work, so raise --flow effort"
                                    : "lower the min a little to let it in");
  }

  void postpone(const Interval& run, Point hope) {
    if (task_.p.empty() || hope < task_.hope) task_.hope = std::move(hope);
    task_.p.push_back(run);
  }

  /// Another shard reports this design, but it beats others here too.
  void prune_with(Point point) {
    if (!examiner_.front_.dominated(point)) examiner_.front_.add({.point = std::move(point)});
  }

  void keep_among_all(Count p, Verdict verdict, std::vector<Row>& rows) {
    if (examiner_.screen_.is_beaten(verdict.point)) return;
    rows.push_back(examiner_.screen_.row(at(p), std::move(verdict), examiner_.columns_));
    complete(rows.back(), *analysis_, examiner_.columns_, true);
  }

  void keep_on_front(Count p, Verdict verdict) {
    if (examiner_.front_.dominated(verdict.point)) return;
    Row row = examiner_.screen_.row(at(p), std::move(verdict), examiner_.columns_);
    // Distances that are known now would have to be found again for a row that stays on the front.
    if (analysis_->has_searched()) complete(row, *analysis_, examiner_.columns_, true);
    if (spent_ > 10 * kLittleWork) row.known = analysis_;
    examiner_.front_.add(std::move(row));
  }

  void count(Statistics& statistics, const Interval& run, const Verdict& verdict) const {
    const Count candidates = examiner_.candidates_.count(task_.section, run);
    Tally& tally = statistics.families[section().selection];
    statistics.met_empty = statistics.met_empty || verdict.met_empty;
    for (size_t stage = 0; stage < kStages; ++stage)
      statistics.reached[stage] += verdict.stages >> stage & 1U;
    switch (verdict.kind) {
      case Verdict::Kind::rejected:
        tally.rejected = add_capped(tally.rejected, candidates);
        statistics.removed(verdict.constraint) += {.candidates = candidates};
        break;
      case Verdict::Kind::pruned: tally.pruned = add_capped(tally.pruned, candidates); break;
      case Verdict::Kind::feasible: ++tally.feasible; break;
      default: ++statistics.left_out;
    }
  }

  Examiner& examiner_;
  const StageWork& work_;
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

void Examiner::begin(size_t section, std::vector<Task>& tasks) {
  take(section, candidates_.ranges(section)->top(), screen_.best_hope(), tasks);
}

void Examiner::consider(const Offer& offer, std::vector<Task>& tasks) {
  // A search that prunes nothing evaluates each shape at once, as order gains it nothing. Shards that are in
  // step must not, since the shape may be dealt to another.
  static const Yields never = never_yield;
  Task task{.section = offer.section,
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
  if (screen_.is_beaten(task.hope)) return count_range(task.section, {.kind = Verdict::Kind::pruned});
  take(task.section, candidates_.ranges(task.section)->open(task.range), task.hope, tasks);
}

void Examiner::take(size_t section, Opened opened, const Point& hope, std::vector<Task>& tasks) {
  effort_.step(options_.prune ? std::ssize(opened.ranges) : 0);
  for (DesignRange& range : opened.ranges) {
    const auto bounds = options_.prune ? candidates_.ranges(section)->bounds(range) : std::nullopt;
    Verdict verdict =
        bounds ? screen_.judge(*bounds, candidates_.section(section), candidates_.capacities(section))
               : Verdict{.kind = Verdict::Kind::pending, .point = hope};
    if (verdict.kind != Verdict::Kind::pending) {
      count_range(section, verdict);
      continue;
    }
    tasks.push_back(
        {section, screen_.prunes() ? std::move(verdict.point) : screen_.best_hope(), std::move(range)});
  }
  for (Opened::Offer& offer : opened.offers) consider(candidates_.offer(section, std::move(offer)), tasks);
}

void Examiner::count_range(size_t section, const Verdict& verdict) {
  Findings* const own = verdict.kind == Verdict::Kind::outside ? nullptr : findings();
  if (own == nullptr) return;
  ++own->statistics.families[candidates_.section(section).selection].ranges;
  if (verdict.kind == Verdict::Kind::rejected) ++own->statistics.removed(verdict.constraint).ranges;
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

std::vector<Doubt> Examiner::doubts() const {
  std::vector<Doubt> all;
  for (const Findings& findings : findings_)
    all.insert(all.end(), findings.doubts.begin(), findings.doubts.end());
  return all;
}

Statistics Examiner::statistics() const {
  Statistics sum = Statistics::blank(candidates_.scenario());
  for (const Findings& findings : findings_) sum += findings.statistics;
  return sum;
}

}  // namespace topofront
