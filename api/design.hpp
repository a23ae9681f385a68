// A network with its endpoints, from its name or from its links.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/context.hpp"

namespace topofront::api {

class Model;

namespace detail {
struct DesignState;
}  // namespace detail

/// A network link by link. Nodes are numbered from 0.
struct Wiring {
  Count nodes = 0;
  std::vector<std::pair<Count, Count>> links = {};  ///< each once; a pair that is repeated is a parallel link
  std::optional<Count> hosts = {};    ///< so many nodes, the first, have endpoints; by default all
  std::vector<Count> endpoints = {};  ///< at each host, if they are not p at all of them
  std::string name = "unnamed";
  std::vector<std::string> names = {};  ///< of the nodes, for exports and lists of cables; may be empty
};

class Design {
 public:
  /// From a name such as "slimfly:q=13" or "file:cables.csv,servers=gpu*". `p` applies if the name gives
  /// none.
  Design(const Context& context, const std::string& name, std::optional<Count> p = {});
  /// It is called graph:NAME, and can be used in any context. `p` is by default the most endpoints that the
  /// wiring gives a host, or 1. Any other `p` puts that many at every host.
  explicit Design(const Wiring& wiring, std::optional<Count> p = {});

  [[nodiscard]] std::string name() const;
  [[nodiscard]] const std::string& family() const;
  /// By name, with those that follow from the others, and without p, planes and rails.
  [[nodiscard]] std::vector<std::pair<std::string, Argument>> parameters() const;
  [[nodiscard]] Count p() const;
  [[nodiscard]] Count planes() const;
  [[nodiscard]] Count rails() const;
  /// In all rails: those that it has room for, and those that the model installs.
  [[nodiscard]] Rational endpoints() const;
  [[nodiscard]] Rational endpoints(const Model& model) const;
  /// That it was read from.
  [[nodiscard]] std::optional<std::string> file() const;
  /// That file wherever the working folder now is; or for an optimized design, that of its start.
  [[nodiscard]] std::optional<std::string> source() const;
  /// By number, as its file or its wiring gives them; none if those are the numbers.
  [[nodiscard]] std::vector<std::string> node_names() const;
  [[nodiscard]] Design with_p(Count p) const;
  [[nodiscard]] const Notes& notes() const;

  explicit Design(std::shared_ptr<const detail::DesignState> state) : state_(std::move(state)) {}
  [[nodiscard]] const detail::DesignState& state() const { return *state_; }

 private:
  std::shared_ptr<const detail::DesignState> state_;
};

/// The links of one copy of any design, in rising order, and the endpoints at each of its hosts. A wiring has
/// no link classes, groups or formulas, so its copy of a design can differ in cost, in cuts and under
/// capacities.
Wiring wiring_of(const Context& context, const Design& design);

}  // namespace topofront::api
