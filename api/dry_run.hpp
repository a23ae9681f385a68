// The size of a search, without running it.
#pragma once

#include <string>
#include <vector>

#include "api/query.hpp"
#include "api/report.hpp"
#include "api/search_options.hpp"

namespace topofront::api {

struct CandidateCount {
  std::string query;
  std::string family;
  Count candidates = 0;
  bool estimated = false;
};

struct DryRun {
  std::vector<CandidateCount> counts;
  Notes notes;
  Report report;
};

/// Counts each family's candidates, and refuses what search() would refuse as too large.
DryRun dry_run(const Context& context, const std::vector<Query>& queries, const SearchOptions& options = {});

}  // namespace topofront::api
