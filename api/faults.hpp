// How connectivity, distances and throughput degrade as links or nodes fail at random.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "api/design.hpp"
#include "api/model.hpp"
#include "api/number.hpp"
#include "api/report.hpp"
#include "api/value.hpp"

namespace topofront::api {

inline constexpr Count kMaxTrials = 10'000;
inline constexpr Count kMaxShares = 200;

struct FaultOptions {
  bool fails_nodes = false;         ///< else links
  std::vector<Number> shares = {};  ///< that fail, from 0 to 1; by default 0 to 0.9 in steps of 0.05
  Count trials = 20;                ///< at each share
  Model model = {};  ///< its hardware counts: the curve is that of one copy, as far as it stands
  /// Found in every connected trial. If unset: throughput, which a large network gives for fewer trials.
  std::optional<std::vector<std::string>> metrics = {};
};

struct Faults {
  struct Step {
    Rational share;
    Count failed = 0;              ///< links or nodes
    std::vector<Paths> connected;  ///< of each trial in which two or more hosts are left, all connected
    std::map<std::string, std::vector<Value>> values = {};  ///< of each metric, in the first of those trials
  };

  std::vector<std::vector<Step>> of_design;
  Notes notes;
  Report report;
};

Faults faults(const Context& context, const std::vector<Design>& designs, const FaultOptions& options = {});

}  // namespace topofront::api
