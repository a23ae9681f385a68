// Places an application's ranks on a network, and scores the placement.
#pragma once

#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "api/model.hpp"
#include "api/report.hpp"
#include "api/servers.hpp"

namespace topofront::api {

namespace detail {
struct MappingState;
}  // namespace detail

/// From one rank to another; ranks count from 0. Repeated pairs add up.
struct Message {
  Count from = 0;
  Count to = 0;
  long double weight = 1;  ///< holds any 64-bit whole number exactly
};

struct Seat {
  Count node = 0;
  Count slot = 0;

  bool operator==(const Seat&) const = default;
};

struct MapOptions {
  /// Its capacities and hardware count, and its workload.routing, .objective, .effort and .pattern.
  Model model = {};
  /// A placement to score instead of finding one: each rank's seat, or a file of rank,node,slot.
  std::vector<Seat> seats = {};
  std::optional<std::string> placement_file = {};
  /// If there are fewer than endpoints, ranks go only on those. By default, the names in the design's file.
  ServerNames servers = {};
};

struct Scores {
  Rational dilation;  ///< weight times expected path length, summed over ordered pairs
  Rational mean_dilation;
  Rational max_dilation;
  Rational congestion;  ///< the most expected traffic on a link, over its capacity; to about 13 digits
  /// With the optimal routing, what no routing can beat; `congestion` is then that of the best one found.
  std::optional<Rational> congestion_lower = {};
};

enum class Launcher {
  rankfile,  ///< Open MPI's
  slurm,     ///< a SLURM_HOSTFILE
  mpich,     ///< a MPICH_RANK_ORDER, which needs no names, and cannot leave a slot empty
};

/// As its enumerator is spelt. Throws InputError for any other.
Launcher launcher_named(const std::string& name);

class Mapping {
 public:
  std::vector<Seat> seats;  ///< of each rank
  Scores scores;            ///< of those seats
  Scores natural;           ///< with the ranks in the slots in order
  Notes notes;
  std::vector<std::string> files;  ///< that the traffic was read from

  [[nodiscard]] Report score_report() const;
  /// rank,node,slot.
  [[nodiscard]] Report placement_report() const;
  /// The traffic in each direction of each link.
  [[nodiscard]] Report link_report() const;
  /// By default with the names of the options.
  void write_launcher(std::ostream& out, Launcher launcher, const ServerNames& servers = {}) const;
  /// What such a file cannot say.
  [[nodiscard]] Notes launcher_notes(Launcher launcher) const;

  explicit Mapping(std::shared_ptr<const detail::MappingState> state);

 private:
  std::shared_ptr<const detail::MappingState> state_;
};

/// `traffic` is a file, or a pattern such as "stencil:dims=16x16x16". A pattern without a size fills the
/// design.
Mapping map(const Context& context, const std::string& traffic, const Design& design,
            const MapOptions& options = {});
Mapping map(const Context& context, const std::vector<Message>& traffic, const Design& design,
            const MapOptions& options = {});

}  // namespace topofront::api
