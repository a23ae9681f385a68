// The fat tree family: which folded Clos networks (fat_tree.hpp) exist, and their names.
#include <fmt/format.h>

#include "engine/design/family_traits.hpp"
#include "families/trees/fat_tree_space.hpp"
#include "families/trees/leaf_switch.hpp"

namespace topofront {
namespace {

FatTreeLayout fewest_layout(const Arguments& given) {
  const Count k = given[kTreeK].integer();
  const Count levels = given[kTreeLevels].integer();
  return {k, levels, given[kTreeLeaves].integer_or(FatTreeLayout::capacity(k, levels)),
          given[kTreeUplinks].integer_or(k / 2)};
}

FatTreeLayout layout_of(const Arguments& given) {
  const FatTreeLayout tree = fewest_layout(given);
  if (given[kTreeSpines].is_set())
    return tree.with_tops(given[kTreeSpines].integer() / tree.level(tree.top()).planes);
  return given[kTreeWiring].str() == "even" ? tree.with_tops(tree.even_tops()) : tree;
}

void check_spines(const FatTreeLayout& fewest, Count spines, const Argument& wiring) {
  const Count planes = fewest.level(fewest.top()).planes;
  if (spines < fewest.spines() || spines > planes * fewest.most_tops() || spines % planes != 0) {
    throw InputError(fmt::format("this tree takes {} to {} spines{}; change spines, or leave it out",
                                 fewest.spines(), planes * fewest.most_tops(),
                                 planes > 1 ? fmt::format(", in steps of {}", planes) : ""));
  }
  if (wiring.is_set() &&
      (wiring.text() == "even" ? fewest.most_tops() % (spines / planes) != 0 : spines != fewest.spines()))
    throw InputError(
        fmt::format("{} spines are not the {} wiring; leave out one of the two", spines, wiring.text()));
}

class FatTreeFamily : public RangedFamily, public HasTraits {
 public:
  FatTreeFamily()
      : RangedFamily(
            {.name = "fattree",
             .summary = "a folded Clos network of k-port switches; only its leaves host endpoints",
             .parameters =
                 {ports_parameter(),
                  {.name = "levels", .help = "levels of switches", .min = 2, .max = 4},
                  {.name = "leaves",
                   .help = "leaf switches; as many as fit unless given",
                   .min = 2,
                   .role = Parameter::Role::optional},
                  uplinks_parameter(),
                  {.name = "spines",
                   .help = "switches of the top level; as the wiring needs unless given",
                   .role = Parameter::Role::optional},
                  {.name = "wiring",
                   .help =
                       "the fewest spines, or the fewest that each switch below has equally many links to",
                   .role = Parameter::Role::optional,
                   .kind = Parameter::Kind::choice,
                   .choices = {"fewest", "even"}}},
             .example = "fattree:k=8,levels=3",
             .default_p = "k/2",
             .link_classes = {"leaf", "core"}}) {}

  [[nodiscard]] FamilyTraits traits() const override {
    return {.late_parameters = 2, .host_parameter = kTreeLeaves, .is_scout = true};
  }

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    if (std::string why = leaf_objection(given[kTreeK], given[kTreeUplinks]); !why.empty()) return why;
    if (!given[kTreeK].is_set() || !given[kTreeLevels].is_set() || !given[kTreeLeaves].is_set()) return "";
    const Count k = given[kTreeK].integer();
    const Count levels = given[kTreeLevels].integer();
    const Interval possible{least_leaves(k, levels), FatTreeLayout::capacity(k, levels)};
    if (possible.holds(given[kTreeLeaves].integer())) return "";
    return fmt::format("{} levels of {}-port switches join {} to {} leaves; change leaves or levels", levels,
                       k, possible.min, possible.max);
  }

  [[nodiscard]] Arguments implied(Arguments given) const override {
    const FatTreeLayout tree = layout_of(given);
    const bool is_even = tree.most_tops() % tree.tops() == 0;
    return {given[kTreeK],
            given[kTreeLevels],
            tree.level(0).width,
            tree.level(0).up,
            tree.spines(),
            is_even || !given[kTreeSpines].is_set() ? Argument(std::string(is_even ? "even" : "fewest"))
                                                    : Argument()};
  }

  /// The wiring only stands for a number of spines.
  [[nodiscard]] Arguments canonical(Arguments given) const override {
    if (given[kTreeSpines].is_set())
      check_spines(fewest_layout(given), given[kTreeSpines].integer(), given[kTreeWiring]);
    return fat_tree_arguments(layout_of(given));
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<FatTree>(layout_of(arguments));
  }

  void enumerate_ranges(RangeWalk& walk) const override { each_fat_tree(walk); }
};

}  // namespace

std::shared_ptr<const Family> fattree_family() { return std::make_shared<FatTreeFamily>(); }

}  // namespace topofront
