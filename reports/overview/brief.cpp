#include "reports/overview/brief.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/text.hpp"
#include "reports/overview/caveats.hpp"
#include "reports/overview/price_words.hpp"

namespace topofront {
namespace {

/// A smaller loss against the baseline is within what the flow solver leaves open.
constexpr double kLeastLoss = 0.01;

class BriefWriter {
 public:
  BriefWriter(const Table& table, const ScenarioView& view)
      : table_(table),
        view_(view),
        words_(view.asked.words),
        baseline_(view.baseline()),
        metrics_(reading_order(table, view.asked.leading)),
        aims_(view.asked.objectives) {
    for (const Entry& entry : view.entries) {
      if (entry.standing <= Standing::listed) answers_.push_back(&entry);
    }
    // Without a question, the leading metrics are taken as most buyers want them.
    for (const Metric* metric : view.part == nullptr ? view.asked.leading : std::vector<const Metric*>()) {
      if (metric->wording.better != Wording::Better::neither)
        aims_.push_back({metric, metric->wording.better == Wording::Better::more});
    }
  }

  std::vector<BriefLine> write() {
    add("Question", view_.part != nullptr ? question() : "");
    if (view_.part != nullptr ? view_.part->result.is_incomplete : table_.is_incomplete())
      add("Incomplete", kIncompleteCaveat);
    if (view_.part == nullptr) add("Designs", listing());
    if (answers_.empty() && view_.part != nullptr) add("No answer", no_answer());
    if (answers_.size() > 1 || view_.part != nullptr) add_winners();
    add("Baseline", baseline());
    if (view_.part != nullptr && !winners_.empty() && baseline_ != nullptr && winners_[0] != baseline_)
      add("You give up", losses());
    if (!answers_.empty() && view_.part != nullptr) add("The front", front_size());
    const std::string unsure = caveats(table_, view_, winners_);
    add(unsure.empty() ? "Exact" : "Not exact",
        unsure.empty() && !view_.entries.empty() ? "No value here is an estimate." : unsure);
    add("Prices", view_.asked.prices);
    add("If prices move", flip_summary(view_.prices, winners_.empty() ? "" : winners_[0]->design, words_));
    return std::move(lines_);
  }

 private:
  void add(std::string heading, std::string text) {
    if (!text.empty()) lines_.push_back({std::move(heading), std::move(text)});
  }

  [[nodiscard]] DesignCells cells(const Entry& entry) const { return {table_, entry.row}; }

  [[nodiscard]] std::string question() const {
    std::vector<Constraint> constraints = view_.asked.constraints;
    std::ranges::stable_sort(constraints, {},
                             [](const Constraint& one) { return one.metric->measures != Measures::size; });
    std::vector<std::string> needs;
    needs.reserve(constraints.size());
    for (const Constraint& constraint : constraints) needs.push_back(words_.phrase(constraint));
    std::vector<std::string> wants;
    for (const Objective& objective : aims_) wants.push_back("the " + words_.phrase(objective));
    std::string text = fmt::format("Which network has {}{}{}?", in_a_row(wants),
                                   needs.empty() ? "" : ", with ", in_a_row(needs));
    if (const Count ports = view_.part->model ? view_.part->model->hardware.server() : 1; ports > 1)
      text += fmt::format(" A server has {} ports.", ports);
    return view_.part->model ? text
                             : text + " These shards are too old to hold the constraints and the prices.";
  }

  [[nodiscard]] std::string listing() const {
    const std::string designs = counted(std::ssize(view_.entries), "design");
    if (view_.entries.empty() || view_.entries[0].found == nullptr)
      return fmt::format("{} from a saved report, which holds neither the question nor the notes on it.",
                         designs);
    return fmt::format("{}, as named; no search has ranked them.", designs);
  }

  [[nodiscard]] std::string no_answer() const {
    if (view_.part->result.is_incomplete)
      return "Time ran out before the search of all families had put any design on the front.";
    std::vector<std::string> misses;
    for (const Entry& entry : view_.entries) {
      if (!entry.is_baseline && misses.size() < 3)
        misses.push_back(fmt::format("{} {}", entry.design, entry.reason));
    }
    if (misses.empty()) return "No design that was searched meets every constraint.";
    return fmt::format("No design that was searched meets every constraint. Nearest: {}.",
                       join(misses, "; "));
  }

