// A proved lower bound on the second-smallest eigenvalue of a graph's Laplacian. A cut that leaves
// k and n - k nodes on its sides then weighs at least that times k (n - k) / n (Fiedler, 1973).
#pragma once

#include <span>

#include "engine/graph/graph.hpp"

namespace topofront {

/// The proof takes memory n^2 and time n^3, so larger graphs go without.
inline constexpr Count kMaxSpectrumNodes = 3000;

/// Spectra's Lanczos iteration estimates the eigenvalue, and a Cholesky factorization, with a margin for its
/// rounding errors, proves that none lies lower. Returns 0 if that fails, and without trying if the
/// estimate is not above `wanted`.
double proved_connectivity(const Graph& graph, std::span<const Count> weights, double wanted);

}  // namespace topofront
