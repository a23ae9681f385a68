// The baseline, the families' fronts, the tolerance and the prices, as a user meets them.
#include <fmt/format.h>

#include <set>

#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

class Procurement : public Sandbox {
 public:
  Procurement() {
    write("plan.toml",
          "[constraints]\nradix={max=10}\nendpoints={min=60,max=70}\ndiameter={max=4}\nbisection_ratio={min="
          "0.5}\n"
          "[objectives]\nminimize=['cost','mean_path']\n[parameters]\np='any'\n[report]\nmetrics=['power','"
          "throughput']\n");
  }

  [[nodiscard]] std::vector<Record> rows(const std::string& options) const {
    return records(run("search plan.toml " + options).out);
  }
};

double figure_in(const Record& row, const std::string& column) { return std::stod(row.at(column)); }

/// In cost and mean path, both of which are at most `slack` times the other's.
bool is_as_good(const Record& a, const Record& b, double slack = 1) {
  return figure_in(a, "cost") <= slack * figure_in(b, "cost") &&
         figure_in(a, "mean_path") <= slack * figure_in(b, "mean_path");
}

bool beats_row(const Record& a, const Record& b) { return is_as_good(a, b) && !is_as_good(b, a); }

std::set<std::string> designs_in(const std::vector<Record>& rows,
                                 const std::function<bool(const Record&)>& is_wanted) {
  std::set<std::string> names;
  for (const Record& row : rows) {
    if (is_wanted(row)) names.insert(row.at("design"));
  }
  return names;
}

bool is_front_row(const Record& row) { return !row.contains("on_front") || row.at("on_front") == "1"; }

}  // namespace

TEST_CASE(
    "the baseline is a row with every metric, feasible or not, and each objective is compared with it") {
  const Procurement box;
  const std::vector<Record> plain = box.rows("");
  REQUIRE(box.run("export torus:dims=5x5 --to edges -o old.edges").code == 0);
  for (const std::string& name :
       {std::string("fattree:k=16,levels=2,leaves=12"), std::string("hypercube:n=3"),
        std::string("file:old.edges,p=4"), plain[0].at("design")}) {
    const std::vector<Record> rows = box.rows("--baseline " + name);
    CHECK(designs_in(rows, [](const Record& row) { return row.at("is_baseline") == "1"; }) == std::set{name});
    CHECK(designs_in(rows, is_front_row) == designs_in(plain, is_front_row));
    CHECK(rows.size() == plain.size() + (name == plain[0].at("design") ? 0 : 1));
    const Record& own =
        *std::ranges::find_if(rows, [](const Record& row) { return row.at("is_baseline") == "1"; });
    const Record alone =
        records(box.run("eval --metrics cost,power,throughput,bisection_ratio " + name).out).at(0);
    for (const auto& [column, text] : alone) CHECK(own.at(column) == text);
    for (const Record& row : rows) {
      for (const std::string metric : {"cost", "mean_path"})
        CHECK(figure_in(row, metric + "_vs_baseline") ==
              Approx(figure_in(row, metric) / figure_in(own, metric) - 1).margin(1e-9));
    }
  }
  CHECK_THAT(box.run("search plan.toml --baseline hypercube:n=3").err,
             Contains("misses with 8 servers (needs at least 60)"));
  CHECK(box.run("search plan.toml --baseline file:old.edges -o old.edges --format csv").code == 2);
}

TEST_CASE(
    "a family as the baseline is its cheapest feasible design, searched or not, and a file is found beside "
    "the plan") {
  const Procurement box;
  box.write("trees.toml", box.read("plan.toml") + "[families.fattree]\n");
  box.write("flies.toml", box.read("plan.toml") + "baseline='fattree'\n[families.slimfly]\nq=13\n");
  const std::vector<Record> trees = records(box.run("search trees.toml --all -").out);
  const Outcome outcome = box.run("search flies.toml");
  CHECK(outcome.code == 3);
  CHECK(records(outcome.out).at(0).at("cost") ==
        std::ranges::min(trees, {}, [](const Record& row) { return figure_in(row, "cost"); }).at("cost"));
  box.write("site/old.edges", "0 1\n1 2\n");
  box.write(
      "site/s.csv",
      "scenario,families,nodes_max,baseline,tolerance\na,slimfly,60,file:old.edges,2%\nb,slimfly,60,,\n");
  const std::vector<Record> rows = records(box.run("search site/s.csv").out);
  CHECK(designs_in(rows, [](const Record& row) { return row.at("is_baseline") == "1"; }) ==
        std::set<std::string>{"file:site/old.edges"});
  CHECK(rows.back().at("nodes_vs_baseline").empty());
}

