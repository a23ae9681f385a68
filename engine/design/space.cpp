#include "engine/plugin/space.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/graph/moore.hpp"
#include "engine/plugin/family.hpp"

namespace topofront {
namespace {

/// The largest value from `from` to `to` that fits, or from - 1.
Count last_fitting(const Space::Fits& fits, Count from, Count to) {
  Count good = from - 1;
  Count bad = to + 1;
  for (Count stride = 1; good + 1 < bad; stride = std::min(stride * 2, kMaxNodes)) {
    const Count trial = good + std::min(stride, (bad - good) / 2);
    (fits(trial) ? good : bad) = trial;
  }
  return good;
}

}  // namespace

Selection::Selection(const Family& whole) : family(&whole), ranges(whole.info().parameters.size()) {}

Interval fitting_p(const Envelope& envelope, const Interval& hosts, Count host_degree) {
  Interval p{std::max<Count>(1, ceil_div(envelope.endpoints.min, std::max<Count>(hosts.max, 1)))};
  if (envelope.max_radix < kUnbounded) p.max = envelope.max_radix - host_degree;
  // A max that is too large to hold arrives as kUnbounded - 1.
  if (envelope.endpoints.max < kUnbounded - 1)
    p.max = std::min(p.max, envelope.endpoints.max / std::max<Count>(hosts.min, 1));
  return p;
}

Interval Selection::p_window(const Envelope& envelope, Count hosts, Count host_degree) const {
  Interval window = fitting_p(envelope, {hosts, hosts}, host_degree);
  window.max = std::min(window.max, p.last(endpoints_parameter()));
  if (window.max == kUnbounded) {
    throw InputError(fmt::format(
        "{}: the space is unbounded, as nothing limits p; add a max on radix or endpoints, or give p a range",
        family->name()));
  }
  window.max = std::min(window.max, kMaxNodes);
  return window;
}

Space::Space(const Selection& selection, const Envelope& envelope, Sink sink, Count max_steps)
    : selection_(selection),
      envelope_(envelope),
      sink_(std::move(sink)),
      max_steps_(max_steps),
      least_p_(selection.p.next(p_, 1)) {}

bool Space::allows(int parameter, Count value) const {
  return range(parameter).next(selection_.family->info().parameters[parameter], value) == value;
}

Count Space::first(int parameter) const {
  return std::min(kMaxNodes, range(parameter).next(selection_.family->info().parameters[parameter], 0));
}

bool Space::admits(const AtLeast& least) const {
  const Count ports = std::max(least.degree, add_capped(least.host_degree, least_p_));
  const Count most_links_at_node = std::min(envelope_.max_degree, envelope_.max_radix);
  // A connected graph has at least nodes - 1 links.
  return least.nodes <= envelope_.nodes.max &&
         std::max(least.nodes - 1, least.degree) <= envelope_.links.max &&
         mul_capped(least.hosts, least_p_) <= envelope_.endpoints.max &&
         least.degree <= envelope_.max_degree && ports <= envelope_.max_radix &&
         least.diameter <= envelope_.max_diameter && least.mean_path <= envelope_.max_mean_path &&
         (envelope_.max_diameter == kUnbounded ||
          least.hosts <= moore_bound(most_links_at_node, envelope_.max_diameter));
}

bool Space::can_serve(Count hosts, Count host_degree) const {
  Count most_p = selection_.p.is_set() ? selection_.p.last(p_) : kUnbounded;
  if (envelope_.max_radix < kUnbounded) most_p = std::min(most_p, envelope_.max_radix - host_degree);
  return most_p > 0 && mul_capped(hosts, most_p) >= envelope_.endpoints.min;
}

Count Space::largest(const std::string& name, const Fits& fits, Count from) const {
  if (!fits(kMaxNodes)) return last_fitting(fits, from, kMaxNodes);
  const bool ports_open = envelope_.max_degree == kUnbounded && envelope_.max_radix == kUnbounded;
  throw InputError(
      fmt::format("{}: the space is unbounded, as nothing limits {}; add a max on nodes or endpoints{}, or "
                  "leave this family out",
                  selection_.family->name(), name, ports_open ? " and on radix" : ""));
}

Space::Values Space::values(int parameter, const Fits& fits, Count from) {
  const Parameter& spec = selection_.family->info().parameters[parameter];
  const Range& allowed = range(parameter);
  const Count first = allowed.next(spec, from);
  if (first > kMaxNodes) return {*this, spec, allowed, {1, 0}};
  const Count end = allowed.last(spec);
  const Count last = end == kUnbounded ? largest(spec.name, fits, first) : last_fitting(fits, first, end);
  if (allowed.count(spec, first, last) > max_steps_) refuse_values(spec.name);
  return {*this, spec, allowed, {first, last}};
}

std::vector<std::string> Space::choices(int parameter) const {
  std::vector<std::string> words;
  for (const Argument& item : range(parameter).items()) words.push_back(item.text());
  return words.empty() ? selection_.family->info().parameters[parameter].choices : words;
}

std::vector<Count> Space::p_values(Count default_p, Count host_degree, Count least_hosts) {
  if (!selection_.p.is_set()) return {default_p};
  const Interval window{1, selection_.p_window(envelope_, least_hosts, host_degree).max};
  if (selection_.p.count(p_, window.min, window.max) > std::min(max_steps_, kMaxCandidates / 10))
    refuse_values("p");
  std::vector<Count> values;
  for (const Count p : Values(*this, p_, selection_.p, window)) values.push_back(p);
  return values;
}

void Space::offer(std::initializer_list<Argument> arguments, const Interval& p) {
  if (!sink_) return;
  buffer_.assign(arguments);
  offer(buffer_, p);
}

void Space::offer(const Arguments& arguments, const Interval& p) {
  if (arguments.size() != selection_.ranges.size()) {
    throw RunError(fmt::format("family {} offered {} for its {}", selection_.family->name(),
                               counted(std::ssize(arguments), "value"),
                               counted(std::ssize(selection_.ranges), "parameter")));
  }
  if (sink_ && selection_.family->objection(arguments).empty()) sink_(arguments, p);
}

void Space::refuse_size() const {
  std::vector<std::string> names;
  for (size_t i = 0; i < selection_.ranges.size(); ++i) {
    const Parameter& parameter = selection_.family->info().parameters[i];
    const Range& allowed = selection_.ranges[i];
    if (allowed.is_set() ? !allowed.single().is_set() : parameter.role == Parameter::Role::required)
      names.push_back(parameter.name);
  }
  refuse_values(names.empty() ? "its parameters" : join(names, " and "));
}

void Space::refuse_values(const std::string& names) const {
  throw SpaceTooLarge(fmt::format(
      "{0}: the space is past the limit of {1} candidates, for the many values of {2}; give {2} a narrower "
      "range, lower the max on nodes, endpoints or radix, or leave this family out",
      selection_.family->name(), with_commas(kMaxCandidates), names));
}

}  // namespace topofront
