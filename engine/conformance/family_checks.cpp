// The checks on a family as a whole: a blind scan of its arguments, held against its enumeration.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/base/text.hpp"
#include "engine/conformance/conformance.hpp"
#include "engine/design/family_traits.hpp"
#include "engine/graph/bfs.hpp"

namespace topofront {
namespace {

constexpr Count kMostNodes = 400;
constexpr Count kMostNamedOnlyNodes = 36;  // such a design is slow to build
constexpr Count kMostDegree = 32;
constexpr size_t kMostChecked = 600;
constexpr size_t kMostFailures = 10;

/// The values that the blind scan gives a parameter. `width` is its share of the scan, and a list's items
/// take `base` - 1 values.
std::vector<Argument> blind_values(const Parameter& parameter, Count width, Count base) {
  std::vector<Argument> values;
  if (parameter.role != Parameter::Role::required) values.emplace_back();
  if (parameter.role == Parameter::Role::seed) return values;
  if (parameter.kind == Parameter::Kind::choice)
    values.insert(values.end(), parameter.choices.begin(), parameter.choices.end());
  if (parameter.kind == Parameter::Kind::integer) {
    for (Count i = 0; i < width && parameter.min + i <= parameter.max; ++i)
      values.emplace_back(parameter.min + i);
  }
  if (parameter.kind == Parameter::Kind::list) {
    // Each list of one to three small items is a number with no digit 0.
    for (Count code = 1; code < pow_capped(base, 3); ++code) {
      std::vector<Count> list;
      for (Count rest = code; rest > 0; rest /= base) list.push_back(parameter.min + rest % base - 1);
      if (std::find(list.begin(), list.end(), parameter.min - 1) == list.end()) values.emplace_back(list);
    }
  }
  return values;
}

Count lists_among(std::span<const Parameter> parameters) {
  return std::ranges::count(parameters, Parameter::Kind::list, &Parameter::kind);
}

/// What is true of a design, from its wiring alone.
struct Facts {
  Count nodes;
  Count endpoints;
  Count radix;
  Degrees degrees;
  std::optional<Paths> paths;

  [[nodiscard]] bool fit(const Envelope& envelope) const {
    return envelope.nodes.holds(nodes) && envelope.links.holds(static_cast<Count>(degrees.links)) &&
           envelope.endpoints.holds(endpoints) && degrees.highest <= envelope.max_degree &&
           radix <= envelope.max_radix && paths && paths->diameter <= envelope.max_diameter &&
           paths->mean <= envelope.max_mean_path;
  }
};

std::vector<Envelope> test_envelopes() {
  const Interval few{0, 130};
  return {{.nodes = few, .max_degree = 12},
          {.nodes = {40, 100}, .max_radix = 14},
          {.endpoints = {60, 200}, .max_radix = 12},
          {.links = {30, 110}, .max_degree = 9},
          {.max_degree = 5, .max_diameter = 3},
          {.nodes = few, .max_degree = 10, .max_diameter = 2},
          {.nodes = few, .max_degree = 8, .max_mean_path = 3}};
}

class FamilyCheck {
 public:
  explicit FamilyCheck(const std::shared_ptr<const Family>& family) : family_(*family) {
    registry_.add(family);
  }

  Conformance run() {
    scan(parameters().size());
    // A family may take no list of such small items.
    if (scanned_.empty() && lists_among(parameters()) == 1) scan(parameters().size(), /*wider=*/8);
    // Fewer parameters each get a wider share.
    if (first_parameters(family_) < parameters().size()) scan(first_parameters(family_));
    check_designs();
    if (result_.designs == 0) fail(fmt::format("found no design of at most {} nodes to check", kMostNodes));
    if (!result_.failures.empty()) return result_;
    Selection freed(family_);
    for (size_t i = 0; i < freed.ranges.size(); ++i) {
      if (parameters()[i].role != Parameter::Role::seed) freed.ranges[i] = Range::any();
    }
    // What a roomy default search lists, a tighter one must list too, unless it says that it samples.
    const Listing roomy = list(Selection(family_), {.nodes = {0, kMostNodes}, .max_degree = 14});
    for (const Envelope& envelope : test_envelopes()) {
      check_listing(list(freed, envelope), searched_, envelope);
      for (const Selection& selection : {freed, Selection(family_)}) {
        if (const std::string failure = check_ranges(selection, envelope); !failure.empty()) fail(failure);
      }
      if (const Listing listing = list(Selection(family_), envelope); !listing.sampled)
        check_listing(listing, roomy.shapes, envelope);
    }
    return result_;
  }

 private:
  struct Listing {
    std::set<Arguments> shapes;
    bool sampled = false;
  };

  [[nodiscard]] const std::vector<Parameter>& parameters() const { return family_.info().parameters; }

  void fail(const std::string& failure) {
    if (result_.failures.size() < kMostFailures) result_.failures.push_back(failure);
  }

