#include "engine/hardware/catalogue_table.hpp"

#include <fmt/format.h>

#include <algorithm>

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
    "power power_w watt wattage w; typical_power; max_power"};

/// "Max length (m)" is max_length, and "Price (EUR)" is price.
std::string bare_name(const std::string& header) {
  std::string name = identifier(header.substr(0, header.find_first_of("([")));
  for (const std::string_view currency : {"_usd", "_eur", "_gbp", "_$"}) {
    if (name.ends_with(currency)) name.resize(name.size() - currency.size());
  }
  return (name == "price" || name == "cost") && identifier(header).find("/m") != std::string::npos
             ? "price_per_m"
             : name;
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
  return read_table(file, is_column, fmt::format("{}", fmt::join(kRoles, ",")));
}

}  // namespace

bool has_catalogue_header(const TextFile& file) { return find_header(file, is_known, 4).has_value(); }

CatalogueTable::CatalogueTable(const TextFile& file, const std::string& columns)
    : table(read_parts(file, columns)) {
  const std::vector<std::string>& header = table.header.cells;
  places_ =
      located(table.header.where, [&] { return given_columns(columns, kRoles, header, header.size()); });
  for (size_t role = 0; role < kRoles.size(); ++role) {
    if (!places_[role]) choose(role);
  }
  check_unused();
  std::vector<std::string> renamed;
  for (size_t role = 0; role < kRoles.size(); ++role) {
    if (places_[role].value_or(kNoColumn) == kNoColumn) {
      if (role < 3 || kRoles[role] == "price")
        fail(fmt::format("the column {} is missing", kRoles[role]), kRoles[role]);
      continue;
    }
    const std::string& name = header[*places_[role]];
    if (ColumnName(name).has_any({"ft", "feet", "foot", "cm", "mm", "km", "kw", "mw", "k", "thousands"}) ||
        name.find("(kW)") != std::string::npos)
      throw InputError(
          table.header.where,
          fmt::format("column {} is in another unit; give metres, watts and whole prices", quote(name)));
    if (distance_to(role, name) != 0) renamed.push_back(fmt::format("{} as {}", quote(name), kRoles[role]));
  }
  if (!renamed.empty()) table.notes.push_back("read " + join(renamed, ", "));
}

void CatalogueTable::fail(const std::string& cause, std::string_view role) const {
  throw InputError(table.header.where,
                   fmt::format("{}. The columns are {}; {}", cause, list_columns(table.header.cells),
                               offer_columns(fmt::format("{}=NAME", role))));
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
  for (size_t role = 0; role < kRoles.size(); ++role) {
    if (!places_[role]) absent.emplace_back(kRoles[role]);
  }
  for (size_t i = 0; i < table.header.cells.size() && !absent.empty(); ++i) {
    const std::string& header = table.header.cells[i];
    if (std::ranges::count(places_, i) > 0 || is_known(header)) continue;
    const ColumnName name(header);
    if (name.subject != ColumnName::Subject::unknown && name.subject != ColumnName::Subject::weight &&
        !name.has_any({"length", "len", "distance", "metres", "meters", "port", "power", "price"}))
      continue;
    if (nearest_name(bare_name(header), absent))
      throw InputError(table.header.where, unknown_name("column", bare_name(header), absent));
    fail(fmt::format(
             "column {} is unknown, and there is no {}; if it is none of those, add them, even if empty",
             quote(header), join(absent, " or ")),
         absent[0]);
  }
}

std::string_view CatalogueTable::cell(const InputRow& row, std::string_view role) const {
  const size_t place = places_[std::ranges::find(kRoles, role) - kRoles.begin()].value_or(kNoColumn);
  return place == kNoColumn ? std::string_view() : row.cells[place];
}

}  // namespace topofront
