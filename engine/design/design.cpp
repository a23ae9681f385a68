#include "engine/design/design.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "engine/base/text.hpp"
#include "engine/design/family_traits.hpp"

namespace topofront {
namespace {

bool is_plain_name(const std::string& name) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  const std::string lower = lowercase(name);
  return lower.find_first_of(kLetters) == 0 &&
         lower.find_first_not_of(fmt::format("{}0123456789_", kLetters)) == std::string::npos;
}

struct Written {
  Arguments arguments;
  Argument p = {};
  std::array<Argument, 2> copies = {};
};

/// Takes ",NAME=N" out of a path, if it is last, or other NAME=VALUE options follow it.
Argument take_from_path(std::string& path, const Parameter& parameter) {
  const std::string mark = fmt::format(",{}=", parameter.name);
  const size_t start = lowercase(path).rfind(mark);
  if (start == std::string::npos) return {};
  const size_t end = std::min(path.find(',', start + 1), path.size());
  const std::string number = path.substr(start + mark.size(), end - start - mark.size());
  std::error_code missing;
  // A file whose name ends as the later options do could be read before there were any.
  const bool is_sure = end == path.size() && parameter.name == "p";
  if (!parse_integer(number) || (end < path.size() && path.find('=', end) == std::string::npos) ||
      (!is_sure && std::filesystem::exists(path, missing)))
    return {};
  path.erase(start, end - start);
  return parse_argument(parameter, number);
}

Written read_path(const Family& family, std::string_view text) {
  std::string path(text);
  Written written{.p = take_from_path(path, endpoints_parameter())};
  for (size_t i = 0; i < written.copies.size(); ++i) {
    const Parameter& parameter = copy_parameters()[i].parameter;
    if (find_copy_parameter(family, parameter.name)) written.copies[i] = take_from_path(path, parameter);
  }
  written.arguments = {parse_argument(family.info().parameters[0], path)};
  return written;
}

Written read_assignments(const Family& family, std::string_view text) {
  Written written{Arguments(family.info().parameters.size())};
  for (const std::string_view assignment : split(text, ",")) {
    const size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
      throw InputError(fmt::format("{} is not name=value; write a design like {}", quote(assignment),
                                   family.info().example));
    }
    const std::string_view name = trim(assignment.substr(0, equals));
    const auto read = [&](Argument& slot, const Parameter& parameter) {
      if (slot.is_set()) throw InputError(fmt::format("{} is given twice; remove one", name));
      slot = parse_argument(parameter, assignment.substr(equals + 1));
    };
    if (const auto index = find_parameter(family, name)) {
      read(written.arguments[*index], family.info().parameters[*index]);
    } else if (const auto copy = find_copy_parameter(family, name)) {
      read(written.copies[*copy], copy_parameters()[*copy].parameter);
    } else if (same_name(name, "p")) {
      read(written.p, endpoints_parameter());
    } else {
      throw InputError(unknown_parameter(family, name));
    }
  }
  return written;
}

}  // namespace

bool takes_path(const Family& family) {
  const auto& parameters = family.info().parameters;
  return parameters.size() == 1 && parameters[0].kind == Parameter::Kind::path;
}

void Registry::add(std::shared_ptr<const Family> family) {
  const FamilyInfo& info = family->info();
  if (!is_plain_name(info.name) || info.name != lowercase(info.name)) {
    throw InputError(
        fmt::format("{} is no name for a family; use lower-case letters, digits and _", quote(info.name)));
  }
  if (const Family* known = find(info.name); known != nullptr && !traits_of(*known).is_late)
    throw InputError(fmt::format("a family named '{}' exists already; rename the new one", info.name));
  if (info.link_classes.empty() || info.link_classes.size() > 256) {
    throw InputError(fmt::format("family {} must have 1 to 256 link classes", info.name));
  }
  for (size_t i = 0; i < info.parameters.size(); ++i) {
    const std::string& name = info.parameters[i].name;
    if (!is_plain_name(name) || same_name(name, "p") ||
        find_parameter(*family, name) != static_cast<int>(i)) {
      throw InputError(fmt::format("family {} cannot call a parameter {}; use a plain word, once, and not p",
                                   info.name, quote(name)));
    }
  }
  std::erase_if(families_, [&](const auto& known) { return known->name() == info.name; });
  families_.push_back(std::move(family));
}

void Registry::replace(const std::shared_ptr<const Family>& family) {
  std::ranges::replace_if(
      families_, [&](const auto& known) { return known->name() == family->name(); }, family);
}

const Family* Registry::find(std::string_view name) const {
  for (const auto& family : families_) {
    if (same_name(family->name(), name)) return family.get();
  }
  return nullptr;
}

