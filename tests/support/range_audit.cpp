#include "tests/support/range_audit.hpp"

#include <fmt/format.h>

namespace topofront::test {

RangeAudit::RangeAudit(const Scenario& asked, Dice& dice, Stage last_stage)
    : settings_(asked.settings(settings())),
      candidates_(asked, 0),
      screen_(asked, settings_, true, nullptr),
      dice_(dice),
      last_stage_(last_stage) {
  for (section_ = 0; section_ < candidates_.sections(); ++section_) {
    if (const RangeList* list = candidates_.ranges(section_)) {
      descend(*list, list->top());
    } else {
      candidates_.each_shape(
          section_, [](Count /*place*/) { return true; }, [this](const Offer& offer) { check(offer); });
    }
  }
}

void RangeAudit::descend(const RangeList& list, Opened opened) {
  for (Opened::Offer& offer : opened.offers) check(candidates_.offer(section_, std::move(offer)));
  for (const DesignRange& range : opened.ranges) {
    around_.push_back(list.bounds(range).value_or(RangeBounds{}));
    descend(list, list.open(range));
    around_.pop_back();
  }
}

void RangeAudit::check(const Offer& offer) {
  Analysis analysis(offer.shape, settings_);
  const std::vector<Interval> runs = candidates_.p_runs(offer, analysis);
  const Section& section = candidates_.section(section_);
  const Envelope& envelope = section.envelope;
  if (runs.empty()) return;
  const Count p = candidates_.trimmed(section_, {dice_(runs[0].min, runs[0].max), kUnbounded}).min;
  if (p > runs[0].max || !envelope.endpoints.holds(static_cast<Count>(analysis.endpoints(p))) ||
      analysis.radix(p) > envelope.max_radix || analysis.topology().nodes() > envelope.nodes.max)
    return;
  const Cluster cluster(analysis, p, section.copies);
  for (const RangeBounds& range : around_) {
    if (screen_.judge(range, section, candidates_.capacities(section_)).kind == Verdict::Kind::outside)
      broken.push_back(fmt::format("p of {}", cluster.design().name()));
  }
  RangeLimits as_whole = section;
  as_whole.installed.reset();
  const bool takes_cuts = dice_.one_in(40);
  for (const Metric& metric : all_metrics()) {
    if (metric.range_bound == nullptr || metric.stage > last_stage_ ||
        (!takes_cuts && (metric.stage == Stage::cuts || metric.stage == Stage::proofs)))
      continue;
    // A search asks for no bill but that of what stands.
    if (!section.installed || metric.stage != Stage::layout) check(metric, cluster.at_size({}), as_whole);
    if (section.installed && metric.bounds_any_part) check(metric, cluster, section);
  }
  ++checked;
}

void RangeAudit::check(const Metric& metric, const Cluster& cluster, const RangeLimits& limits) {
  const Count p = cluster.whole_p();
  Analysis fresh(cluster.whole().shape(), settings_);
  const Bounds before =
      metric.bounds(Cluster(fresh, p, cluster.copies())
                        .at_size(limits.installed ? cluster.hardware().populate : std::nullopt));
  const Value value = metric.evaluate(cluster);
  if (!value.number) return;
  const Constraint exactly{&metric, value.number, value.number};
  for (const RangeBounds& range : around_) {
    const RangeView view(range, {dice_(std::max<Count>(1, p - 1), p), p + dice_(0, 1)}, limits,
                         cluster.hardware(), candidates_.capacities(section_),
                         *settings_.bill_bounds_for(limits.copies));
    if (!exactly.may_hold(metric.range_bound(view)))
      broken.push_back(fmt::format("{} of {}", metric.name, cluster.design().name()));
  }
  if (!exactly.may_hold(before) || !exactly.may_hold(metric.bounds(cluster)))
    broken.push_back(fmt::format("{} of {} alone", metric.name, cluster.design().name()));
}

int trials(int usual) {
  const char* given = std::getenv("TOPOFRONT_TRIALS");
  return given == nullptr ? usual : std::stoi(given);
}

}  // namespace topofront::test
