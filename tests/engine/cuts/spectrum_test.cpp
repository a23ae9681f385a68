#include <cmath>

#include "engine/cuts/spectrum.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("the spectral bound lies just under the known eigenvalue") {
  const std::vector<Count> unit = {1};
  for (const auto& [name, eigenvalue] : {std::pair("hypercube:n=6", 2.0), std::pair("slimfly:q=5", 5.0),
                                         std::pair("torus:dims=40", 2 - 2 * std::cos(M_PI / 20)),
                                         std::pair("hyperx:dims=9", 9.0), std::pair("hypercube:n=1", 2.0)}) {
    const double bound = proved_connectivity(analyse(name).graph(), unit, 0);
    CHECK(bound <= eigenvalue);
    CHECK(bound > eigenvalue * 0.9999);
  }
}

}  // namespace topofront::test
