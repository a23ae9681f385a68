// What every export is given.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "engine/analysis/cluster.hpp"
#include "reports/tables/table.hpp"

namespace topofront {

struct ExportJob {
  const Cluster& cluster;
  Analysis& analysis;  ///< of one copy, as far as it stands
  Count p;
  std::vector<std::string> server_names;  ///< of the first endpoints, or none
  std::function<void(const Table&, std::ostream&)> write_table;
  Count since = 0;  ///< a list of cables leaves out those that so many endpoints have already
};

/// The endpoints' rate where a simulator needs one, and the hardware gives none.
inline constexpr Count kUsualGbps = 100;

/// Of a link with capacity 1.
inline Rational link_gbps(const ExportJob& job) {
  return job.cluster.hardware().endpoint_gbps.value_or(kUsualGbps) / job.cluster.copies().planes;
}

/// What the user should know of an export, such as what its format loses.
struct Caveat {
  std::string text;
  bool warns = true;  ///< results from the file may mislead
};

using Caveats = std::vector<Caveat>;

}  // namespace topofront
