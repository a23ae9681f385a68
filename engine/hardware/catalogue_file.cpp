#include "engine/hardware/catalogue_file.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <filesystem>
#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"
#include "engine/hardware/catalogue_table.hpp"
#include "engine/hardware/example_parts.hpp"
#include "engine/io/graphs/link_rate.hpp"
#include "engine/io/input_file.hpp"

namespace topofront {
namespace {

constexpr Count kMaxParts = 2000;
constexpr Count kMaxPartGbps = 1'000'000;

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

  /// "400", or as a vendor writes it: "400G", "2x200 Gb/s", "NDR".
  [[nodiscard]] std::optional<Rational> rate() const {
    const std::string cell = text("gbps");
    if (cell.empty()) return {};
    const bool is_plain = cell.find_first_not_of("0123456789.,+- ") == std::string::npos;
    const std::optional<Rational> named = is_plain ? std::nullopt : parse_link_rate(cell);
    return named ? *named : table_.table.number(cell, "gbps");
  }

 private:
  const CatalogueTable& table_;
  const InputRow& row_;
};

Part::Kind kind_named(const std::string& text) {
  if (same_name(text, "switch")) return Part::Kind::box;
  if (is_one_of(text, {"cable", "dac", "aoc"})) return Part::Kind::cable;
  if (is_one_of(text, {"module", "transceiver"})) return Part::Kind::module;
  if (is_one_of(text, {"fibre", "fiber"})) return Part::Kind::fibre;
  throw InputError(unknown_name("kind", text, {kKindNames.begin(), kKindNames.end()}));
}

Part read_part(const PartRow& row) {
  const Part::Kind kind = kind_named(row.text("kind"));
  const bool is_switch = kind == Part::Kind::box;
  const bool has_length = kind == Part::Kind::cable || kind == Part::Kind::fibre;
  const auto price = row.amount("price", kMillionths);
  const auto per_metre = row.amount("price_per_m", kMillionths);
  const auto size = is_switch ? row.amount("ports", 1) : row.amount("max_length_m", kMillimetres);
  if (row.text("part").empty()) throw InputError("the part has no name; fill in the column part");
  if (!price && (!has_length || !per_metre))
    throw InputError("the part has no price; give one, or 0 if it is free");
  if (is_switch && size.value_or(0) == 0) throw InputError("the switch has no ports; give their number");
  if (!has_length && per_metre.value_or(0) != 0)
    throw InputError(fmt::format("a {} has no price_per_m; empty that cell, or make the part a {}",
                                 is_switch ? "switch" : "module", is_switch ? "cable" : "fibre"));
  if (size == 0)
    throw InputError("max_length_m is 0; give the cable's reach, or leave it empty for any length");
  return {.name = row.text("part"),
          .size = size.value_or(kUnbounded),
          .price = price.value_or(0),
          .price_per_metre = per_metre.value_or(0),
          .watts = row.amount("watts", kMillionths).value_or(0),
          .has_watts = !row.text("watts").empty() || kind == Part::Kind::fibre,
          .kind = kind,
          .is_optical = kind == Part::Kind::fibre || same_name(row.text("kind"), "aoc")};
}

void read_rate(Part& part, const PartRow& row) {
  const std::optional<Rational> gbps = row.rate();
  if (gbps && (*gbps > kMaxPartGbps || *gbps <= 0 || !(*gbps * kMegabits).is_integer()))
    throw InputError(
        fmt::format("gbps is {}; it must be from 0.001 to {}", gbps->str(), with_commas(kMaxPartGbps)));
  const Count split = row.amount("split", 1).value_or(1);
  if (split < 1 || split > kMaxSplit)
    throw InputError(fmt::format("split is {}; it must be from 1 to {}, or empty for 1", split, kMaxSplit));
  if (split > 1 && part.kind == Part::Kind::fibre)
    throw InputError("a fibre carries one link; empty its split, and give the price of one link's share");
  if (split > 1 && gbps && !(*gbps / split * 2).is_integer())
    throw InputError(
        fmt::format("a split of {} does not divide {} Gb/s; correct one of the two", split, gbps->str()));
  part.mbps = (gbps.value_or(0) * kMegabits).floor();
  part.split = split;
}

std::string currency_of(const CatalogueTable& parts) {
  std::string prices = join(parts.table.header.cells, " ");
  for (const InputRow& row : parts.table.rows)
    prices.append(parts.cell(row, "price")).append(parts.cell(row, "price_per_m"));
  std::vector<std::string_view> signs;
  std::ranges::copy_if(kCurrencySigns, std::back_inserter(signs),
                       [&](std::string_view sign) { return prices.find(sign) != kNowhere; });
  return signs.size() == 1 ? std::string(signs[0]) : "";
}

void check_kinds(const Catalogue& catalogue) {
  const char* lacking = nullptr;
  if (catalogue.cables.empty() && catalogue.modules.empty()) lacking = "cable";
  if (catalogue.modules.empty() != catalogue.fibres.empty())
    lacking = catalogue.fibres.empty() ? "fibre to join its modules" : "module for its fibres";
  if (catalogue.switches.empty()) lacking = "switch";
  if (lacking != nullptr)
    throw InputError(fmt::format("the catalogue has no {}; add a row for one", lacking));
}

}  // namespace

