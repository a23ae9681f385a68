#include "engine/cuts/spectrum.hpp"

#include <Eigen/Cholesky>
#include <cmath>
#include <limits>

#include "engine/base/random.hpp"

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

/// The least eigenvalue of a tridiagonal matrix, by bisection on whether it less x is positive definite.
double least_eigenvalue(const std::vector<double>& diagonal, const std::vector<double>& beside) {
  double low = 0;
  double high = diagonal[0];
  for (int step = 0; step < 60; ++step) {
    const double x = (low + high) / 2;
    double pivot = diagonal[0] - x;
    for (size_t i = 1; i < diagonal.size() && pivot > 0; ++i)
      pivot = diagonal[i] - x - beside[i - 1] * beside[i - 1] / pivot;
    (pivot > 0 ? low : high) = x;
  }
  return low;
}

/// Works at right angles to the constant vector. The estimate errs high.
double estimate_connectivity(const Graph& graph, std::span<const Count> weights) {
  Random random(1);
  Eigen::VectorXd next(graph.nodes());
  for (double& x : next) x = static_cast<double>(random.below(1'000'000));
  next.array() -= next.mean();
  Eigen::VectorXd now = Eigen::VectorXd::Zero(graph.nodes());
  std::vector<double> diagonal;
  std::vector<double> beside;
  for (double length = next.norm(); diagonal.size() < 400 && length > 1e-7;
       length = beside.emplace_back(next.norm())) {
    const Eigen::VectorXd before = now;
    now = next / length;
    next = -length * before;
    each_arc(graph, weights,
             [&](Node from, Node to, double weight) { next[from] += weight * (now[from] - now[to]); });
    next -= diagonal.emplace_back(next.dot(now)) * now;
    next.array() -= next.mean();
  }
  return diagonal.empty() ? 0 : least_eigenvalue(diagonal, beside);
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
  if (graph.nodes() < 2 || graph.nodes() > kMaxSpectrumNodes) return 0;
  const double estimate = estimate_connectivity(graph, weights);
  for (const double shortfall : {1e-7, 1e-5, 1e-2}) {
    const double bound = estimate * (1 - shortfall);
    if (bound <= wanted) break;
    if (is_below_spectrum(graph, weights, bound)) return bound;
  }
  return 0;
}

}  // namespace topofront