  /// Its size, and its values in the objectives.
  [[nodiscard]] std::string portrait(const Entry& entry) const {
    const DesignCells own = cells(entry);
    std::vector<const Metric*> told = {&metric_named("nodes"), &metric_named("endpoints")};
    for (const Objective& aim : aims_) {
      if (std::ranges::count(told, aim.metric) == 0) told.push_back(aim.metric);
    }
    if (std::ranges::count(told, &buildable_test()) == 0) told.push_back(&buildable_test());
    std::vector<std::string> facts;
    for (const Metric* metric : told) {
      if (own.number(*metric)) facts.push_back(words_.phrase(*metric, own.figure(*metric, words_)));
    }
    return fmt::format("{}{} has {}.", entry.design,
                       winners_.empty() && !entry.is_baseline ? kind_of(entry) : "", in_a_row(facts));
  }

  /// " (a random regular graph)".
  static std::string kind_of(const Entry& entry) {
    if (entry.found == nullptr) return "";
    const Family& family = *entry.found->design.shape.family;
    const std::string summary = family.name() == "file" ? "a network from a file" : family.info().summary;
    const Count copies = entry.found->design.copies.count();
    return summary.empty()
               ? ""
               : fmt::format(" ({}{})", copies == 1 ? "" : fmt::format("{} networks, each ", copies),
                             summary.substr(0, summary.find(';')));
  }

  [[nodiscard]] std::string against(const Entry& entry, const Entry& other,
                                    const std::string& its_name) const {
    const DesignCells own = cells(entry);
    const DesignCells theirs = cells(other);
    std::vector<std::string> changes;
    for (const Objective& aim : aims_) {
      const Metric& metric = *aim.metric;
      const auto to = own.number(metric);
      const auto from = theirs.number(metric);
      if (!from || !to) continue;
      changes.push_back((*from != *to && (own.is_estimate(metric) || theirs.is_estimate(metric)) ? "~" : "") +
                        words_.change(metric, *from, *to));
      if (metric.wording.form == Wording::Form::money && *from != *to)
        changes.back() += fmt::format(" ({} {})", words_.figure(metric, std::abs(*to - *from)),
                                      *to < *from ? "less" : "more");
    }
    return changes.empty() ? "" : fmt::format(" Against {}: {}.", its_name, in_a_row(changes));
  }

  /// The first of the best; null if none has a value.
  [[nodiscard]] const Entry* winner(const Objective& aim) const {
    const Entry* best = nullptr;
    double least = 0;
    for (const Entry* entry : answers_) {
      const std::optional<double> value = cells(*entry).number(*aim.metric);
      if (!value || (best != nullptr && (aim.maximize ? -*value : *value) >= least)) continue;
      best = entry;
      least = aim.maximize ? -*value : *value;
    }
    return best;
  }

  void add_winners() {
    std::vector<std::pair<const Entry*, std::vector<Objective>>> wins;
    for (const Objective& aim : aims_) {
      const Entry* best = winner(aim);
      auto own = std::ranges::find_if(wins, [&](const auto& win) { return win.first == best; });
      if (best != nullptr)
        (own != wins.end() ? *own : wins.emplace_back(best, std::vector<Objective>())).second.push_back(aim);
    }
    for (const auto& [entry, won] : wins) {
      std::vector<std::string> titles;
      std::string text = portrait(*entry);
      if (baseline_ != nullptr)
        text += entry == baseline_ ? " It is the baseline." : against(*entry, *baseline_, "the baseline");
      if (!winners_.empty() && baseline_ == nullptr)
        text += against(*entry, *winners_[0], "the design with the " + words_.phrase(wins[0].second[0]));
      for (const Objective& aim : won) titles.push_back(words_.phrase(aim));
      add(capitalized(in_a_row(titles)), text);
      winners_.push_back(entry);
    }
  }

  [[nodiscard]] std::string baseline() const {
    const std::string family = view_.part == nullptr ? "" : view_.part->baseline_family;
    const bool is_cut_short = view_.part != nullptr && view_.part->result.is_incomplete;
    if (baseline_ == nullptr && !family.empty())
      return fmt::format("There is none, as no {} was found {}.", family,
                         is_cut_short ? "before time ran out" : "that comes near the constraints");
    if (baseline_ == nullptr)
      return view_.part == nullptr || answers_.empty()
                 ? ""
                 : "None is set; to compare with a fat tree, search with --baseline fattree.";
    std::string text = portrait(*baseline_);
    const bool is_feasible = baseline_->standing != Standing::infeasible;
    if (!family.empty() && is_cut_short) {
      text += fmt::format(" It is the best {} that was found in time.", family);
    } else if (!family.empty()) {
      text +=
          is_feasible
              ? fmt::format(" Of the searched {} designs that meet every constraint, it has the {}.", family,
                            words_.phrase(aims_[0]))
              : fmt::format(" No {} that was searched meets every constraint, and this one comes nearest.",
                            family);
    }
    if (baseline_->family == "file" && cells(*baseline_).number(buildable_test()))
      text += " It is priced as if bought anew, and racked in the file's order.";
    if (!is_feasible) return fmt::format("{} It {}.", text, baseline_->reason);
    return fmt::format(
        "{} It {}is {}.", text,
        family.empty() && view_.part != nullptr && !is_cut_short ? "meets every constraint, and " : "",
        baseline_->reason);
  }