Catalogue parse_catalogue(const TextFile& file, const std::string& columns) {
  const CatalogueTable parts(file, columns);
  const InputTable& table = parts.table;
  if (std::ssize(table.rows) > kMaxParts)
    throw InputError(
        table.rows[kMaxParts].where,
        fmt::format("the catalogue is past the limit of {}; shorten it", counted(kMaxParts, "part")));
  Catalogue catalogue;
  for (const std::string& note : table.notes) catalogue.notes.push_back(locate({file.name}, note));
  catalogue.rate_problem = parts.rate_problem;
  catalogue.name = to_utf8(std::filesystem::path(file.name).filename());
  catalogue.currency = currency_of(parts);
  for (const InputRow& row : table.rows) {
    Part part = located(row.where, [&] { return read_part(PartRow(parts, row)); });
    try {
      located(row.where, [&] { read_rate(part, PartRow(parts, row)); });
    } catch (const InputError& error) {
      if (catalogue.rate_problem.empty()) catalogue.rate_problem = error.what();
    }
    catalogue.kinds()[static_cast<size_t>(part.kind)]->push_back(std::move(part));
  }
  located(table.header.where, [&] { check_kinds(catalogue); });
  // A catalogue of the first release may have such columns, with any text in them. It has no modules.
  if (!catalogue.rate_problem.empty() && !catalogue.modules.empty()) throw InputError(catalogue.rate_problem);
  if (!catalogue.rate_problem.empty())
    catalogue.notes.push_back(catalogue.rate_problem + ". That matters only once endpoint_gbps is set");
  return catalogue;
}

std::shared_ptr<const Catalogue> read_catalogue(const std::string& source) {
  const InputSource input = InputSource::parse(source);
  input.options.allow_only({"sheet", "columns"}, input.path, "a catalogue");
  std::error_code missing;
  if (std::filesystem::path(input.path).filename() == kExamplePartsName &&
      !std::filesystem::exists(input.path, missing)) {
    Catalogue example = parse_catalogue({std::string(kExamplePartsName), std::string(example_parts())});
    example.price_warning =
        fmt::format("{} has second-hand web prices of September 2026: fit for an example, not for a budget",
                    kExamplePartsName);
    example.currency = "$";
    example.notes = {example.price_warning};
    return std::make_shared<const Catalogue>(std::move(example));
  }
  return std::make_shared<const Catalogue>(
      parse_catalogue(read_input(input, kMaxTableBytes, {has_catalogue_header}), input.options.columns));
}

}  // namespace topofront
