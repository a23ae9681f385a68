// A cell of a cabling sheet that names several ports.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace topofront {

struct ListedPorts {
  std::vector<std::string> ports;  ///< none if it names one
  bool is_sure = false;            ///< "1-2" and "1,2" may also be one port, in slot 1

  /// Of "Eth1/49-52", "Eth1/49-Eth1/52", "swp[49-52]", "49 to 52", "e1, e2" or "e1+e2".
  explicit ListedPorts(std::string_view cell);
};

}  // namespace topofront