  /// Many networks match a tree on that, and lose half on other traffic.
  [[nodiscard]] bool weighs_only_even_traffic() const {
    const auto is_rate = [](const Metric* metric) { return metric->measures == Measures::bandwidth; };
    const auto is_hostile = [](const Metric* metric) {
      return metric->stage == Stage::permutations || metric == &metric_named("throughput_worst_lower");
    };
    return std::ranges::any_of(metrics_, is_rate) && std::ranges::none_of(metrics_, is_hostile);
  }

  /// Of the first winner.
  [[nodiscard]] std::string losses() const {
    const DesignCells own = cells(*winners_[0]);
    const DesignCells theirs = cells(*baseline_);
    std::vector<std::string> losses;
    for (const Metric* metric : metrics_) {
      const auto aim = std::ranges::find(aims_, metric, &Objective::metric);
      const auto ours = own.number(*metric);
      const auto base = theirs.number(*metric);
      const bool is_capacity = metric == &metric_named("endpoints");
      if (!ours || !base ||
          (aim == aims_.end() && metric->wording.better == Wording::Better::neither && !is_capacity))
        continue;
      const bool wants_more =
          aim != aims_.end() ? aim->maximize : metric->wording.better != Wording::Better::less;
      if ((wants_more ? *base - *ours : *ours - *base) <= (aim != aims_.end() ? 0 : kLeastLoss * *base))
        continue;
      const int more = words_.digits_apart(*metric, *ours, *base);
      losses.push_back(fmt::format("{} against {}", words_.phrase(*metric, own.figure(*metric, words_, more)),
                                   theirs.figure(*metric, words_, more)));
    }
    const bool is_cut_short = view_.part->result.is_incomplete;
    if (losses.empty())
      losses.push_back(fmt::format("no more than {} in anything that {}", percent(kLeastLoss),
                                   is_cut_short ? "was measured in time" : "this report measures"));
    return fmt::format(
        "With {} in place of the baseline: {}.{}{}", winners_[0]->design, join(losses, "; "),
        weighs_only_even_traffic()
            ? " Hostile traffic was not measured; add throughput_worst_lower to [report] metrics."
            : "",
        is_cut_short ? " A longer search may show more." : "");
  }

  [[nodiscard]] std::string front_size() const {
    std::string text =
        fmt::format("Nothing that was searched beats {}{}.",
                    answers_.size() == 1 ? "this design" : "these " + counted(std::ssize(answers_), "design"),
                    aims_.size() == 1 ? "" : " in one objective without losing in another");
    if (view_.part->tolerance == 0) return text;
    const Count hidden = std::ranges::count(view_.part->result.rows, true, &Row::is_thinned);
    std::vector<std::string> counts;
    if (hidden > 0) counts.push_back(counted(hidden, "more row"));
    if (view_.part->hidden_by_family > 0)
      counts.push_back(counted(view_.part->hidden_by_family, "row") + " of single families");
    const std::string share = percent(view_.part->tolerance.to_double());
    if (counts.empty()) return fmt::format("{} The tolerance of {} hid no rows.", text, share);
    return fmt::format(
        "{} The tolerance hid {}; for each, one that is shown is at most {} worse in any objective.", text,
        in_a_row(counts), share);
  }

  const Table& table_;
  const ScenarioView& view_;
  const Vocabulary& words_;
  const Entry* baseline_;
  std::vector<const Metric*> metrics_;
  std::vector<Objective> aims_;
  std::vector<const Entry*> answers_;
  std::vector<const Entry*> winners_;
  std::vector<BriefLine> lines_;
};

}  // namespace

void write_briefs(Overview& overview) {
  for (ScenarioView& view : overview.views) view.brief = BriefWriter(overview.table, view).write();
}

}  // namespace topofront
