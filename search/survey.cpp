// A ranged family is sampled level by level: a few ranges stand, with their weights, for all of that
// depth (Chen, "Heuristic sampling", 1992). If the constraints alone leave too many designs, the optimistic
// scores of those sampled are taken for a front, and the sampling is repeated among what that would leave.
#include "search/survey.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/base/random.hpp"
#include "engine/base/text.hpp"
#include "search/running_front.hpp"
#include "search/screen.hpp"

namespace topofront {
namespace {

constexpr size_t kSampledRanges = 96;
constexpr size_t kSampledShapes = 64;
constexpr int kMostRounds = 8;
constexpr double kMostCountedShapes = 2e6;

template <typename Item>
using Weighted = std::vector<std::pair<Item, double>>;

/// Keeps about `most`, each with a chance in proportion to its weight, and leaves the sum unbiased.
template <typename Item>
void thin(Weighted<Item>& items, size_t most, Random& random) {
  if (items.size() <= most) return;
  double total = 0;
  for (const auto& item : items) total += item.second;
  const double stride = total / static_cast<double>(most);
  std::erase_if(items, [&](const auto& item) {
    return static_cast<double>(random.below(1'000'000)) / 1e6 * stride >= item.second;
  });
  for (auto& item : items) item.second = std::max(item.second, stride);
}

struct Sample {
  double ranges = 0;
  double shapes = 0;
  double candidates = 0;  // that the bounds leave
  Work work = 0;
  std::vector<Point> hopes;
  std::map<std::string, Count> widths;  // the most values that each loop has
  std::set<std::string> notes;

  [[nodiscard]] double steps() const { return ranges + std::max(shapes, candidates); }
};

class Sampler {
 public:
  Sampler(const Candidates& candidates, const Settings& settings, const Screen& screen, const StageWork& work,
          size_t section, int round)
      : candidates_(candidates),
        settings_(settings),
        screen_(screen),
        work_(work),
        section_(section),
        random_(round) {}

  Sample run() {
    if (const RangeList* list = candidates_.ranges(section_)) {
      sample_ranges(*list);
    } else {
      sample_list();
    }
    return std::move(sample_);
  }

 private:
  void sample_list() {
    // Each time the sample fills, half of it is dropped, and later shapes have half the chance.
    Weighted<Offer> offers;
    Count stride = 1;
    sample_.notes = candidates_.each_shape(
        section_, [&](Count /*place*/) { return stride == 1 || random_.below(stride) == 0; },
        [&](Offer offer) {
          offers.emplace_back(std::move(offer), stride);
          if (offers.size() < 8 * kSampledShapes) return;
          thin(offers, 4 * kSampledShapes, random_);
          stride *= 2;
        });
    weigh(std::move(offers));
  }

  void sample_ranges(const RangeList& list) {
    Weighted<DesignRange> level;
    Weighted<Offer> offers;
    const auto take = [&](Opened opened, double weight) {
      sample_.notes.merge(opened.notes);
      for (Opened::Offer& offer : opened.offers)
        offers.emplace_back(candidates_.offer(section_, std::move(offer)), weight);
      if (offers.size() > 64 * kSampledShapes) thin(offers, 4 * kSampledShapes, random_);
      for (DesignRange& range : opened.ranges) {
        sample_.ranges += screen_.uses_bounds() ? weight : 0;
        widen(range.steps.name, range.steps.ends.max - range.steps.ends.min + 1);
        const auto bounds = screen_.uses_bounds() ? list.bounds(range) : std::nullopt;
        if (!bounds ||
            screen_.judge(*bounds, candidates_.section(section_), candidates_.capacities(section_)).kind ==
                Verdict::Kind::pending)
          level.emplace_back(std::move(range), weight);
      }
    };
    for (take(list.top(), 1); weigh(std::exchange(offers, {})), !level.empty();) {
      thin(level, kSampledRanges, random_);
      for (const auto& [range, weight] : std::exchange(level, {})) take(list.open(range), weight);
    }
  }

  void widen(std::string_view name, Count width) {
    Count& most = sample_.widths[std::string(name)];
    most = std::max(most, width);
  }

  void weigh(Weighted<Offer> offers) {
    thin(offers, kSampledShapes, random_);
    for (const auto& [offer, weight] : offers) {
      Analysis analysis(offer.shape, settings_);
      sample_.shapes += weight;
      for (const Interval& run : candidates_.p_runs(offer, analysis)) weigh(analysis, run, weight);
    }
  }

