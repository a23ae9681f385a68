// The Matrix Market exchange format, for square matrices: coordinate or array; pattern, integer,
// real or complex; general, symmetric, skew-symmetric or Hermitian.
#pragma once

#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

struct SparseMatrix {
  struct Entry {
    Node row;  ///< from 0
    Node column;
    long double value;  ///< holds any 64-bit integer; 1 in a pattern, and the modulus of a complex number
    Count line;
  };

  Count size = 0;
  bool is_pattern = false;
  bool is_mirrored = false;    ///< each entry also stands for its mirror image; then row >= column
  bool is_skew = false;        ///< the mirror image has the other sign
  std::vector<Entry> entries;  ///< by row and column, with repeats added up and zeros left out
};

SparseMatrix read_matrix_market(const TextFile& file);

}  // namespace topofront
