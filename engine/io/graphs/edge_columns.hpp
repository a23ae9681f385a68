// Which columns of a table of links hold what.
#pragma once

#include <array>

#include "engine/io/input_source.hpp"
#include "engine/io/pair_table.hpp"

namespace topofront {

struct EdgeColumns {
  PairTable table;
  std::array<size_t, 2> ends = {0, 1};
  std::array<std::vector<size_t>, 2> ports = {};  ///< of each end: any slots, and then the port
  std::array<std::optional<size_t>, 2> racks = {};
  std::vector<size_t> speeds = {};
  std::optional<size_t> lanes = {};  ///< InfiniBand's 4x, beside a speed such as HDR
  std::optional<size_t> quantity = {};
  std::optional<size_t> cable_id = {};
  std::optional<size_t> status = {};
  std::vector<size_t> kinds = {};  ///< that may say that a cable is for power or a console
  bool is_guess = false;           ///< neither a header nor the user says that these are the ends

  /// Throws InputError, with the list of columns, if the choice is not clear.
  EdgeColumns(const TextFile& file, const ReadOptions& options);

  [[nodiscard]] bool has_ports() const { return !ports[0].empty() || !ports[1].empty(); }
  /// "the ends in 'A' and 'B', the speed in 'Rate'"; empty for two columns without a header.
  [[nodiscard]] std::string str() const;
  /// Those of the header that are not read.
  [[nodiscard]] std::vector<std::string> ignored() const;
  /// The end of a note, if one of those may hold a speed or a quantity.
  [[nodiscard]] std::string hint() const;
};

}  // namespace topofront