TEST_CASE(
    "each family's front is that of its feasible designs, and a family without any gives its nearest miss") {
  const Procurement box;
  const std::vector<Record> all = box.rows("--all -");
  const std::vector<Record> rows = box.rows("--by-family - -o front.csv");
  CHECK(box.read("front.csv") == box.run("search plan.toml").out);
  for (const std::string family : {"clos", "fattree", "dragonfly", "hyperx", "jellyfish", "mesh"}) {
    box.write("own.toml", box.read("plan.toml") + "[families." + family + "]\n");
    const std::vector<Record> own = records(box.run("search own.toml -q --all -").out);
    CHECK(designs_in(rows, [&](const Record& row) {
            return row.at("family") == family && row.at("misses").empty();
          }) == designs_in(own, [&](const Record& row) {
            return std::ranges::none_of(own, [&](const Record& other) { return beats_row(other, row); });
          }));
  }
  CHECK(designs_in(rows, is_front_row) == designs_in(rows, [&](const Record& row) {
          return row.at("misses").empty() &&
                 std::ranges::none_of(all, [&](const Record& other) { return beats_row(other, row); });
        }));
  std::multiset<std::string> missing;
  for (const Record& row : rows) {
    INFO(row.at("design"));
    CHECK(!row.at("throughput").empty());
    if (!row.at("misses").empty()) {
      missing.insert(row.at("family"));
      CHECK(std::ranges::none_of(
          all, [&](const Record& other) { return other.at("family") == row.at("family"); }));
      CHECK_THAT(box.run("explain plan.toml " + row.at("design")).out,
                 Contains(row.at("misses").substr(0, row.at("misses").find(' '))));
    } else if (!is_front_row(row)) {
      const auto winner = std::ranges::find_if(
          rows, [&](const Record& other) { return other.at("design") == row.at("dominated_by"); });
      REQUIRE(winner != rows.end());
      CHECK((is_front_row(*winner) && beats_row(*winner, row)));
    }
  }
  CHECK(missing.count("mesh") == 1);
}

TEST_CASE("a tolerance leaves few rows that stand for the exact front, and says how many it hid") {
  const Procurement box;
  const std::vector<Record> exact = box.rows("");
  const Outcome outcome = box.run("search plan.toml --tolerance 30% --all all.csv");
  const std::vector<Record> few = records(outcome.out);
  REQUIRE(few.size() < exact.size());
  CHECK_THAT(outcome.err, Contains(fmt::format("The tolerance hid {} more row", exact.size() - few.size())));
  for (const Record& row : few) CHECK(std::ranges::count(exact, row) == 1);
  for (const Record& row : exact)
    CHECK(std::ranges::any_of(few, [&](const Record& kept) { return is_as_good(kept, row, 1.3); }));
  for (const char* objective : {"cost", "mean_path"}) {
    const auto value = [&](const Record& row) { return figure_in(row, objective); };
    CHECK(value(std::ranges::min(few, {}, value)) == value(std::ranges::min(exact, {}, value)));
  }
  CHECK(designs_in(records(box.read("all.csv")), is_front_row) == designs_in(exact, is_front_row));
}

