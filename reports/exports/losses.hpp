// What an export cannot say of a design, so that the file would read back as another network.
#pragma once

#include "reports/exports/export_job.hpp"

namespace topofront {

/// What a format can hold, beside its nodes and links.
struct Holds {
  bool hosts = true;
  bool endpoints = true;
  bool capacities = false;
  bool names = false;
};

Caveats losses(const ExportJob& job, const Holds& holds);

/// Whether some link's capacity is not that of an endpoint.
bool has_capacities(const ExportJob& job);

/// The note on the endpoints that --hosts has no name for; none if it has all.
Caveats unnamed_endpoints(const ExportJob& job);

}  // namespace topofront
