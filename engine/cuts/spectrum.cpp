#include "engine/cuts/spectrum.hpp"

#include <Spectra/SymEigsSolver.h>

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>

namespace topofront {
namespace {

template <typename Visit>
void each_arc(const Graph& graph, std::span<const Count> weights, Visit visit) {
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
      visit(node, graph.target(arc), static_cast<double>(weights[graph.link_class(arc)]));
    }
  }
}

/// The Laplacian as Spectra takes a matrix, with the eigenvalue of the constant vector raised from 0 to
/// above the second. The second is then the least.
class RaisedLaplacian {
 public:
  using Scalar = double;

  RaisedLaplacian(const Graph& graph, std::span<const Count> weights) : graph_(graph), weights_(weights) {
    // The mean of the other eigenvalues is the trace over n - 1, which the least of them cannot exceed.
    each_arc(graph, weights, [&](Node /*from*/, Node /*to*/, double weight) { raised_ += weight; });
    raised_ *= 1.5 / (graph.nodes() - 1);
  }

  [[nodiscard]] Eigen::Index rows() const { return graph_.nodes(); }
  [[nodiscard]] Eigen::Index cols() const { return graph_.nodes(); }
  void perform_op(const double* in, double* out) const {
    std::fill_n(out, rows(), raised_ * Eigen::Map<const Eigen::VectorXd>(in, rows()).mean());
    each_arc(graph_, weights_,
             [&](Node from, Node to, double weight) { out[from] += weight * (in[from] - in[to]); });
  }

 private:
  const Graph& graph_;
  std::span<const Count> weights_;
  double raised_ = 0;
};

/// 0 if the iteration does not converge.
double estimate_connectivity(const Graph& graph, std::span<const Count> weights) {
  constexpr Eigen::Index kBasis = 30;
  constexpr Eigen::Index kMostRestarts = 100;
  RaisedLaplacian laplacian(graph, weights);
  Spectra::SymEigsSolver<RaisedLaplacian> solver(laplacian, 1, std::min(kBasis, laplacian.rows()));
  solver.init();
  return solver.compute(Spectra::SortRule::SmallestAlge, kMostRestarts, 1e-7) == 1 ? solver.eigenvalues()[0]
                                                                                   : 0;
}

/// L + c J - bound I is positive definite only if every eigenvalue of L but the first is above
/// `bound`. The margin is from Rump, "Verification of positive definiteness" (2006), doubled.
bool is_below_spectrum(const Graph& graph, std::span<const Count> weights, double bound) {
  const auto n = static_cast<double>(graph.nodes());
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Constant(graph.nodes(), graph.nodes(), std::ceil(2 * bound / n));
  each_arc(graph, weights, [&](Node from, Node to, double weight) {
    matrix(from, from) += weight;
    matrix(to, from) -= weight;
  });
  const double margin = (n + 2) * std::numeric_limits<double>::epsilon() * matrix.trace();
  matrix.diagonal().array() -= bound + margin;
  return Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>>(matrix).info() == Eigen::Success;
}

}  // namespace

double proved_connectivity(const Graph& graph, std::span<const Count> weights, double wanted) {
  if (graph.arcs() == 0 || graph.nodes() > kMaxSpectrumNodes) return 0;
  const double estimate = estimate_connectivity(graph, weights);
  for (const double shortfall : {1e-7, 1e-5, 1e-2}) {
    const double bound = estimate * (1 - shortfall);
    if (bound <= wanted) break;
    if (is_below_spectrum(graph, weights, bound)) return bound;
  }
  return 0;
}

}  // namespace topofront
