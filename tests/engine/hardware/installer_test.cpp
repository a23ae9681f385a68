// Bills with hardware, held against a recount of their cable lists.
#include <fmt/format.h>

#include <set>
#include <sstream>

#include "engine/analysis/bills.hpp"
#include "engine/base/text.hpp"
#include "engine/hardware/catalogue_file.hpp"
#include "reports/exports/cable_export.hpp"
#include "tests/support/hardware.hpp"

namespace topofront::test {
namespace {

using Counts = std::map<std::string, Count>;

Counts counts_of(const Bill& bill) {
  Counts counts;
  for (const Bill::Line& line : bill.lines) counts[line.part->name] = static_cast<Count>(line.count);
  return counts;
}

std::vector<Record> cables_of(const Cluster& cluster, Count since = 0) {
  std::vector<Record> rows;
  const auto keep = [&](const Table& table, std::ostream& /*out*/) {
    for (size_t i = 0; i < table.rows; ++i) {
      Record& row = rows.emplace_back();
      for (const Cell& cell : table.row(i)) row.emplace(table.columns[row.size()].name, cell.text);
    }
  };
  std::ostringstream unused;
  write_cables({cluster, cluster.network(), cluster.p(), {}, keep, since}, unused);
  return rows;
}

/// Counts the pieces that a list of cables names, and checks that each can do what it is listed for.
Counts recount(const std::vector<Record>& rows, const Catalogue& catalogue) {
  std::map<std::string, const Part*> parts;
  for (const Part* part : catalogue.parts()) parts[part->name] = part;
  Counts counts;
  std::map<std::string, std::vector<const Record*>> plugs;
  for (const Record& row : rows) {
    for (const char* column : {"part", "from_module", "to_module"}) {
      if (!row.at(column).empty())
        CHECK(*Rational::parse(row.at("length_m")) * kMillimetres <= parts.at(row.at(column))->size);
    }
    const bool is_fibre = parts.at(row.at("part"))->kind == Part::Kind::fibre;
    plugs[fmt::format("{} {}|{}", row.at("from_switch"), row.at("from_plug"),
                      row.at(is_fibre ? "from_module" : "part"))]
        .push_back(&row);
    if (!is_fibre) continue;
    ++counts[row.at("part")];
    plugs[fmt::format("{}{} {}|{}", row.at("to_switch"), row.at("to_endpoint"), row.at("to_plug"),
                      row.at("to_module"))]
        .push_back(&row);
  }
  for (const auto& [plug, links] : plugs) {
    const Part& part = *parts.at(plug.substr(plug.find('|') + 1));
    ++counts[part.name];
    CHECK(std::ssize(links) <=
          std::min<Count>(part.split, part.mbps / kMegabits / std::stoi(links[0]->at("gbps"))));
    for (const Record* link : links) {
      CHECK(link->at("gbps") == links[0]->at("gbps"));
      if (part.kind == Part::Kind::cable)
        CHECK(link->at("to_rack") + link->at("to_switch") ==
              links[0]->at("to_rack") + links[0]->at("to_switch"));
    }
  }
  return counts;
}

Settings example_hardware(const std::string& more) {
  return scenario_with(
             read_file(source_path("examples/ai_parts.csv")),
             "[cost]\ncatalogue='parts.csv'\nrack_endpoints=16\n[hardware]\nendpoint_gbps=400\n" + more)
      .settings(settings());
}

}  // namespace

TEST_CASE("the manual's worked bill with optics") {
  const Settings with = example_hardware("server_endpoints=8");
  Analysis analysis = analyse("clos:down=2,up=1,trunks=48", with);
  const Bill bill = bill_of({analysis, 48});
  CHECK(counts_of(bill) == Counts{{"switch-64x800G", 3},
                                  {"copper-800G-2x400G", 16},
                                  {"active-copper-800G-2x400G", 72},
                                  {"module-400G", 16},
                                  {"module-800G", 8},
                                  {"fibre", 16}});
  CHECK(fmt::format("{} {} {} {}", bill.cost.str(), bill.watts.value().str(), bill.metres.str(),
                    bill.racks) == "276592 3154 392 6");
  const LinkTotals& links = analysis.facet<Bills>().links({analysis, 48});
  CHECK(fmt::format("{} {} {}", links.bundles.str(), links.longest.str(), links.optical_share->fraction()) ==
        "5 5.4 1/12");
}

TEST_CASE("without hardware, choosing link by link gives the bill that counting gives") {
  Dice dice(91);
  for (int trial = 0; trial < 60; ++trial) {
    Settings with;
    if (trial % 2 == 0) with.model.catalogue = read_catalogue(source_path("examples/parts.csv"));
    with.model.floor = {.rack_endpoints = dice(2, 20), .rack_switches = dice(1, 5)};
    const Design chosen = design(random_cluster(dice));
    Analysis analysis(chosen.shape, with);
    const Bill counted = bill_of({analysis, chosen.p});
    const Bill picked = installer_of({analysis, chosen.p}).run();
    CHECK(counts_of(picked) == counts_of(counted));
    CHECK((picked.cost == counted.cost && picked.metres == counted.metres && picked.racks == counted.racks));
  }
}

TEST_CASE("a bill has just the pieces that its cables name, and servers stand whole") {
  Dice dice(92);
  int with_modules = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const std::string toml = random_hardware(dice) + fmt::format("[capacity]\ncore={}\n", dice(1, 2));
    const Settings with = scenario_with(random_parts(dice), toml).settings(settings());
    const Design chosen = design(random_cluster(dice));
    INFO(chosen.name() << '\n' << toml);
    Analysis analysis(chosen.shape, with);
    const Cluster cluster(analysis, chosen.p, chosen.copies);
    const Bill bill = bill_of(cluster);
    if (!bill.obstacle.empty()) continue;
    const std::vector<Record> rows = cables_of(cluster);
    Counts pieces = counts_of(bill);
    CHECK(pieces["large"] + pieces["small"] == cluster.nodes());
    std::erase_if(pieces, [](const auto& entry) { return entry.first == "large" || entry.first == "small"; });
    CHECK(recount(rows, *with.model.catalogue) == pieces);
    CHECK(std::ssize(rows) == cluster.links() + cluster.endpoints() * chosen.copies.planes);

    std::map<std::string, std::set<std::string>> racks_of_server;
    std::map<std::string, std::array<std::set<std::string>, 2>> in_rack;  // switches, and endpoints
    std::set<std::set<std::string>> bundles;
    Count optical = 0;
    for (const Record& row : rows) {
      const bool is_link = row.at("server").empty();
      in_rack[row.at("from_rack")][0].insert(row.at("from_switch"));
      in_rack[row.at("to_rack")][is_link ? 0 : 1].insert(row.at("to_switch") + row.at("to_endpoint"));
      if (!is_link) racks_of_server[row.at("server")].insert(row.at("to_rack"));
      if (row.at("from_rack") != row.at("to_rack")) bundles.insert({row.at("from_rack"), row.at("to_rack")});
      for (const Part* part : with.model.catalogue->parts())
        optical += part->is_optical && part->name == row.at("part") ? 1 : 0;
    }
    CHECK(std::ranges::all_of(racks_of_server, [](const auto& entry) { return entry.second.size() == 1; }));
    CHECK(std::ranges::all_of(in_rack, [&](const auto& entry) {
      return std::ssize(entry.second[0]) <= with.model.floor.rack_switches &&
             std::ssize(entry.second[1]) <= with.model.floor.rack_endpoints;
    }));
    const LinkTotals& links = bills_of(cluster).links(cluster);
    CHECK((bill.racks == std::ssize(in_rack) && links.bundles == std::ssize(bundles)));
    CHECK(links.optical_share == Rational(optical, std::ssize(rows)));
    with_modules += pieces.contains("module-4") ? 1 : 0;
  }
  CHECK(with_modules > 10);
}

