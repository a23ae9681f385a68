// A network as Slurm is told of it: leaves over servers, and switches over switches, up to a common top.
#pragma once

#include "reports/exports/export_job.hpp"

namespace topofront {

struct SlurmHierarchy {
  struct Switch {
    std::string name;
    std::vector<std::string> children;
    bool is_leaf = false;  ///< its children are servers
    Count group = 0;       ///< of its node
  };

  /// Children come before their parents. Of the switches that have the same children only the first is here,
  /// as Slurm gains nothing from the others, and is slow to load them.
  std::vector<Switch> switches;
  Count merged = 0;
  bool is_tree = true;            ///< else made-up switches join its parts
  bool has_other_links = false;   ///< parallel ones, or within a level
  bool renames = false;           ///< some names were not ones that Slurm takes
  bool merges_endpoints = false;  ///< some server has several on one switch

  explicit SlurmHierarchy(const ExportJob& job);
};

}  // namespace topofront
