// The designs that just fail.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/search_options.hpp"
#include "api/search_result.hpp"

namespace topofront::api {

/// The design that meets every bound but one, and comes nearest to that one.
struct NearMiss {
  std::string metric;
  std::string bound;             ///< such as "radix <= 64"
  std::optional<Design> design;  ///< none if the hunt was given up before it found one
  Value value;
  bool capped = false;  ///< some designs were too costly to check, and may come nearer
};

struct Diagnosis {
  std::vector<NearMiss> misses;  ///< only if nothing is feasible
  Notes notes;                   ///< those in words; or, beside a front, the families that miss it by a hair
};

/// Hunts for the designs that just fail, which takes up to some seconds. It finds nothing for an answer that
/// is incomplete, a shard's or a merge's. Of `limit`, only the time limit and its start count.
Diagnosis diagnose(const Answer& answer, const SearchOptions& limit = {});

}  // namespace topofront::api