TEST_CASE("shards, a cache and any number of threads give the same decision in every form") {
  const Procurement box;
  const std::string question =
      "search plan.toml -q --baseline fattree --tolerance 5% --price-scale copper=1.5 --floor slack_m=1.5 ";
  const auto outputs = [](const std::string& stem) {
    return fmt::format(
        " -o {0}.csv -o {0}.html -o {0}.xlsx -o {0}.svg --by-family {0}.json --price-flips {0}.md", stem);
  };
  REQUIRE(box.run(question + "--threads 1" + outputs("one")).code == 0);
  for (int i = 0; i < 3; ++i)
    REQUIRE(box.run(question + fmt::format("--shard {0}/3 --by-family {0}.shard", i)).code == 0);
  CHECK(box.read("0.shard").starts_with("topofront shard 4\n"));
  REQUIRE(box.run("merge 0.shard 1.shard 2.shard" + outputs("merged")).code == 0);
  for (const std::string stem : {"cold", "warm"})
    REQUIRE(box.run(question + "--cache c.sqlite" + outputs(stem)).code == 0);
  for (const std::string stem : {"merged", "cold", "warm"}) {
    for (const std::string form : {".csv", ".html", ".xlsx", ".svg", ".json", ".md"}) {
      INFO(stem << form);
      CHECK((box.read(stem + form) == box.read("one" + form)));
    }
  }
  REQUIRE(box.run(replace_all(question, "5%", "6%") + "--shard 2/3 --by-family other.shard").code == 0);
  CHECK_THAT(box.run("merge 0.shard 1.shard other.shard").err, Contains("from another search"));
  CHECK(box.run("report one.csv").out == box.read("one.csv"));
  CHECK(box.run("report one.xlsx").out == box.read("one.csv"));
}

TEST_CASE(
    "the runner-up is the same with any tolerance or other output, and a front of one price has one too") {
  const Procurement box;
  box.write("cheap.toml", replace_all(box.read("plan.toml"), ",'mean_path'", ""));
  for (const std::string plan : {"plan.toml", "cheap.toml"}) {
    const std::string flips = box.run(fmt::format("search {} --price-flips -", plan)).out;
    CHECK(box.run(fmt::format("search {} --price-flips - --tolerance 30% --all all.csv", plan)).out == flips);
    std::map<double, std::set<std::string>> by_cost;
    for (const Record& row : records(box.read("all.csv"))) {
      if (plan == "cheap.toml" || is_front_row(row)) by_cost[figure_in(row, "cost")].insert(row.at("design"));
    }
    CHECK(by_cost.begin()->second.contains(records(flips).at(0).at("design")));
    CHECK(std::next(by_cost.begin())->second.contains(records(flips).at(0).at("rival")));
  }
  box.write("few.toml",
            box.read("plan.toml") +
                "[families.fattree]\n[families.clos]\n[families.dragonfly]\n[families.jellyfish]\n");
  const std::vector<Record> flips =
      records(box.run("search few.toml --price-flips - --by-family own.csv").out);
  std::vector<Record> others = records(box.read("own.csv"));
  const Record cheapest = *std::ranges::find(others, flips.at(0).at("design"),
                                             [](const Record& row) { return row.at("design"); });
  std::erase_if(others, [&](const Record& row) {
    return row.at("family") == cheapest.at("family") || !row.at("misses").empty() ||
           figure_in(row, "cost") <= figure_in(cheapest, "cost");
  });
  const Record next = std::ranges::min(others, {}, [](const Record& row) { return figure_in(row, "cost"); });
  CHECK(std::ranges::count(flips, next.at("design"), [](const Record& row) { return row.at("rival"); }) > 0);
}

TEST_CASE("a baseline from outside the search is said to beat the front if it does") {
  const Sandbox box;
  box.write("c.toml", "objectives={minimize='diameter'}\n[families.torus]\ndims='4x4'\n");
  CHECK_THAT(box.run("search c.toml --baseline slimfly:q=3").err,
             Contains("is better than torus:dims=4x4, but not among"));
}

TEST_CASE("a plan, a scenario row or a flag scales the price of a part or of its kind") {
  const Sandbox box;
  box.write(
      "parts.csv",
      "part,kind,ports,price,price_per_m\nBig Leaf,switch,8,100,\nsmall,switch,1,90,\nwire,cable,,10,1\n");
  const std::string plan = "families.hypercube.n=1\nobjectives.minimize='cost'\n";
  box.write("p.toml", plan + "[price_scale]\n'big leaf'=1.5\nswitch=3\n[cost]\ncatalogue='parts.csv'\n");
  box.write("s.csv",
            "hypercube.n,families,minimize,catalogue,price_scale.Big "
            "Leaf,price_scale.cable\n1,hypercube,cost,parts.csv,150%,\n1,hypercube,cost,parts.csv,,2\n");
  CHECK(records(box.run("search p.toml").out).at(0).at("cost") == "336");
  CHECK(records(box.run("search p.toml --price-scale big-leaf=2").out).at(0).at("cost") == "436");
  CHECK(records(box.run("bom hypercube:n=1 --plan p.toml").out).back().at("cost") == "336");
  const std::vector<Record> rows = records(box.run("search s.csv").out);
  CHECK((rows.at(0).at("cost") == "336" && rows.at(1).at("cost") == "272"));
  CHECK_THAT(box.run("eval hypercube:n=1 --price-scale coper=2").err, Contains("did you mean 'copper'"));
}

