// How one wiring's results are kept between runs.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/analysis/fields.hpp"
#include "engine/analysis/settings.hpp"

namespace topofront {

/// A way to compute something that is worth caching. Raise its version whenever a change could alter its
/// results or their fields, so that caches compute them again.
struct Method {
  std::string_view name;
  int version;
};

/// Raise it if a design's name comes to stand for another wiring.
inline constexpr int kWiringVersion = 1;

/// Names the wiring: by its content if it is a stored graph, and with its code if it is from a plugin.
std::string wiring_key(const Shape& shape, const Settings& settings);

class Memo {
 public:
  /// Both must outlive it. `part` names a part of the wiring, if the results are those of one.
  Memo(const Shape& shape, const Settings& settings, std::string part = "")
      : shape_(shape), settings_(settings), part_(std::move(part)) {}

  /// What `compute` gives, or gave in an earlier run if the settings have a store. `inputs` must name all
  /// that the result depends on, beside the wiring and the method, and so may give no text. It is called only
  /// if there is a store.
  Fields recall(const Method& method, const std::function<std::string()>& inputs,
                const std::function<Fields()>& compute);
  [[nodiscard]] const std::string& part() const { return part_; }

 private:
  const Shape& shape_;
  const Settings& settings_;
  std::string part_;
  std::string wiring_key_;
};

}  // namespace topofront
