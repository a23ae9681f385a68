#include "tests/support/hardware.hpp"

#include <fmt/format.h>

#include "search/scenario/constraint_file.hpp"

namespace topofront::test {

std::string random_parts(Dice& dice) {
  std::string text = "part,kind,ports,gbps,split,max_length_m,price,price_per_m,watts\n";
  const auto add = [&](const std::string& name, const char* kind, const std::string& ports, Count gbps,
                       Count split, Count reach, Count price, Count per_metre) {
    text += fmt::format("{},{},{},{},{},{},{},{},{}\n", name, kind, ports, gbps, split, reach, price,
                        per_metre, dice(0, 20));
  };
  add("large", "switch", std::to_string(dice(6, 8)), 800, 4, 1, dice(2000, 6000), 0);
  add("small", "switch", std::to_string(dice(4, 9)), 400, 2, 1, dice(500, 3000), 0);
  for (const Count split : {1, 2, 4}) {
    const Count gbps = dice.one_in(2) ? 800 : 400;
    add(fmt::format("cable-{}", split), dice.one_in(3) ? "aoc" : "cable", "", gbps, split, dice(2, 7),
        dice(20, 400), dice(0, 9));
    add(fmt::format("module-{}", split), "module", "", 200 * split, split, split == 4 ? 90 : dice(5, 9),
        dice(40, 300), 0);
  }
  add("thin", "fibre", "", 400, 1, dice(4, 8), dice(1, 30), dice(0, 3));
  add("long", "fibre", "", 400, 1, 90, dice(1, 60), dice(0, 3));
  return text;
}

std::string random_hardware(Dice& dice) {
  std::string toml = "[cost]\ncatalogue='parts.csv'\n";
  toml += fmt::format("rack_endpoints={}\n", dice(4, 24));
  toml += fmt::format("rack_switches={}\n", dice(1, 6));
  toml += fmt::format("slack_m={}\n", dice(1, 3));
  toml += "[hardware]\nendpoint_gbps=400\nserver_endpoints=4\n";
  if (dice.one_in(2)) toml += "rail_optimized=true\n";
  if (dice.one_in(3)) toml += "domain_endpoints=8\n";
  if (dice.one_in(2)) toml += fmt::format("domain_gbps={}\n", 100 * dice(1, 20));
  if (dice.one_in(4)) toml += "spare_ports=1\n";
  return toml;
}

std::string random_cluster(Dice& dice) {
  const std::vector<std::string> wirings = {"fattree:k=6,levels=2,leaves=5",
                                            "fattree:k=6,levels=3,leaves=11,uplinks=2",
                                            "fattree:k=4,levels=4",
                                            "clos:down=3x3,up=2x1,trunks=1x2",
                                            "clos:down=2,up=1,trunks=5",
                                            "megafly:k=4",
                                            "dragonfly:a=3,h=2",
                                            "slimfly:q=3",
                                            "hyperx:dims=3x2,trunks=1x3",
                                            "torus:dims=5x3",
                                            "jellyfish:size=22,d=3",
                                            "polarfly:q=3"};
  std::string name = wirings[dice(0, std::ssize(wirings) - 1)];
  name += fmt::format(",planes={}", dice(1, 2));
  name += fmt::format(",rails={}", 1 << dice(0, 2));
  return name + fmt::format(",p={}", dice(4, 5));
}

Scenario scenario_with(const std::string& parts, const std::string& toml) {
  const Sandbox box;
  box.write("parts.csv", parts);
  return read_scenarios(box.write("plan.toml", toml), registry())[0];
}

}  // namespace topofront::test
