#include "engine/hardware/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/hardware/catalogue_table.hpp"
#include "engine/io/input_file.hpp"

namespace topofront {
namespace {

constexpr Count kMaxParts = 2000;
constexpr Count kMaxAmount = 100'000'000'000;

class PartRow {
 public:
  PartRow(const CatalogueTable& table, const InputRow& row) : table_(table), row_(row) {}

  [[nodiscard]] std::string text(std::string_view column) const {
    return std::string(table_.cell(row_, column));
  }

  /// The cell's number in 1/`parts`, to the nearest; nothing if it is empty.
  [[nodiscard]] std::optional<Count> amount(std::string_view column, Count parts) const {
    std::string cell = text(column);
    for (const std::string_view sign : kCurrencySigns) {
      if (column.starts_with("price")) cell = trim(replace_all(cell, sign, ""));
    }
    // "300 W" and "3 m" are in the column's own unit, and "3 km" is not.
    if (const size_t end = cell.find_last_of(kDigits) + 1;
        end > 0 && trim(std::string_view(cell).substr(end)) ==
                       (column == "watts" ? "W" : (column == "max_length_m" ? "m" : "")))
      cell.resize(end);
    if (cell.empty()) return {};
    const Rational number = table_.table.number(cell, column);
    if (number < 0 || number > kMaxAmount)
      throw InputError(
          fmt::format("{} is {}; it must be from 0 to {}", column, number.str(), with_commas(kMaxAmount)));
    if (parts == 1 && !number.is_integer())
      throw InputError(fmt::format("{} is {}; it must be a whole number", column, number.str()));
    return (number * parts + Rational(1, 2)).floor();
  }

 private:
  const CatalogueTable& table_;
  const InputRow& row_;
};

void add_part(Catalogue& catalogue, const PartRow& row) {
  const std::string kind = lowercase(row.text("kind"));
  if (kind != "switch" && kind != "cable" && kind != "dac" && kind != "aoc")
    throw InputError(unknown_name("kind", row.text("kind"), {"switch", "cable"}));
  const auto price = row.amount("price", kMillionths);
  const auto per_metre = row.amount("price_per_m", kMillionths);
  const auto size = kind == "switch" ? row.amount("ports", 1) : row.amount("max_length_m", kMillimetres);
  if (row.text("part").empty()) throw InputError("the part has no name; fill in the column part");
  if (!price && (kind == "switch" || !per_metre))
    throw InputError("the part has no price; give one, or 0 if it is free");
  if (kind == "switch" && size.value_or(0) == 0)
    throw InputError("the switch has no ports; give their number");
  if (kind == "switch" && per_metre.value_or(0) != 0)
    throw InputError("a switch has no price_per_m; empty that cell, or make the part a cable");
  if (size == 0)
    throw InputError("max_length_m is 0; give the cable's reach, or leave it empty for any length");
  (kind == "switch" ? catalogue.switches : catalogue.cables)
      .push_back({row.text("part"), size.value_or(kUnbounded), price.value_or(0), per_metre.value_or(0),
                  row.amount("watts", kMillionths).value_or(0), !row.text("watts").empty()});
}

const Part* cheapest(const std::vector<Part>& parts, Count size) {
  const Part* best = nullptr;
  for (const Part& part : parts) {
    if (part.size >= size && (best == nullptr || part.price_at(size) < best->price_at(size))) best = &part;
  }
  return best;
}

}  // namespace

const Part* Catalogue::switch_for(Count ports) const { return cheapest(switches, ports); }

const Part* Catalogue::cable_for(Count length) const { return cheapest(cables, length); }

bool Catalogue::has_any_watts() const {
  return std::ranges::any_of(switches, &Part::has_watts) || std::ranges::any_of(cables, &Part::has_watts);
}

std::vector<std::string> Catalogue::without_watts() const {
  std::vector<std::string> names;
  for (const std::vector<Part>* parts : {&switches, &cables}) {
    for (const Part& part : *parts) {
      if (!part.has_watts) names.push_back(part.name);
    }
  }
  return names;
}

Catalogue parse_catalogue(const TextFile& file, const std::string& columns) {
  const CatalogueTable parts(file, columns);
  const InputTable& table = parts.table;
  if (std::ssize(table.rows) > kMaxParts)
    throw InputError(
        table.rows[kMaxParts].where,
        fmt::format("the catalogue is past the limit of {}; shorten it", counted(kMaxParts, "part")));
  Catalogue catalogue;
  for (const std::string& note : table.notes) catalogue.notes.push_back(locate({file.name}, note));
  for (const InputRow& row : table.rows)
    located(row.where, [&] { add_part(catalogue, PartRow(parts, row)); });
  if (catalogue.switches.empty() || catalogue.cables.empty()) {
    throw InputError(table.header.where, fmt::format("the catalogue has no {}; add a row for one",
                                                     catalogue.switches.empty() ? "switch" : "cable"));
  }
  return catalogue;
}

std::shared_ptr<const Catalogue> read_catalogue(const std::string& source) {
  const InputSource input = InputSource::parse(source);
  input.options.allow_only({"sheet", "columns"}, input.path, "a catalogue");
  return std::make_shared<const Catalogue>(
      parse_catalogue(read_input(input, kMaxTableBytes, {has_catalogue_header}), input.options.columns));
}

std::shared_ptr<const Catalogue> built_in_catalogue() {
  Catalogue catalogue{.is_built_in = true};
  // $350.4 k - 892.3, and 2.8 W a port.
  for (const Count ports : {16, 24, 32, 36, 40, 48, 64, 128, 256}) {
    catalogue.switches.push_back(
        {fmt::format("switch-{}", ports), ports, 350'400'000 * ports - 892'300'000, 0, 2'800'000 * ports});
  }
  // The fits are in dollars per Gb/s.
  constexpr Count kGigabits = 40;
  catalogue.cables = {{"copper", 7 * kMillimetres, kGigabits * 577'100, kGigabits * 407'900},
                      {"fibre", kUnbounded, kGigabits * 7'274'500, kGigabits * 91'900}};
  return std::make_shared<const Catalogue>(std::move(catalogue));
}

}  // namespace topofront