TEST_CASE("a smaller populate is a subset of a larger one, and the step is the rest") {
  Dice dice(93);
  int checked = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Settings with = scenario_with(random_parts(dice), random_hardware(dice)).settings(settings());
    const Design chosen = design(random_cluster(dice));
    Analysis analysis(chosen.shape, with);
    const Cluster whole(analysis, chosen.p, chosen.copies);
    if (!bill_of(whole).obstacle.empty()) continue;
    const Count servers = whole.endpoints().floor() / 4;
    const Count first = 4 * dice(1, servers - 1);
    const Cluster small = whole.at_size(first);
    const Cluster large = whole.at_size(4 * dice(first / 4 + 1, servers));
    INFO(chosen.name() << " from " << first << " to " << large.endpoints().str());

    std::vector<Record> bought = cables_of(small);
    Counts pieces = counts_of(bill_of(small));
    CHECK(std::ssize(bought) == small.links() + first * chosen.copies.planes);
    CHECK(pieces["large"] + pieces["small"] == small.nodes());
    std::erase_if(pieces, [](const auto& entry) { return entry.first == "large" || entry.first == "small"; });
    CHECK(recount(bought, *with.model.catalogue) == pieces);

    for (Record& row : cables_of(large, first)) bought.push_back(std::move(row));
    std::ranges::sort(bought, {}, [](const Record& row) { return std::stoi(row.at("cable")); });
    CHECK((bought == cables_of(large)));
    Counts sum = counts_of(bill_of(small));
    for (const auto& [name, count] : counts_of(bill_of(large, first))) sum[name] += count;
    CHECK(sum == counts_of(bill_of(large)));
    CHECK(bill_of(small).racks + bill_of(large, first).racks == bill_of(large).racks);
    ++checked;
  }
  CHECK(checked > 40);
}