  [[nodiscard]] Cluster at(Analysis& analysis, Count p) const {
    return {analysis, p, candidates_.section(section_).copies};
  }
  [[nodiscard]] Verdict judge(Analysis& analysis, const Interval& run) const {
    return screen_.judge(at(analysis, run.min), run.max);
  }

  /// Halves the run down to one value of p that the bounds do not rule out, and keeps that value's hope. If
  /// it picks the halves at random, its result estimates how many values the bounds leave in the whole run.
  double descend(Analysis& analysis, Interval run, bool goes_at_random) {
    double candidates = 1;
    Verdict verdict = judge(analysis, run);
    while (verdict.kind == Verdict::Kind::pending && run.min < run.max) {
      std::vector<std::pair<Interval, Verdict>> left;
      for (const Interval& half : candidates_.halves(section_, run, screen_.favours_high_p())) {
        if (half.min > half.max) continue;
        verdict = judge(analysis, half);
        if (verdict.kind == Verdict::Kind::pending) left.emplace_back(half, verdict);
      }
      candidates *= static_cast<double>(left.size());
      if (!left.empty()) std::tie(run, verdict) = left[goes_at_random ? random_.below(std::ssize(left)) : 0];
    }
    if (verdict.kind != Verdict::Kind::pending) return 0;
    sample_.hopes.push_back(std::move(verdict.point));
    return candidates;
  }

  void weigh(Analysis& analysis, const Interval& run, double weight) {
    const Count values = candidates_.count(section_, run);
    widen("p", values);
    const double candidates =
        weight * (screen_.uses_bounds() ? descend(analysis, run, true) : static_cast<double>(values));
    if (candidates == 0) return;
    if (screen_.uses_bounds() && values > 1) descend(analysis, run, false);
    sample_.candidates += candidates;
    Work once = 0;
    for (const Stage stage : work_.stages()) {
      const Work work = work_.of({stage}, at(analysis, run.min));
      sample_.work += work_.is_paid_by_each_p(stage) ? candidates * work : 0;
      once += work_.is_paid_by_each_p(stage) ? 0 : work;
    }
    sample_.work += candidates * kStepWork + (once > 0 ? weight * (once + building_work(analysis)) : 0);
  }

