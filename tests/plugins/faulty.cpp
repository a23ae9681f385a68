// A plugin with the fault that TOPOFRONT_TEST_FAULT names.
#include <cstdlib>
#include <topofront/plugin.hpp>

namespace {

using namespace topofront;

bool has_fault(const std::string& fault) {
  const char* chosen = std::getenv("TOPOFRONT_TEST_FAULT");
  return chosen != nullptr && fault == chosen;
}

bool throw_on(const std::string& fault) {
  if (has_fault(fault)) throw std::logic_error("boom");
  return false;
}

const bool kLoaded = throw_on("load");

class Path : public Topology {
 public:
  explicit Path(Count size) : Topology({.nodes = size}) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    if (has_fault("neighbours")) throw 7;
    if (node > 0) out.push_back({node - 1});
    if (node + 1 < nodes() || has_fault("range")) out.push_back({node + 1});
  }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    return PathBounds{{nodes() - 1, Rational(nodes() + (has_fault("formula") ? 0 : 1), 3)}};
  }
};

class PathFamily : public Family {
 public:
  PathFamily()
      : Family({.name = has_fault("clash") ? "mesh" : "path", .parameters = {{.name = "size", .min = 2}}}) {
    throw_on("construct");
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<Path>(arguments[0].integer());
  }
  void enumerate(Space& space) const override {
    throw_on("enumerate");
    for (const Count size : space.values(0, [&](Count trial) { return space.admits({.nodes = trial}); }))
      space.offer({size});
  }
};

}  // namespace

#ifndef TOPOFRONT_TEST_NO_SYMBOLS
extern "C" int topofront_plugin_version() { return has_fault("version") ? 99 : kPluginVersion; }
extern "C" void topofront_plugin_families(FamilyList& list) { add_families<PathFamily>(list); }
#endif