TEST_CASE("a switch's servers share racks with the next one's") {
  Settings with;
  with.model.floor.rack_endpoints = 36;
  with.model.hardware.populate = 200;
  const std::string lab = "fattree:k=48,levels=2,leaves=9";
  CHECK(metric_of(lab, "racks", with) == "9");
  with.model.hardware.server_endpoints = 1;
  CHECK(metric_of(lab, "racks", with) == "6");
}

TEST_CASE("rail_optimized puts endpoint r of each server on switch r of its block, and moves no link") {
  const auto rows_with = [](const std::string& more) {
    const Settings with = example_hardware("server_endpoints=4\n" + more);
    Analysis analysis = analyse("fattree:k=8,levels=2", with);
    return cables_of({analysis, 4});
  };
  const std::vector<Record> plain = rows_with("");
  for (const Record& row : rows_with("rail_optimized=true")) {
    const Record& same = plain[std::stoi(row.at("cable"))];
    for (const char* column : {"from_switch", "from_port", "to_switch", "to_port"})
      CHECK(row.at(column) == same.at(column));
    if (row.at("server").empty()) continue;
    const int endpoint = std::stoi(row.at("to_endpoint").substr(1));
    CHECK(std::stoi(row.at("from_switch")) == endpoint / 16 * 4 + endpoint % 4);
  }
}

TEST_CASE("split ports bound the radix, spare ports lower it, and a faster link costs more") {
  const Settings with = example_hardware("");
  const auto fits = [](const std::string& name, const Settings& hardware) {
    return !metric_of(name, "cost", hardware).empty();
  };
  CHECK((fits("hypercube:n=1,p=127", with) && !fits("hypercube:n=1,p=128", with)));
  CHECK((fits("hypercube:n=1,planes=4,p=511", with) && !fits("hypercube:n=1,planes=4,p=512", with)));
  const Settings spare = example_hardware("spare_ports=2");
  CHECK((fits("hypercube:n=1,p=123", spare) && !fits("hypercube:n=1,p=124", spare)));
  const std::string tree = "fattree:k=32,levels=2";
  CHECK(std::stod(metric_of(tree, "cost", example_hardware("[capacity]\nleaf=2"))) >
        1.1 * std::stod(metric_of(tree, "cost", with)));
}

}  // namespace topofront::test