  const Candidates& candidates_;
  const Settings& settings_;
  const Screen& screen_;
  const StageWork& work_;  // of the metrics whose work is counted
  size_t section_;
  Random random_;
  Sample sample_;
};

std::vector<Sample> sample_all(const Candidates& candidates, const Settings& settings, const Screen& screen,
                               int round, const std::vector<const Metric*>& metrics = {}) {
  const StageWork work(metrics, settings.model.hardware.populate.has_value());
  std::vector<Sample> samples(candidates.sections());
  std::vector<std::exception_ptr> errors(
      samples.size());  // so that the first is reported, whatever the threads do
  tbb::parallel_for(size_t{0}, samples.size(), [&](size_t i) {
    try {
      tbb::this_task_arena::isolate(
          [&] { samples[i] = Sampler(candidates, settings, screen, work, i, round).run(); });
    } catch (...) {
      errors[i] = std::current_exception();
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
  return samples;
}

double total_steps(const std::vector<Sample>& samples) {
  double steps = 0;
  for (const Sample& sample : samples) steps += sample.steps();
  return steps;
}

[[noreturn]] void refuse_sampled(const Candidates& candidates, const std::vector<Sample>& samples,
                                 const SearchOptions& options) {
  const auto largest = std::max_element(
      samples.begin(), samples.end(), [](const Sample& a, const Sample& b) { return a.steps() < b.steps(); });
  std::vector<std::pair<std::string, Count>> widths(largest->widths.begin(), largest->widths.end());
  std::stable_sort(widths.begin(), widths.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  std::vector<std::string> free;
  for (const auto& [name, width] : widths) {
    if (width > 1)
      free.push_back(fmt::format("{} (up to {} values{})", name, with_commas(width),
                                 name == "dims" || name == "trunks" ? " on each side" : ""));
  }
  const char* flag = options.prune ? (options.keep_all ? "--all" : nullptr) : "--no-prune";
  throw InputError(fmt::format(
      "{}: the space is past the limit of {} candidates, with about {} that no bound rules out; its free "
      "parameters are {}. Give {} a narrower range, lower the max on nodes, endpoints or radix, or leave {} "
      "out",
      candidates.selection(largest - samples.begin()).family->name(), with_commas(kMaxSearchSteps),
      roughly(largest->steps()), free.empty() ? "many" : join(free, ", "),
      free.empty() ? "them" : widths[0].first,
      flag == nullptr ? "this family" : fmt::format("this family or {}", flag)));
}

/// Whether it is small without a doubt.
bool is_small(const Candidates& candidates) {
  Count most = 0;
  for (size_t i = 0; i < candidates.sections(); ++i) {
    const Selection& selection = candidates.selection(i);
    const Envelope& envelope = candidates.section(i).envelope;
    const Count each =
        selection.p.is_set()
            ? candidates.count(i, {1, std::max<Count>(1, selection.p_window(envelope, 1, 0).max)})
            : 1;
    most =
        add_capped(most, mul_capped(candidates.few_shapes(i).value_or(kUnbounded), std::max<Count>(each, 1)));
  }
  return most <= kMaxSearchSteps;
}

}  // namespace

Survey survey(const Candidates& candidates, const Settings& settings, const SearchOptions& options) {
  const Scenario& scenario = candidates.scenario();
  const bool prunes = options.prune && !options.keep_all;
  Survey result;
  for (size_t i = 0; i < candidates.sections(); ++i)
    result.notes.insert(candidates.notes(i).begin(), candidates.notes(i).end());
  if (prunes && is_small(candidates)) return result;
  located(scenario.where, [&] {
    for (size_t i = 0; i < candidates.sections(); ++i) {
      if (!candidates.few_shapes(i) && candidates.ranges(i) == nullptr) candidates.require_listable(i);
    }
    RunningFront hoped;
    const Screen screen(scenario, settings, options.prune,
                        [&](const Point& point) { return hoped.dominated(point); });
    std::vector<const Metric*> evaluated = prunes ? std::vector<const Metric*>() : scenario.tested_metrics();
    if (options.keep_all) evaluated = metric_columns(evaluated);
    std::vector<Sample> samples = sample_all(candidates, settings, screen, 0, evaluated);
    for (Sample& sample : samples) {
      result.notes.merge(sample.notes);
      result.designs += prunes ? 0 : sample.candidates;
      result.work += prunes ? 0 : sample.work;
    }
    double before = INFINITY;
    for (int round = 1; total_steps(samples) > kMaxSearchSteps; ++round) {
      const bool has_stalled = total_steps(samples) > before / 2 && round > 2;
      if (!prunes || round == kMostRounds || has_stalled) refuse_sampled(candidates, samples, options);
      before = total_steps(samples);
      for (Sample& sample : samples) {
        for (Point& hope : sample.hopes) hoped.add({.point = std::move(hope)});
      }
      hoped.tidy();
      samples = sample_all(candidates, settings, screen, round);
    }
  });
  if (options.forecast && !prunes) options.forecast(result.designs, result.work);
  return result;
}

std::vector<Census> census(const Candidates& candidates, const Settings& settings) {
  return located(candidates.scenario().where, [&] {
    const std::vector<Sample> samples =
        sample_all(candidates, settings, Screen(candidates.scenario(), settings, false, nullptr), 0);
    std::vector<Census> counts(candidates.scenario().selections.size());
    for (size_t i = 0; i < samples.size(); ++i) {
      Census& count = counts[candidates.section(i).selection];
      if (total_steps(samples) > kMaxSearchSteps && samples[i].shapes > kMostCountedShapes) {
        const double unit = std::pow(10, std::floor(std::log10(std::max(samples[i].candidates, 10.0))) - 1);
        const double rounded = std::min(std::round(samples[i].candidates / unit) * unit, 1e18);
        count = {add_capped(count.candidates, static_cast<Count>(rounded)), true};
        continue;
      }
      candidates.each_shape(
          i, [](Count /*place*/) { return true; },
          [&](const Offer& offer) {
            pulse(settings.tick);
            Analysis analysis(offer.shape, settings);
            for (const Interval& run : candidates.p_runs(offer, analysis))
              count.candidates = add_capped(count.candidates, candidates.count(i, run));
          });
    }
    return counts;
  });
}

}  // namespace topofront
