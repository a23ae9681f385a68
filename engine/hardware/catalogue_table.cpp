#include "engine/hardware/catalogue_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <regex>

#include "engine/base/text.hpp"
#include "engine/io/column_names.hpp"

namespace topofront {
namespace {

constexpr auto kRoles = CatalogueTable::kRoles;

/// Other names for each role, in groups from the likeliest.
constexpr std::array<std::string_view, kRoles.size()> kSynonyms = {
    "part_name; name product item model; sku part_number part_no; description",
    "part_type; type category class",
    "port_count number_of_ports radix",
    "max_length max_reach; reach reach_m; length length_m",
    "unit_price unit_cost price_each; cost list_price",
    "price_per_metre price_per_meter cost_per_m cost_per_metre cost_per_meter price/m cost/m",
    "power power_w watt wattage w; typical_power; max_power",
    "gbit/s gb/s speed_gbps rate_gbps; port_speed port_rate; speed rate data_rate",
    "max_split splits; breakout"};

/// What stands in brackets after a name, without blanks.
std::string unit_in(const std::string& header) {
  if (header.size() > 200) return "";
  const size_t open = header.find_first_of("([");
  return open == std::string::npos
             ? ""
             : replace_all(identifier(header.substr(open + 1, header.find_first_of(")]", open) - open - 1)),
                           "_", "");
}

bool is_per_metre(const std::string& unit) {
  return std::regex_search(unit, std::regex("(/|per)(m|metre|meter)$"));
}

/// "Max length (m)" is max_length, and "Price (EUR)" is price.
std::string bare_name(const std::string& header) {
  std::string name = identifier(header.substr(0, header.find_first_of("([")));
  for (const std::string_view currency : {"_usd", "_eur", "_gbp", "_$"}) {
    if (name.ends_with(currency)) name.resize(name.size() - currency.size());
  }
  return (name == "price" || name == "cost") && is_per_metre(unit_in(header)) ? "price_per_m" : name;
}

bool has_right_unit(std::string_view role, const std::string& header) {
  const std::string unit = unit_in(header);
  const auto is = [&](const char* pattern) {
    return unit.empty() || std::regex_match(unit, std::regex(pattern));
  };
  if (role == "max_length_m") return is("m|metres?|meters?|max");
  if (role == "gbps") return is("g|gbe|gbps|gb/s|gbit/s");
  if (role == "watts") return is("(w|watts?)?,?(typ|typical|max)?");
  const bool is_scaled = std::regex_search(
      unit, std::regex("^[km]([^a-z]|usd|eur|gbp|$)|[^a-z][km]$|thousand|million|cents?$|000"));
  if (role == "price_per_m") return is_per_metre(unit) || (!is_scaled && unit.find('/') == std::string::npos);
  return role != "price" || (!is_scaled && (unit.find('/') == std::string::npos || unit.ends_with("/unit")) &&
                             unit.find("per") == std::string::npos);
}

/// 0 for the role's own name, more for a less likely one, and nothing if it is none of its names.
std::optional<size_t> distance_to(size_t role, const std::string& header) {
  const std::string name = bare_name(header);
  const std::vector<std::string_view> groups = split(kSynonyms[role], ";");
  for (size_t i = 0; i < groups.size() && name != kRoles[role]; ++i) {
    if (std::ranges::count(split(groups[i], " "), name) > 0) return i + 1;
  }
  return name == kRoles[role] ? std::optional<size_t>(0) : std::nullopt;
}

bool is_known(const std::string& header) {
  for (size_t role = 0; role < kRoles.size(); ++role) {
    if (distance_to(role, header)) return true;
  }
  return false;
}

InputTable read_parts(const TextFile& file, const std::string& columns) {
  const auto named = located({file.name}, [&] { return split_columns(columns, kRoles); });
  const auto is_column = [&](const std::string& name) {
    return is_known(name) || std::ranges::any_of(named, [&](const auto& item) {
             return item && !name.empty() && identifier(*item) == name;
           });
  };
  return read_table(file, is_column,
                    fmt::format("{}", fmt::join(std::span(kRoles).first(CatalogueTable::kPriceRoles), ",")));
}

}  // namespace

bool has_catalogue_header(const TextFile& file) { return find_header(file, is_known, 4).has_value(); }

CatalogueTable::CatalogueTable(const TextFile& file, const std::string& columns)
    : table(read_parts(file, columns)) {
  const std::vector<std::string>& header = table.header.cells;
  places_ =
      located(table.header.where, [&] { return given_columns(columns, kRoles, header, header.size()); });
  for (size_t role = 0; role < kPriceRoles; ++role) {
    if (!places_[role]) choose(role);
  }
  check_unused();
  std::vector<std::string> renamed;
  for (size_t role = 0; role < kPriceRoles; ++role) take(role, renamed);
  for (size_t role = kPriceRoles; role < kRoles.size(); ++role) {
    try {
      if (!places_[role]) choose(role);
      take(role, renamed);
    } catch (const InputError& error) {
      rate_problem = error.what();
      places_[role] = kNoColumn;
    }
  }
  check_currency();
  check_length_units();
  std::vector<std::string> ignored;
  for (size_t i = 0; i < header.size(); ++i) {
    if (std::ranges::count(places_, i) == 0 &&
        !ColumnName(header[i]).has_any({"note", "notes", "remark", "remarks", "comment", "comments"}))
      ignored.push_back(quote(header[i]));
  }
  if (!ignored.empty()) table.notes.push_back("ignored the other columns: " + join(ignored, ", "));
  if (!renamed.empty()) table.notes.push_back("read " + join(renamed, ", "));
}

void CatalogueTable::take(size_t role, std::vector<std::string>& renamed) {
  if (places_[role].value_or(kNoColumn) == kNoColumn) {
    if (role < 3 || kRoles[role] == "price")
      fail(fmt::format("the column {} is missing", kRoles[role]), kRoles[role]);
    for (const std::string& name : table.header.cells) {
      if (role >= kPriceRoles && !places_[role] && !is_known(name) &&
          nearest_name(bare_name(name), {std::string(kRoles[role])}))
        throw InputError(table.header.where,
                         unknown_name("column", bare_name(name), {std::string(kRoles[role])}));
    }
    return;
  }
  const std::string& name = table.header.cells[*places_[role]];
  if (!has_right_unit(kRoles[role], name))
    throw InputError(table.header.where,
                     fmt::format("column {} is in another unit; give {}", quote(name),
                                 role < kPriceRoles ? "metres, watts and whole prices" : "Gb/s"));
  if (distance_to(role, name) != 0) renamed.push_back(fmt::format("{} as {}", quote(name), kRoles[role]));
}

void CatalogueTable::fail(const std::string& cause, std::string_view role) const {
  throw InputError(table.header.where,
                   fmt::format("{}. The columns are {}; {}", cause, list_columns(table.header.cells),
                               offer_columns(fmt::format("{}=NAME", role))));
}

void CatalogueTable::check_currency() const {
  const std::optional<size_t> column = table.column("currency");
  std::array<std::string, 2> first;  // by the column, and by the sign
  for (const InputRow& row : table.rows) {
    std::array<std::string, 2> found = {column ? lowercase(row.cells[*column]) : ""};
    for (const std::string_view sign : kCurrencySigns)
      found[1] += cell(row, "price").find(sign) == std::string_view::npos ? "" : sign;
    for (size_t i = 0; i < 2; ++i) {
      if (first[i].empty()) first[i] = found[i];
      if (!found[i].empty() && found[i] != first[i])
        throw InputError(row.where, "this price is in another currency than those above; convert all to one");
    }
  }
}

void CatalogueTable::check_length_units() const {
  for (size_t i = 0; i < table.header.cells.size(); ++i) {
    if (!is_one_of(identifier(table.header.cells[i]), {"unit", "units", "uom", "unit_of_measure",
                                                       "length_unit", "reach_unit", "max_length_unit"}))
      continue;
    for (const InputRow& row : table.rows) {
      if (!cell(row, "max_length_m").empty() &&
          is_one_of(row.cells[i], {"mm", "cm", "km", "in", "inch", "inches", "ft", "foot", "feet"}))
        throw InputError(row.where,
                         fmt::format("this length is in {}; convert all to metres", quote(row.cells[i])));
    }
  }
}

void CatalogueTable::choose(size_t role) {
  std::vector<std::pair<size_t, size_t>> found;
  for (size_t i = 0; i < table.header.cells.size(); ++i) {
    if (const auto distance = distance_to(role, table.header.cells[i]);
        distance && std::ranges::count(places_, i) == 0)
      found.emplace_back(*distance, i);
  }
  std::ranges::sort(found);
  if (found.size() > 1 && found[0].first == found[1].first)
    fail(fmt::format("two columns mean {}", kRoles[role]), kRoles[role]);
  if (!found.empty()) places_[role] = found[0].second;
}

void CatalogueTable::check_unused() const {
  std::vector<std::string> absent;
  for (size_t role = 0; role < kPriceRoles; ++role) {
    if (!places_[role]) absent.emplace_back(kRoles[role]);
  }
  for (size_t i = 0; i < table.header.cells.size() && !absent.empty(); ++i) {
    const std::string& header = table.header.cells[i];
    if (std::ranges::count(places_, i) > 0 || is_known(header)) continue;
    const ColumnName name(header);
    if (name.is_known && name.subject != ColumnName::Subject::weight &&
        !name.has_any({"length", "len", "distance", "metres", "meters", "port", "power", "price"}))
      continue;
    if (nearest_name(bare_name(header), absent))
      throw InputError(table.header.where, unknown_name("column", bare_name(header), absent));
    fail(fmt::format("column {} is unknown, and there is no {}, which it could be. If it is not, remove it, "
                     "or leave the name empty below",
                     quote(header), join(absent, " or ")),
         absent[0]);
  }
}

std::string_view CatalogueTable::cell(const InputRow& row, std::string_view role) const {
  const size_t place = places_[std::ranges::find(kRoles, role) - kRoles.begin()].value_or(kNoColumn);
  const std::string_view text = place == kNoColumn ? std::string_view() : row.cells[place];
  return role != "part" && text == "NA" ? "" : text;  // R's empty cell
}

}  // namespace topofront