TEST_CASE("a wrong baseline, tolerance or price is refused at its line, with the fix") {
  const Sandbox box;
  const auto [line, fix] = GENERATE(table<std::string, std::string>({
      {"objectives.tolerance=2", "write two per cent as \"2%\""},
      {"objectives.tolerance='some'", "such as \"2%\""},
      {"report.baseline='fatree'", "such as fattree"},
      {"report.baseline='cables.csv'", "file:PATH"},
      {"report.baseline='slimfly:q=6'", "prime power"},
      {"report.baseline='file:gone.csv'", "gone.csv"},
      {"price_scale.fiber=2", "did you mean 'fibre'"},
      {"price_scale.fibre=-1", "from 0 to 1000"},
  }));
  box.write("c.toml", "constraints.nodes={max=50}\n" + line + "\n");
  const Outcome outcome = box.run("search c.toml");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, Contains("c.toml:2: ") && Contains(fix));
}

TEST_CASE(
    "a terminal gets the decision in words, then a table for people, and one line of counts unless it asks") {
  const Procurement box;
  if (box.shell("script -qec true /dev/null").code != 0) {
    WARN("SKIPPED: script is missing, or cannot open a terminal, as in a chroot without /dev/pts");
    return;
  }
  const auto on_terminal = [&](const std::string& options) {
    return box
        .shell(fmt::format(
            R"(script -qec "stty cols 80; $TOPOFRONT search plan.toml --baseline fattree {}" /dev/null)",
            options))
        .out;
  };
  const std::string text = on_terminal("");
  size_t at = 0;
  for (const char* part : {"Question: Which network has the lowest cost and the lowest mean path",
                           "Lowest cost: ", "Baseline: fattree:", "xact: ", "If prices move: ",
                           "  bisection  servers", " (baseline)", "candidates of"}) {
    INFO(part << " in " << text);
    REQUIRE((at = text.find(part, at)) != std::string::npos);
  }
  CHECK_THAT(text, !Contains("rejected"));
  CHECK_THAT(on_terminal("--counts"), Contains("rejected"));
}

TEST_CASE("diff counts the designs that entered or left, gives their numbers, and passes over a baseline") {
  const Procurement box;
  REQUIRE(box.run("search plan.toml -o old.csv --baseline hypercube:n=3").code == 0);
  REQUIRE(box.run("search plan.toml -o new.csv --baseline hypercube:n=4 --tolerance 30%").code == 0);
  const std::vector<Record> old = records(box.read("old.csv"));
  const Outcome outcome = box.run("diff old.csv new.csv");
  const size_t left = old.size() - records(box.read("new.csv")).size();
  CHECK_THAT(outcome.err, Contains(fmt::format("0 designs entered, {} left, and 0 values moved", left)));
  REQUIRE(records(outcome.out).size() == left);
  for (const Record& change : records(outcome.out)) {
    const Record& row =
        *std::ranges::find(old, change.at("design"), [](const Record& one) { return one.at("design"); });
    for (const char* column : {"cost", "nodes", "mean_path", "estimated"})
      CHECK(change.at(column) == row.at(column));
  }
}

TEST_CASE("a baseline with its sides in another order is on the front only if it scores alike") {
  const Sandbox box;
  const auto [objective, rows] = GENERATE(table<std::string, size_t>({{"cable_length", 2}, {"links", 1}}));
  box.write("c.toml", "objectives.minimize='" + objective + "'\n[families.hyperx]\ndims='13x4'\np=16\n");
  const std::vector<Record> found = records(box.run("search c.toml --baseline hyperx:dims=4x13,p=16").out);
  REQUIRE(found.size() == rows);
  CHECK(found[0].at("on_front") == "1");
  CHECK(found.back().at("is_baseline") == "1");
  CHECK(found.back().at("on_front") == (rows == 1 ? "1" : "0"));
}

}  // namespace topofront::test
