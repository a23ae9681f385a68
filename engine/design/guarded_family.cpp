#include "engine/design/guarded_family.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/encoding.hpp"
#include "engine/base/error_text.hpp"
#include "engine/design/family_traits.hpp"
#include "engine/design/range_list.hpp"

namespace topofront {
namespace {

struct Guard {
  std::string origin;

  template <typename Call>
  auto operator()(const char* function, const Call& call) const {
    try {
      return call();
    } catch (const InputError&) {
      throw;
    } catch (const RunError&) {
      throw;
    } catch (...) {
      throw RunError(fmt::format("{} threw in {}(): {}; correct the plugin, or run without it", origin,
                                 function, current_error_text()));
    }
  }
};

/// A plugin's words are input too. Its names are ASCII, or the registry refuses it.
FamilyInfo in_utf8(FamilyInfo info) {
  for (std::string* text : {&info.summary, &info.example, &info.default_p}) *text = to_utf8(*text);
  for (std::string& name : info.link_classes) name = to_utf8(name);
  for (Parameter& parameter : info.parameters) parameter.help = to_utf8(parameter.help);
  return info;
}

class GuardedTopology : public Topology {
 public:
  GuardedTopology(std::unique_ptr<Topology> inner, const Guard& guard, Count classes)
      : Topology(inner->outline()), inner_(std::move(inner)), guard_(guard), classes_(classes) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    const auto known = std::ssize(out);
    guard_("neighbours", [&] { inner_->neighbours(node, out); });
    const auto is_wrong = [&](const Link& link) {
      return link.to < 0 || link.to >= nodes() || link.link_class < 0 || link.link_class >= classes_;
    };
    if (std::ssize(out) < known || std::any_of(out.begin() + known, out.end(), is_wrong)) {
      throw RunError(fmt::format(
          "{} gives node {} a link to a node or class that does not exist; correct its neighbours()",
          guard_.origin, node));
    }
  }
  [[nodiscard]] std::optional<Degrees> degrees() const override {
    return guard_("degrees", [&] { return inner_->degrees(); });
  }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    return guard_("path_bounds", [&] { return inner_->path_bounds(); });
  }
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override {
    return guard_("histogram", [&] { return inner_->histogram(reserve); });
  }
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    return guard_each("symmetries", &Topology::symmetries);
  }
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    return guard_("cut_bounds", [&] { return inner_->cut_bounds(capacities); });
  }
  [[nodiscard]] std::vector<Cut> natural_cuts() const override {
    return guard_each("natural_cuts", &Topology::natural_cuts);
  }
  [[nodiscard]] Count group(Count node) const override {
    return guard_("group", [&] { return inner_->group(node); });
  }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    std::vector<Coordinate> place = guard_("coordinates", [&] { return inner_->coordinates(node); });
    for (Coordinate& coordinate : place) coordinate.name = to_utf8(std::move(coordinate.name));
    return place;
  }
  [[nodiscard]] Drawing drawing() const override {
    return guard_("drawing", [&] { return inner_->drawing(); });
  }
  [[nodiscard]] Count table_bytes() const override {
    return guard_("table_bytes", [&] { return inner_->table_bytes(); });
  }
  [[nodiscard]] std::span<const Count> attached() const override {
    return guard_("attached", [&] { return inner_->attached(); });
  }
  [[nodiscard]] std::vector<std::string> notes() const override {
    return guard_("notes", [&] { return inner_->notes(); });
  }

 private:
  template <typename OfNode>
  std::vector<OfNode> guard_each(const char* name, std::vector<OfNode> (Topology::*method)() const) const {
    std::vector<OfNode> functions = guard_(name, [&] { return (*inner_.*method)(); });
    for (OfNode& function : functions)
      function = [this, name, bare = function](Count node) {
        return guard_(name, [&] { return bare(node); });
      };
    return functions;
  }

  std::unique_ptr<Topology> inner_;
  const Guard& guard_;
  Count classes_;
};

/// Hands a plugin's loops on, with their functions guarded.
class GuardedWalk : public RangeWalk {
 public:
  GuardedWalk(RangeWalk& outer, const Guard& guard)
      : RangeWalk(outer.space(), outer.capacities()), outer_(outer), guard_(guard) {}

  void take(const Steps& steps, Loop&& loop) override {
    loop.body = [&guard = guard_, bare = std::move(loop.body)](RangeWalk& walk, Count value) {
      GuardedWalk guarded(walk, guard);
      guard("enumerate_ranges", [&] { bare(guarded, value); });
    };
    if (loop.bounds) {
      loop.bounds = [&guard = guard_, bare = std::move(loop.bounds)](const RangeWalk& walk,
                                                                     const Interval& values) {
        return guard("enumerate_ranges", [&] { return bare(walk, values); });
      };
    }
    outer_.take(steps, std::move(loop));
  }

 private:
  RangeWalk& outer_;
  const Guard& guard_;
};

/// `Base` is Family or RangedFamily.
template <typename Base>
class GuardedFamily : public Base, public HasTraits {
 public:
  GuardedFamily(std::shared_ptr<const Family> inner, const std::string& plugin)
      : Base(in_utf8(inner->info())),
        inner_(std::move(inner)),
        guard_{fmt::format("family {} of plugin {}", Base::name(), plugin)} {}

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    auto topology = guard_("build", [&] { return inner_->build(arguments); });
    return topology ? std::make_unique<GuardedTopology>(std::move(topology), guard_,
                                                        std::ssize(Base::info().link_classes))
                    : nullptr;
  }
  [[nodiscard]] FamilyTraits traits() const override { return {.is_from_plugin = true}; }
  void enumerate(Space& space) const override {
    guard_("enumerate", [&] { inner_->enumerate(space); });
  }
  [[nodiscard]] std::string objection(const Arguments& arguments) const override {
    return guard_("objection", [&] { return inner_->objection(arguments); });
  }
  [[nodiscard]] Arguments canonical(Arguments arguments) const override {
    return respell("canonical", &Family::canonical, arguments);
  }
  [[nodiscard]] Arguments implied(Arguments arguments) const override {
    return respell("implied", &Family::implied, arguments);
  }
  [[nodiscard]] Arguments listed(Arguments arguments) const override {
    return respell("listed", &Family::listed, arguments);
  }

 private:
  Arguments respell(const char* function, Arguments (Family::*method)(Arguments) const,
                    const Arguments& arguments) const {
    return guard_(function, [&] {
      Arguments result = (*inner_.*method)(arguments);
      if (result.size() != arguments.size())
        throw std::length_error("it must return one argument per parameter");
      return result;
    });
  }

 protected:
  std::shared_ptr<const Family> inner_;
  Guard guard_;
};

class GuardedRangedFamily : public GuardedFamily<RangedFamily> {
 public:
  using GuardedFamily::GuardedFamily;

  void enumerate_ranges(RangeWalk& walk) const override {
    GuardedWalk guarded(walk, guard_);
    guard_("enumerate_ranges", [&] { dynamic_cast<const RangedFamily&>(*inner_).enumerate_ranges(guarded); });
  }
};

}  // namespace

std::shared_ptr<const Family> guard_family(std::shared_ptr<const Family> family, const std::string& plugin) {
  if (is_ranged(*family)) return std::make_shared<GuardedRangedFamily>(std::move(family), plugin);
  return std::make_shared<GuardedFamily<Family>>(std::move(family), plugin);
}

}  // namespace topofront
