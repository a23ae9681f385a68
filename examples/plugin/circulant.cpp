// A complete plugin: the circulant graph, a ring of `size` nodes with chords that skip `jump` of them.
#include <topofront/plugin.hpp>

namespace {

using namespace topofront;

class Circulant : public Topology {
 public:
  Circulant(Count size, Count jump) : Topology({.nodes = size, .default_p = 2}), jump_(jump) {}

  // The only function that a topology must have.
  void neighbours(Count node, std::vector<Link>& out) const override {
    for (const Count step : {Count{1}, Count{-1}, jump_, -jump_})
      out.push_back({modulo(node + step, nodes())});
  }

  // With a formula for the counts, a search can reject a design without building it.
  [[nodiscard]] std::optional<Degrees> degrees() const override { return Degrees::regular(nodes(), 4); }

  // Turning the ring takes any node to any other, so one search gives all distances.
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    return {[size = nodes()](Count node) { return (node + 1) % size; }};
  }

 private:
  Count jump_;
};

class CirculantFamily : public Family {
  enum { kSize, kJump };

 public:
  CirculantFamily()
      : Family({.name = "circulant",
                .summary = "a ring with chords of one length",
                .parameters = {{.name = "size", .help = "nodes", .min = 5},
                               {.name = "jump", .help = "the length of a chord", .min = 2}},
                .example = "circulant:size=25,jump=7",
                .default_p = "2"}) {}

  // Either argument may be unset here.
  [[nodiscard]] std::string objection(const Arguments& given) const override {
    const bool fits = 2 * given[kJump].integer_or(2) < given[kSize].integer_or(kUnbounded);
    return fits ? "" : "a chord must span less than half the ring; lower jump";
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<Circulant>(arguments[kSize].integer(), arguments[kJump].integer());
  }

  // values() follows the constraint file's ranges, and stops where the test first fails.
  void enumerate(Space& space) const override {
    const auto fits = [&](Count size) { return space.admits({.nodes = size, .degree = 4}); };
    for (const Count size : space.values(kSize, fits)) {
      for (const Count jump : space.values(kJump, [&](Count trial) { return 2 * trial < size; }))
        space.offer({size, jump});
    }
  }
};

}  // namespace

TOPOFRONT_PLUGIN(CirculantFamily)
