// Holds each design of a scenario within the bounds of every range around it, in every metric and at every
// size.
#pragma once

#include "search/screen.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

class RangeAudit {
 public:
  /// Metrics past `last_stage` are left out.
  RangeAudit(const Scenario& asked, Dice& dice, Stage last_stage = Stage::mapping);

  Count checked = 0;
  std::vector<std::string> broken;

 private:
  void descend(const RangeList& list, Opened opened);
  void check(const Offer& offer);
  void check(const Metric& metric, const Cluster& cluster, const RangeLimits& limits);

  Settings settings_;
  Candidates candidates_;
  Screen screen_;
  Dice& dice_;
  Stage last_stage_;
  size_t section_ = 0;
  std::vector<RangeBounds> around_;
};

/// TOPOFRONT_TRIALS runs more of the same sequence.
int trials(int usual);

}  // namespace topofront::test
