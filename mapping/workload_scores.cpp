#include "mapping/workload_scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"
#include "engine/plugin/lazy.hpp"

namespace topofront {
namespace {

class Application : public Workload {
 public:
  Application(Traffic traffic, Routing routing, const MapOptions& options)
      : traffic_(std::move(traffic)), routing_(routing), options_(options), total_(traffic_.total()) {
    std::vector<Wide> row;
    for (size_t i = 0; i < traffic_.flows.size(); ++i) {
      row.push_back(traffic_.flows[i].weight);
      if (i + 1 < traffic_.flows.size() && traffic_.flows[i + 1].from == traffic_.flows[i].from) continue;
      std::sort(row.rbegin(), row.rend());
      heaviest_.resize(std::max(heaviest_.size(), row.size() + 1));
      for (size_t k = 0; k < row.size(); ++k) heaviest_[k + 1] += row[k];
      row.clear();
    }
    std::partial_sum(heaviest_.begin(), heaviest_.end(), heaviest_.begin());
  }

  [[nodiscard]] std::string key() const override {
    return key_.get([&] {
      std::string text =
          fmt::format("{} {} {} {} {}", traffic_.ranks, traffic_.unit.fraction(), static_cast<int>(routing_),
                      static_cast<int>(options_.objective), options_.effort);
      for (const Flow& flow : traffic_.flows) {
        text += fmt::format(" {},{},{}", flow.from, flow.to, flow.weight);
        if (text.size() > 65536) text = digest(text);
      }
      return digest(text);
    });
  }

  [[nodiscard]] std::optional<WorkloadScores> scores(Analysis& analysis, Count p) const override {
    if (analysis.endpoints(p) < traffic_.ranks || !joins(analysis)) return {};
    MapOptions options = options_;
    options.seed = analysis.settings().seed;
    const Machine machine(analysis, p, routing_);
    analysis.reserve_beside_graph(mapping_bytes(traffic_, machine, options));
    const PlacementScore score = map_traffic(traffic_, machine, options).score;
    return WorkloadScores{score.dilation, score.mean_dilation, score.congestion};
  }

  /// At best a rank's heaviest partners share its node, and the next heaviest sit on the nodes next to it.
  [[nodiscard]] WorkloadScores least(Analysis& analysis, Count p) const override {
    const auto beyond = [&](Count partners) {
      return total_ - heaviest_[std::min<Count>(partners, std::ssize(heaviest_) - 1)];
    };
    const Degrees& degrees = analysis.degrees();
    const Wide hops =
        beyond(p - 1) +
        (routing_ == Routing::valiant ? 0 : beyond(mul_capped(p, degrees.highest_at_host + 1) - 1));
    const Rational capacity =
        Capacities(analysis.settings().model.capacities, *analysis.shape().family).largest *
        std::max<Wide>(2 * degrees.links, 1);
    // The margin allows for the rounding of link loads.
    return {traffic_.unit * hops, Rational(hops, total_),
            traffic_.unit * hops / capacity * Rational(999'999, 1'000'000)};
  }

 private:
  static bool joins(Analysis& analysis) {
    return analysis.topology().hosts() == 1 || analysis.is_connected();
  }

  Traffic traffic_;
  Routing routing_;
  MapOptions options_;
  Wide total_;
  Lazy<std::string> key_;
  std::vector<Wide> heaviest_;  // the sum over ranks of the k heaviest flows from each
};

}  // namespace

std::shared_ptr<const Workload> make_workload(Traffic traffic, Routing routing, const MapOptions& options) {
  return std::make_shared<Application>(std::move(traffic), routing, options);
}

}  // namespace topofront
