// One pass of the optimizer. Four tracks compete: seeds that are polished, lifts of the size asked for, lifts
// of sizes near it that are then resized and polished, and plain annealing. Each first gets a small share of
// the steps. Those that come close share the rest.
#pragma once

#include <vector>

#include "engine/plugin/lazy.hpp"
#include "wiring/lift_race.hpp"
#include "wiring/relief.hpp"
#include "wiring/standings.hpp"

namespace topofront {

/// The groups that race, which are listed only if they are needed, and then once for all passes.
class LiftFields {
 public:
  LiftFields(Count nodes, Count degree) : nodes_(nodes), degree_(degree) {}

  [[nodiscard]] const std::vector<Contestant>& exact() const;
  [[nodiscard]] const std::vector<Contestant>& nearby() const;

 private:
  Count nodes_;
  Count degree_;
  Lazy<std::vector<Contestant>> exact_;
  Lazy<std::vector<Contestant>> nearby_;
};

struct TrackRequest {
  Count nodes;
  Count degree;
  WiringObjective by;  ///< the diameter or the mean path
  bool wants_a_lift;   ///< even where it cannot have shorter paths
  Count steps;
  const LiftFields& fields;
};

struct TrackResults {
  Standings standings;          ///< empty if the run had been stopped before
  std::vector<Relieved> lifts;  ///< the best few of each race at the size asked for
};

TrackResults run_tracks(const TrackRequest& request, Heats& heats);

}  // namespace topofront