  /// Of the first so many parameters; the rest stay unset.
  void scan(size_t count, Count wider = 0) {
    const std::span<const Parameter> scanned = std::span(parameters()).first(count);
    const Count base = (lists_among(scanned) > 2 ? 4 : 5) + wider;
    double others = 1;
    double integers = 0;
    for (const Parameter& parameter : scanned) {
      const bool is_scanned_integer =
          parameter.kind == Parameter::Kind::integer && parameter.role != Parameter::Role::seed;
      integers += is_scanned_integer ? 1 : 0;
      others *= is_scanned_integer ? 1 : static_cast<double>(blind_values(parameter, 0, base).size());
    }
    const auto width = static_cast<Count>(
        std::clamp(std::pow(50'000 / std::max(others, 1.0), 1 / std::max(integers, 1.0)), 3.0, 40.0));
    std::vector<std::vector<Argument>> values;
    for (const Parameter& parameter : scanned) values.push_back(blind_values(parameter, width, base));
    values.resize(parameters().size(), {Argument()});
    Arguments arguments;
    scan_rest(values, arguments);
  }

  void scan_rest(const std::vector<std::vector<Argument>>& values, Arguments& arguments) {
    if (arguments.size() == values.size()) return consider(arguments);
    for (const Argument& value : values[arguments.size()]) {
      arguments.push_back(value);
      scan_rest(values, arguments);
      arguments.pop_back();
    }
  }

  void consider(const Arguments& arguments) {
    if (!family_.objection(arguments).empty()) return;
    try {
      const Shape shape = make_shape(family_, arguments);
      const auto topology = shape.build();
      const auto degrees = topology->degrees();
      if (topology->nodes() > kMostNodes || (degrees && degrees->highest > kMostDegree)) return;
      if (topology->nodes() > kMostNamedOnlyNodes && is_named_only(shape.arguments)) return;
      scanned_.insert(shape.arguments);
      if (const Arguments listed = family_.listed(shape.arguments); is_searched(listed))
        searched_.insert(listed);
    } catch (const InputError&) {
      return;  // the family has no such design
    }
  }

  [[nodiscard]] bool is_named_only(const Arguments& arguments) const {
    const std::string word(traits_of(family_).named_only);
    return !word.empty() && std::ranges::count(arguments, Argument(word)) > 0;
  }

  /// Whether open ranges reach the design.
  [[nodiscard]] bool is_searched(const Arguments& listed) const {
    if (is_named_only(listed)) return false;
    const Arguments all = family_.implied(listed);
    for (size_t i = 0; i < all.size(); ++i) {
      const Interval searched{parameters()[i].searched_from, parameters()[i].searched_to};
      if (all[i].is_integer() && !searched.holds(all[i].integer())) return false;
      if (parameters()[i].kind != Parameter::Kind::list || !all[i].is_set()) continue;
      if (!std::all_of(all[i].list().begin(), all[i].list().end(),
                       [&](Count item) { return searched.holds(item); }))
        return false;
    }
    return true;
  }

  void check_designs() {
    const size_t stride = scanned_.size() / kMostChecked + 1;
    size_t place = 0;
    for (const Arguments& arguments : scanned_) {
      // The hash spreads the sample, which a plain stride would lock to one value of a choice.
      if ((place++ * 2654435761U >> 8U) % stride != 0) continue;
      const Shape shape{&family_, arguments};
      ++result_.designs;
      for (const std::string& failure : check_shape(shape)) fail(failure);
      if (parse_design(registry_, shape.name()).shape != shape)
        fail(fmt::format("{}: the name reads back as another design", shape.name()));
    }
  }

  Listing list(const Selection& selection, const Envelope& envelope) {
    Listing listing;
    Space space(selection, envelope, [&](const Arguments& arguments, const Interval& /*p*/) {
      const Shape shape{&family_, arguments};
      if (!listing.shapes.insert(arguments).second)
        fail(fmt::format("{}: enumerate() lists it twice", shape.name()));
      if (family_.listed(family_.canonical(arguments)) != arguments) {
        fail(fmt::format("{}: enumerate() does not offer it in its canonical, listed form", shape.name()));
      }
    });
    family_.enumerate(space);
    listing.sampled = !space.notes().empty();
    return listing;
  }

  const Facts& facts(const Arguments& arguments) {
    if (const auto known = facts_.find(arguments); known != facts_.end()) return known->second;
    const auto topology = Shape{&family_, arguments}.build();
    const Graph graph(*topology);
    const Degrees degrees = graph.degrees();
    const Count p = topology->outline().default_p;
    auto paths = degrees.highest > 14 || graph.nodes() > 200
                     ? std::nullopt
                     : summarize_paths(bfs_histogram(graph), graph.hosts());
    // A plugin need not list a design of one node.
    if (graph.nodes() == 1 && traits_of(family_).is_one_switch) paths.emplace();
    return facts_[arguments] = {topology->nodes(), topology->hosts() * p,
                                std::max(degrees.highest, degrees.highest_at_host + p), degrees, paths};
  }

  void check_listing(const Listing& listing, const std::set<Arguments>& expected, const Envelope& envelope) {
    for (const Arguments& arguments : expected) {
      if (!facts(arguments).fit(envelope)) continue;
      ++result_.listings;
      if (!listing.shapes.contains(arguments))
        fail(fmt::format("{}: enumerate() misses it in a space that it fits",
                         Shape{&family_, arguments}.name()));
    }
  }

  const Family& family_;
  Registry registry_;
  std::set<Arguments> scanned_;
  std::set<Arguments> searched_;
  std::map<Arguments, Facts> facts_;
  Conformance result_;
};

}  // namespace

Conformance check_family(const std::shared_ptr<const Family>& family) { return FamilyCheck(family).run(); }

}  // namespace topofront