const Family& Registry::at(std::string_view name) const {
  if (const Family* family = find(name)) return *family;
  std::vector<std::string> names;
  for (const auto& family : families_) names.push_back(family->name());
  throw InputError(unknown_name("family", name, names));
}

std::optional<int> find_parameter(const Family& family, std::string_view name) {
  const auto& parameters = family.info().parameters;
  for (int i = 0; i < std::ssize(parameters); ++i) {
    if (same_name(parameters[i].name, name) || (!name.empty() && same_name(parameters[i].alias, name)))
      return i;
  }
  return {};
}

const std::array<CopyParameter, 2>& copy_parameters() {
  static const std::array<CopyParameter, 2> both = {
      CopyParameter{{.name = "planes",
                     .help = "copies that every endpoint joins, each at that part of its rate",
                     .max = 1024,
                     .searched_to = 64,
                     .role = Parameter::Role::optional},
                    &Copies::planes},
      CopyParameter{{.name = "rails",
                     .help = "copies that each have their own endpoints of every domain",
                     .max = 1024,
                     .role = Parameter::Role::optional},
                    &Copies::rails}};
  return both;
}

std::optional<size_t> find_copy_parameter(const Family& family, std::string_view name) {
  for (size_t i = 0; i < copy_parameters().size(); ++i) {
    if (same_name(copy_parameters()[i].parameter.name, name) && !find_parameter(family, name)) return i;
  }
  return {};
}

std::string unknown_parameter(const Family& family, std::string_view name) {
  std::vector<std::string> names;
  for (const Parameter& parameter : family.info().parameters) names.push_back(parameter.name);
  for (const auto& [parameter, field] : copy_parameters()) {
    if (!find_parameter(family, parameter.name)) names.push_back(parameter.name);
  }
  names.emplace_back("p");
  return unknown_name(fmt::format("{} parameter", family.name()), name, names);
}

std::unique_ptr<Topology> Shape::build() const {
  auto topology = family->build(arguments);
  if (!topology || topology->hosts() < 1 || topology->hosts() > topology->nodes() ||
      topology->outline().default_p < 1) {
    throw RunError(
        fmt::format("family {} built {} without a hosting node or an endpoint", family->name(), name()));
  }
  if (topology->nodes() > kMaxNodes) {
    throw InputError(fmt::format(
        "{} is past the limit of 10^18 nodes; choose smaller parameters or, in a search, add a max on nodes",
        name()));
  }
  return topology;
}

std::string Shape::name() const {
  if (takes_path(*family)) return fmt::format("{}:{}", family->name(), arguments[0].str());
  std::string text = family->name();
  char separator = ':';
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i].is_set()) continue;
    text += fmt::format("{}{}={}", separator, family->info().parameters[i].name, arguments[i].str());
    separator = ',';
  }
  return text;
}

Shape make_shape(const Family& family, Arguments arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = family.info().parameters[i];
    if (parameter.role == Parameter::Role::required && !arguments[i].is_set()) {
      throw InputError(fmt::format("{} needs {} ({}), as in {}", family.name(), parameter.name,
                                   parameter.help, family.info().example));
    }
  }
  if (const std::string objection = family.objection(arguments); !objection.empty())
    throw InputError(objection);
  return {&family, family.canonical(std::move(arguments))};
}

std::string Design::name() const {
  std::string text = shape.name();
  const auto add = [&](std::string_view parameter, Count value, Count usual) {
    if (value != usual)
      text += fmt::format("{}{}={}", text.find(':') == std::string::npos ? ':' : ',', parameter, value);
  };
  for (const auto& [parameter, field] : copy_parameters()) add(parameter.name, copies.*field, 1);
  add("p", p, default_p);
  return text;
}

void check_p(std::optional<Count> p) {
  if (p && (*p < 1 || *p > kMaxNodes)) throw InputError(fmt::format("p is {}; give 1 to 10^18", *p));
}

Design parse_design(const Registry& registry, std::string_view text, std::optional<Count> p) {
  Design design;
  try {
    const size_t colon = std::min(text.find(':'), text.size());
    const Family& family = registry.at(trim(text.substr(0, colon)));
    const std::string_view rest = text.substr(std::min(colon + 1, text.size()));
    Written written = takes_path(family) ? read_path(family, rest) : read_assignments(family, rest);
    design.shape = make_shape(family, std::move(written.arguments));
    if (written.p.is_set()) p = written.p.integer();
    design.copies = {written.copies[0].integer_or(1), written.copies[1].integer_or(1)};
  } catch (const InputError& error) {
    throw InputError(fmt::format("design {}: {}", quote(text), error.what()));
  }
  design.default_p = design.shape.build()->outline().default_p;
  design.p = p.value_or(design.default_p);
  return design;
}

}  // namespace topofront
