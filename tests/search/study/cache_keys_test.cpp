#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "engine/analysis/model_settings.hpp"
#include "engine/base/text.hpp"
#include "search/scenario/constraint_file.hpp"
#include "search/scenario/scenario_table.hpp"
#include "search/study/question_key.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

const char* const kParts = "part,kind,ports,price\nS,switch,64,100\nC,cable,,1\n";

/// Too dense for any placement to keep it within the nodes.
std::string random_traffic() {
  Dice dice(4);
  std::string text = "src,dst,bytes\n";
  for (int i = 0; i < 60; ++i) text += fmt::format("{},{},{}\n", i % 30, (i + dice(1, 29)) % 30, dice(1, 9));
  return text;
}

class MemoryStore : public Store {
 public:
  std::optional<std::string> get(const std::string& key) override {
    return entries.contains(key) ? std::optional(entries[key]) : std::nullopt;
  }
  void put(const std::string& key, const std::string& value) override { entries[key] = value; }

  std::map<std::string, std::string> entries;
};

/// The hardware without which the setting is refused, as KEY=X; empty if there is none.
std::string needed_by(const ModelSetting& setting) {
  if (setting.key == "rail_optimized") return "server_endpoints=2";
  return setting.key == "first_populate" ? "populate=40" : "";
}

/// Its own, or else a link class or a part.
std::string_view key_in(const ModelSetting& setting) {
  if (!setting.key.empty()) return setting.key;
  return setting.group == &kPriceGroup ? "copper" : "global";
}

/// A question with a workload, and with one setting at its example.
Scenario asked_with(const Sandbox& box, const ModelSetting* setting) {
  std::string toml = "families='slimfly'\n";
  if (setting == nullptr || setting->key != "traffic") toml += "workload.traffic='app.csv'\n";
  if (setting != nullptr)
    toml += fmt::format("{}.{}='{}'\n", setting->group->section, key_in(*setting), setting->example);
  if (setting != nullptr && !needed_by(*setting).empty()) toml += "hardware." + needed_by(*setting) + "\n";
  return parse_constraint_file({box.path("c.toml"), toml}, registry());
}

std::string key_of(const Scenario& asked) { return question_key(asked, settings(), false); }

}  // namespace

TEST_CASE("every setting, from a file, a table or a flag, reaches the key of a search") {
  const Sandbox box;
  box.write("parts.csv", kParts);
  box.write("app.csv", random_traffic());
  const std::string usual = key_of(asked_with(box, nullptr));
  std::set<std::string> keys = {usual, question_key(asked_with(box, nullptr), {.seed = 2}, false),
                                question_key(asked_with(box, nullptr), settings(), true)};
  CHECK(keys.size() == 3);
  const auto unwrapped = [](std::string text) {  // a newer CLI11 wraps its lines
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    return text;
  };
  const std::string help = unwrapped(box.run("eval --help").out);
  box.write("small.toml", "families='slimfly'\nconstraints.degree={max=7}\n");
  const auto fingerprint = [&](const std::string& flags) {
    REQUIRE(box.run("search small.toml --summary run.json " + flags).code == 0);
    return nlohmann::json::parse(box.read("run.json")).at("fingerprint").get<std::string>();
  };
  for (const ModelSetting& setting : model_settings()) {
    INFO(setting.column(key_in(setting)));
    const std::string key = key_of(asked_with(box, &setting));
    CHECK(keys.insert(key).second);
    const bool is_traffic = setting.key == "traffic";
    const std::string needed = needed_by(setting);
    const std::string table = fmt::format(
        "families,{}{},{}\nslimfly,{}{},{}\n", setting.column(key_in(setting)),
        is_traffic ? "" : ",workload.traffic", needed.empty() ? "note" : needed.substr(0, needed.find('=')),
        setting.example, is_traffic ? "" : ",app.csv", needed.substr(needed.find('=') + 1));
    CHECK(key_of(parse_scenario_table({box.path("t.csv"), table}, registry()).at(0)) == key);
    CHECK_THAT(help, Contains(unwrapped(std::string(setting.help))));
    if (setting.group == &kWorkloadGroup) continue;  // a search has no flags for those
    const std::string flag = setting.shares_flag()
                                 ? fmt::format("{} {}=", setting.group->flag, key_in(setting))
                                 : fmt::format("--{} ", replace_all(setting.key, "_", "-"));
    const std::string before = needed.empty() ? "" : "--hardware " + needed;
    CHECK(fingerprint(fmt::format("{} {}{}", before, flag, setting.example)) != fingerprint(before));
  }
}

