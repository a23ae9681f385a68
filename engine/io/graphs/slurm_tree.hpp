// The switches of Slurm's tree topology, whichever file lists them.
#pragma once

#include "engine/io/graphs/fabric.hpp"

namespace topofront {

class SlurmTree {
 public:
  explicit SlurmTree(const std::string& file) : fabric_(file) {}

  /// The lists are Slurm's host lists, and may be empty.
  void add_switch(std::string_view name, std::string_view switches, std::string_view nodes, Count line);
  StoredGraph finish(const ReadOptions& options);

  /// For the block and ring topologies.
  [[nodiscard]] static InputError no_links(const Location& where, std::string_view form);

 private:
  void add_children(Node parent, std::string_view list, bool are_servers, Count line);

  Fabric fabric_;
  Count names_listed_ = 0;  ///< With repeats, which take as long to expand.
};

}  // namespace topofront
