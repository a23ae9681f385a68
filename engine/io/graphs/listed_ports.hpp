// A cell of a cabling sheet that names several ports.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/plugin/rational.hpp"

namespace topofront {

class ListedPorts {
 public:
  /// Of "Eth1/49-52", "Eth1/49-Eth1/52", "swp[49-52]", "49 to 52", "e1, e2" or "e1+e2".
  explicit ListedPorts(std::string_view cell);

  /// 1 for any other text.
  [[nodiscard]] Count count() const { return count_; }
  /// "1-2" and "1,2" may also be one port, in slot 1.
  [[nodiscard]] bool is_sure() const { return is_sure_; }
  /// Where there are several.
  [[nodiscard]] std::vector<std::string> ports() const;

 private:
  /// So many ports, numbered on from the first.
  struct Run {
    std::string first;
    Count count;
  };

  std::vector<Run> runs_;
  Count count_ = 1;
  bool is_sure_ = false;
};

}  // namespace topofront