TEST_CASE("new settings leave the key alone at their defaults, and cannot stand in for each other") {
  std::vector<ModelSetting> table(model_settings().begin(), model_settings().end());
  static constexpr SettingGroup kNewGroup{"new", true};
  for (const auto field : {&FloorSettings::slack, &FloorSettings::row_pitch}) {
    table.push_back({.group = &kNewGroup,
                     .key = field == &FloorSettings::slack ? "a" : "b",
                     .key_text = [field](const Model& model) { return std::to_string(model.floor.*field); }});
  }
  Model with_a;
  Model with_b;
  with_a.floor.slack = with_b.floor.row_pitch = 8;
  CHECK(cache_key(kNewGroup, {}, table).empty());
  CHECK(cache_key(kNewGroup, with_a, table) == "; new.a=8");
  CHECK(cache_key(kNewGroup, with_b, table) == "; new.b=8");
}

TEST_CASE("no metric is recalled from the cache of another setting, seed or p") {
  const Sandbox box;
  box.write("parts.csv", kParts);
  box.write("app.csv", random_traffic());
  const auto store = std::make_shared<MemoryStore>();
  const auto values_with = [&](const Settings& with, Count p) {
    std::string text;
    for (const std::string name : {"dragonfly:a=4,h=2,arrangement=helix", "jellyfish:size=21,d=4"}) {
      for (const std::optional<Value>& value :
           evaluate(design(fmt::format("{},p={}", name, p)), every_metric(), with).values)
        text += value->str(18) + " ";
    }
    return text;
  };
  std::set<std::string> seen;
  const auto check = [&](const ModelSetting* setting, Count seed, Count p) {
    const Settings fresh = asked_with(box, setting).settings({.seed = seed});
    Settings cached = fresh;
    cached.store = store;
    const std::string expected = values_with(fresh, p);
    CHECK(values_with(cached, p) == expected);
    const size_t stored = store->entries.size();
    CHECK(values_with(cached, p) == expected);
    CHECK(store->entries.size() == stored);
    seen.insert(expected);
  };
  check(nullptr, 1, 9);
  check(nullptr, 2, 9);
  check(nullptr, 1, 2);
  for (const ModelSetting& setting : model_settings()) {
    INFO(setting.column(key_in(setting)));
    check(&setting, 1, 9);
  }
  CHECK(seen.size() >= 14);  // or a stale value could not show
}

TEST_CASE("a family with a version of its own does not get the entries that were stored without it") {
  const auto store = std::make_shared<MemoryStore>();
  Settings cached = settings();
  cached.store = store;
  const auto evaluated = [&] {
    return evaluate(design("bundlefly:q=5,s=5"), {&metric_named("throughput_optimal")}, cached)
        .values[0]
        ->str();
  };
  const std::string expected = evaluated();
  REQUIRE(!store->entries.empty());
  for (const auto& entry : std::exchange(store->entries, {}))
    store->entries[replace_all(entry.first, " version 1", "")] = "damaged";
  CHECK(evaluated() == expected);
}

TEST_CASE("results are stored by the names of their fields, and read with or without them") {
  const Fields fields{{"mean", Rational(13, 7)}, {"diameter", 2}};
  CHECK(fields.str() == "diameter=2/1 mean=13/7");
  CHECK(Fields::parse("mean=13/7 diameter=2/1", "any").str() == fields.str());
  CHECK(Fields::parse("2/1 13/7 ", "distances").str() == fields.str());
  CHECK(Fields::parse("0/1 5/2 3/1 ", "loads").str() == "class0=5/2 class1=3/1 sampled=0/1");
  CHECK(!Fields::parse("10/1 2/1 ", "bill").find("cost"));
  CHECK_THAT(refusal([] { Fields::parse("1/1 2/1", "cut"); }), Contains("damaged"));
  CHECK_THROWS_AS(fields.at("cost"), RunError);
}

}  // namespace topofront::test
