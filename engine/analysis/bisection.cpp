#include "engine/analysis/bisection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "engine/analysis/loads.hpp"
#include "engine/cuts/spectrum.hpp"

namespace topofront {
namespace {

/// Sources times arcs, up to which the loads are worth finding for a lower bound alone.
constexpr Count kMaxLowerBoundWork = 20'000'000'000;
constexpr Count kPartitionBytesPerArc = 40;
/// The passes of refinement after each sketch. Most cuts that are too small show it in the first.
constexpr std::array<Count, 3> kSketchPasses = {1, 3, kUnbounded};

constexpr Method kSketchMethod{"natural cut", Cuts::kMethod.version};
constexpr Method kProofMethod{"lower cut", Cuts::kMethod.version};

}  // namespace

Bisection::Bisection(Analysis& analysis, std::span<const Count> endpoints)
    : analysis_(analysis),
      capacities_(analysis.capacities()),
      endpoints_(endpoints),
      total_(endpoints.empty() ? analysis.topology().hosts()
                               : std::accumulate(endpoints.begin(), endpoints.end(), Count{0})),
      smaller_(endpoints.empty() ? total_ / 2 : (total_ - least_imbalance(endpoints)) / 2) {
  if (smaller_ == 0) {
    formula_ = bounds_ = {0, 0};
    return;
  }
  if (analysis.settings().use_structure && endpoints.empty())
    formula_ = analysis.topology().cut_bounds(capacities_.of_class);
  if (!formula_.most) {
    // The mean of all balanced cuts, in which no link is cut more often than one between two hosts.
    const Rational share = endpoints.empty() ? Rational(2 * pairs_across(), Wide{total_} * (total_ - 1)) : 1;
    const Rational mean_cut = Rational(analysis.degrees().links) * capacities_.largest * share;
    formula_.most =
        mean_cut < kMaxNodes ? Rational((mean_cut / capacities_.unit).floor()) * capacities_.unit : mean_cut;
  }
  if (const Rational units = formula_.least / capacities_.unit; units < kMaxNodes)
    formula_.least = Rational(units.ceil()) * capacities_.unit;
  bounds_ = formula_;
}

bool Bisection::needs_partition() const {
  return formula_.least < *formula_.most && analysis_.degrees().links <= kMaxPartitionLinks;
}

std::string Bisection::key() const {
  return fmt::format("{}{}", capacities_.key(), endpoints_.empty() ? "" : " by endpoints");
}

CutProblem Bisection::problem() {
  const Graph& graph = analysis_.graph();
  analysis_.require_spare(graph.arcs() * kPartitionBytesPerArc, "finding a bisection");
  return {graph, capacities_.weights, endpoints_, total_ - 2 * smaller_, analysis_.settings().tick};
}

const Partition& Bisection::natural_partition(Count passes) {
  const CutProblem halving = problem();
  if (natural_.empty()) {
    std::vector<Cut> cuts = analysis_.topology().natural_cuts();
    if (cuts.empty()) cuts = analysis_.topology().Topology::natural_cuts();
    for (const Cut& cut : cuts) {
      Sides& side = natural_.emplace_back().side;
      for (Node node = 0; node < halving.graph.nodes(); ++node) side.push_back(cut(node) ? 1 : 0);
    }
  }
  for (Partition& partition : natural_) {
    if (!partition.is_refined) partition = refine_partition(halving, partition.side, passes - passes_);
  }
  passes_ = passes;
  return *std::min_element(natural_.begin(), natural_.end(),
                           [](const Partition& a, const Partition& b) { return a.cut < b.cut; });
}

bool Bisection::sketch() {
  if (searched_ || sketches_ == kSketchPasses.size() || !needs_partition()) return false;
  const Count passes = kSketchPasses[sketches_];
  const Fields found = analysis_.memo().recall(
      kSketchMethod, [&] { return fmt::format("passes={} {}", passes, key()); },
      [&] {
        return Fields{{"weight", natural_partition(passes).cut}};
      });
  bounds_.most = std::min(*bounds_.most, capacities_.unit * found.at("weight"));
  ++sketches_;
  return true;
}

const Partition& Bisection::searched_partition() {
  if (best_.side.empty()) {
    const Count least = (formula_.least / capacities_.unit).floor();
    best_ = search_partition(problem(), natural_partition(kUnbounded), least, analysis_.settings().seed);
  }
  return best_;
}

const Sides& Bisection::best_sides() { return needs_partition() ? searched_partition().side : best_.side; }

Value Bisection::best() {
  if (smaller_ == 0) return {};
  if (!searched_ && needs_partition()) {
    const Fields found = analysis_.memo().recall(
        Cuts::kMethod, [&] { return fmt::format("seed={} {}", analysis_.settings().seed, key()); },
        [&] {
          return Fields{{"weight", searched_partition().cut}};
        });
    bounds_.most = std::min(*bounds_.most, capacities_.unit * found.at("weight"));
    searched_ = true;
  }
  return *bounds_.most == formula_.least ? Value{bounds_.most}
                                         : Value::estimate(*bounds_.most, {.most = bounds_.most});
}

/// A cut is a whole number of units. The margin covers rounding errors in `cut`.
Rational Bisection::whole_units(double cut) const {
  return capacities_.unit * static_cast<Count>(std::ceil(cut * (1 - 1e-11)));
}

Value Bisection::lower() {
  if (smaller_ == 0) return {};
  if (!lower_ && !needs_partition()) lower_ = formula_.least;
  if (!lower_) {
    const auto inputs = [&] { return fmt::format("{} {}", Loads::kMethod.version, key()); };
    lower_ = analysis_.memo()
                 .recall(kProofMethod, inputs,
                         [&] {
                           return Fields{{"capacity", prove_lower()}};
                         })
                 .at("capacity");
  }
  return {lower_};
}

Rational Bisection::prove_lower() {
  Rational lower = formula_.least;
  if (!analysis_.is_connected()) return lower;
  const Graph& graph = analysis_.graph();
  const auto across = static_cast<double>(pairs_across());
  // All-to-all traffic sends `across` units over any bisection, and no link carries more than the busiest.
  if (Wide{std::ssize(analysis_.sources())} * graph.arcs() <=
      std::min(kMaxLowerBoundWork, analysis_.settings().exact_load_work)) {
    const Rational load = analysis_.facet<Loads>().busiest(!endpoints_.empty()).load;
    lower = std::max(lower, whole_units(across / (load * capacities_.unit).to_double()));
  }
  if (endpoints_.empty() && graph.hosts() == graph.nodes() && graph.nodes() <= kMaxSpectrumNodes &&
      lower < *bounds_.most) {
    analysis_.require_spare(Count{8} * graph.nodes() * graph.nodes(), "proving a bound on the bisection");
    pulse(analysis_.settings().tick);
    const double per_eigenvalue = across / graph.nodes();
    const double wanted = (lower / capacities_.unit).to_double() / per_eigenvalue;
    lower = std::max(lower,
                     whole_units(proved_connectivity(graph, capacities_.weights, wanted) * per_eigenvalue));
  }
  return lower;
}

Bisection& Cuts::of_endpoints(Count p) {
  if (!analysis_.is_uneven(p)) return of_hosts_;
  if (!of_endpoints_) of_endpoints_ = std::make_unique<Bisection>(analysis_, analysis_.attached(p));
  return *of_endpoints_;
}

Wide Cuts::smaller_side(Count p) {
  return Wide{of_endpoints(p).smaller_side()} * (analysis_.is_uneven(p) ? 1 : p);
}

}  // namespace topofront
