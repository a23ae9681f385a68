// What a family sees of a search: the limits on size and ports, and the file's ranges. A family
// walks its parameters with values(), which ends each loop where designs outgrow the limits and
// refuses a loop that would never end.
#pragma once

#include <functional>
#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "error.hpp"
#include "parameter.hpp"

namespace topofront {

class Family;

/// The most parameter values that one search may step through.
inline constexpr Count kMaxCandidates = 50'000'000;

struct Interval {
  Count min = 0;
  Count max = kUnbounded;

  [[nodiscard]] bool holds(Count value) const { return min <= value && value <= max; }
};

/// The constraints that a family can use to bound its parameters.
struct Envelope {
  Interval nodes;
  Interval links;
  Interval endpoints;
  Count max_degree = kUnbounded;
  Count max_radix = kUnbounded;
  Count max_diameter = kUnbounded;
  Count max_mean_path = kUnbounded;  ///< rounded up
  bool rewards_size = false;         ///< an objective maximizes nodes, links or endpoints
};

/// The values of p at which some design with that many hosts, and at least so many links at one, may have
/// the endpoints and the radix asked for.
Interval fitting_p(const Envelope& envelope, const Interval& hosts, Count host_degree);

/// Lower bounds on every design that a loop has yet to reach. Use capped arithmetic.
struct AtLeast {
  Count nodes = 0;
  Count degree = 0;
  Count diameter = 0;
  Count mean_path = 0;
  Count hosts = nodes;
  Count host_degree = degree;
};

/// The part of a family that one search covers.
struct Selection {
  const Family* family = nullptr;
  std::vector<Range> ranges;  ///< one per parameter
  Range p;

  explicit Selection(const Family& whole);
  /// The values of p worth trying on a design with these hosts, if p has a range.
  [[nodiscard]] Interval p_window(const Envelope& envelope, Count hosts, Count host_degree) const;
};

/// A walk has more steps than its Space allows.
class SpaceTooLarge : public InputError {
 public:
  using InputError::InputError;
};

class Space {
 public:
  /// Receives a shape, and the values of p that the family wants it tried with.
  using Sink = std::function<void(const Arguments&, const Interval& p)>;
  using Fits = std::function<bool(Count)>;

  /// The allowed values of one parameter between two ends, rising.
  class Values {
   public:
    struct End {};
    Values(Space& space, const Parameter& parameter, const Range& range, const Interval& ends)
        : space_(&space),
          parameter_(&parameter),
          range_(&range),
          value_(range.next(parameter, ends.min)),
          last_(ends.max) {}
    [[nodiscard]] Values begin() const { return *this; }
    [[nodiscard]] static End end() { return {}; }
    [[nodiscard]] Interval ends() const { return {value_, last_}; }
    Count operator*() const { return value_; }
    bool operator!=(End /*end*/) const { return value_ <= last_; }
    void operator++() {
      space_->step();
      value_ = range_->next(*parameter_, value_ + 1);
    }

   private:
    Space* space_;
    const Parameter* parameter_;
    const Range* range_;
    Count value_;
    Count last_;
  };

  /// Without a sink, offers are dropped, and the walk only counts its steps.
  Space(const Selection& selection, const Envelope& envelope, Sink sink, Count max_steps = kMaxCandidates);

  [[nodiscard]] const Envelope& envelope() const { return envelope_; }
  [[nodiscard]] const Selection& selection() const { return selection_; }
  /// Parameters are named by their place in FamilyInfo::parameters.
  [[nodiscard]] const Range& range(int parameter) const { return selection_.ranges[parameter]; }
  /// Whether the search covers this value. An unset range covers what is searched by default.
  [[nodiscard]] bool allows(int parameter, Count value) const;
  /// The least value that it covers.
  [[nodiscard]] Count first(int parameter) const;

  /// False if no design with these lower bounds can meet the constraints.
  [[nodiscard]] bool admits(const AtLeast& least) const;
  /// False if p has a range, and no design with at most these hosts and at least this many links at
  /// one of them has the endpoints asked for.
  [[nodiscard]] bool can_serve(Count hosts, Count host_degree) const;

  /// The parameter's values from `from` while `fits` holds. Once false, `fits` must stay false.
  /// Throws InputError if the values never end.
  Values values(int parameter, const Fits& fits, Count from = 0);
  /// The same for a loop with no parameter of its own, which `name` stands for in messages.
  [[nodiscard]] Count largest(const std::string& name, const Fits& fits, Count from = 1) const;
  /// The allowed words of a choice.
  [[nodiscard]] std::vector<std::string> choices(int parameter) const;
  /// The values of p to try on a shape, for a family that sizes its designs by p.
  std::vector<Count> p_values(Count default_p, Count host_degree, Count least_hosts);

  /// Hands a design to the search, unless the family objects to it.
  void offer(std::initializer_list<Argument> arguments, const Interval& p = {});
  void offer(const Arguments& arguments, const Interval& p = {});
  /// Counts one turn of a loop that does not use values(), so that a huge space is refused.
  void step() {
    if (++steps_ > max_steps_) refuse_size();
  }
  /// Tells the user how the family narrowed its search.
  void note(const std::string& text) { notes_.insert(text); }
  [[nodiscard]] const std::set<std::string>& notes() const { return notes_; }

 private:
  [[noreturn]] void refuse_size() const;
  [[noreturn]] void refuse_values(const std::string& names) const;

  const Selection& selection_;
  Envelope envelope_;
  Sink sink_;
  Count max_steps_;
  Parameter p_ = endpoints_parameter();
  Count least_p_;
  Count steps_ = 0;
  Arguments buffer_;
  std::set<std::string> notes_;
};

}  // namespace topofront
