// The registry. A new family is a source file that defines its function, and one line here.
#include "api/registry.hpp"

#define TOPOFRONT_FAMILIES(X) \
  X(symplectic_family)        \
  X(mesh_family)              \
  X(hypercube_family)         \
  X(dragonfly_family)         \
  X(slimfly_family)           \
  X(torus_family)             \
  X(hyperx_family)            \
  X(fattree_family)           \
  X(megafly_family)           \
  X(polarfly_family)          \
  X(polarstar_family)         \
  X(bundlefly_family)         \
  X(jellyfish_family)         \
  X(xpander_family)           \
  X(clos_family)              \
  X(single_family)            \
  X(polarity_family)          \
  X(unitary_family)           \
  X(orthogonal_family)        \
  X(mlfm_family)              \
  X(oft_family)               \
  X(twisted_family)           \
  X(kautz_family)             \
  X(arrnetwork_family)        \
  X(spectralfly_family)

namespace topofront {

#define TOPOFRONT_DECLARE(make) std::shared_ptr<const Family> make();
TOPOFRONT_FAMILIES(TOPOFRONT_DECLARE)
std::shared_ptr<const Family> file_family(Count memory);

Registry builtin_families(Count memory) {
  Registry registry;
#define TOPOFRONT_ADD(make) registry.add(make());
  TOPOFRONT_FAMILIES(TOPOFRONT_ADD)
  registry.add(file_family(memory));
  return registry;
}

void forget_files(Registry& registry, Count memory) { registry.replace(file_family(memory)); }

}  // namespace topofront
