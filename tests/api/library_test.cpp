#include <atomic>
#include <cmath>
#include <csignal>
#include <sstream>
#include <thread>

#include "api/api.hpp"
#include "api/topofront.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

std::string csv_text(const api::Report& report) {
  std::ostringstream text;
  report.write(text, api::Format::csv);
  return text.str();
}

api::Question small_question() {
  return {.constraints = {{"radix", {}, 12}, {"endpoints", 60, 70}, {"bisection_ratio", 0.45}},
          .minimize = {"cost", "mean_path"},
          .parameters = {{"p", {"3..6"}}}};
}

}  // namespace

TEST_CASE("evaluate gives exact values, bounds on estimates, notes, and the program's bytes") {
  const api::Context context;
  const api::Evaluation result =
      api::evaluate(context, {{context, "slimfly:q=5"}, {context, "jellyfish:size=200,d=5", 3}},
                    {.metrics = {"bisection", "cost"}});
  CHECK(result.rows[0]["mean_path"].number == Rational(13, 7));
  CHECK(result.rows[0]["mean_path"].least == Rational(13, 7));
  const api::Value cut = result.rows[1]["bisection"];
  CHECK((cut.estimated && cut.most == cut.number &&
         cut.least->str() == metric_of("jellyfish:size=200,d=5", "bisection_lower")));
  CHECK(result.notes.at(0).topic == api::Note::Topic::prices);
  CHECK(csv_text(result.report) ==
        Sandbox().run("eval slimfly:q=5 jellyfish:size=200,d=5,p=3 --metrics bisection,cost").out);
  CHECK_THAT(refusal([&] { result.rows[0]["power"]; }), Contains("not computed"));
}

TEST_CASE("a design from edges is the network that its name gives, in every call") {
  const api::Context context;
  const api::Design named(context, "fattree:k=4,levels=3");
  const api::Design copied(api::wiring_of(context, named));
  CHECK(copied.name() == "graph:fattree:k=4,levels=3,p=2");
  const auto rows =
      api::evaluate(context, {named, copied}, {.metrics = {"throughput", "bisection", "cost"}}).rows;
  for (const std::string& metric : rows[0].metrics()) CHECK(rows[0][metric].number == rows[1][metric].number);
  CHECK(api::histograms(context, {copied}).of_design[0] == Histogram{8, 0, 8, 0, 48});
  CHECK(api::bill(context, copied).cost == rows[0]["cost"].number);
  CHECK(api::faults(context, {copied}, {.shares = {0.0}, .trials = 2}).of_design[0][0].connected.size() == 2);
  CHECK(api::explain(context, {context, small_question()}, copied).broken.at(0).metric == "endpoints");
  std::ostringstream edges;
  CHECK(api::export_design(context, copied, "edges", edges).at(0).level == api::Note::Level::warning);
  CHECK(edges.str() == Sandbox().run("export fattree:k=4,levels=3 --to edges").out);
  CHECK(api::Design({.nodes = 3, .links = {{0, 2}, {1, 2}}, .hosts = 2, .endpoints = {3, 1}}).endpoints() ==
        Rational(4));
}

TEST_CASE("graphs of one name do not share their cached results") {
  const Sandbox box;
  const api::Context context({.cache = box.path("cache")});
  const auto diameter = [&](const api::Wiring& wiring) {
    return api::evaluate(context, {api::Design(wiring)}).rows[0]["diameter"].str();
  };
  CHECK(diameter({4, {{0, 1}, {1, 2}, {2, 3}}}) == "3");
  CHECK(diameter({4, {{0, 1}, {0, 2}, {0, 3}}}) == "2");
}

TEST_CASE("a query built in code is the search of its constraint file, fresh, cached or merged") {
  const Sandbox box;
  box.write("parts.csv", "part,kind,ports,price\nS,switch,12,100\nC,cable,,1\n");
  box.write("c.toml",
            "[constraints]\nradix={max=12}\nendpoints={min=60,max=70}\nbisection_ratio={min=0.45}\n["
            "objectives]\nminimize=['cost','mean_path']\n"
            "[parameters]\np='3..6'\n[capacity]\nglobal=1.5\n[cost]\ncatalogue='parts.csv'\n");
  api::Question question = small_question();
  question.settings = {{"catalogue", box.path("parts.csv")}, {"capacity.global", "1.5"}};
  const api::Context context({.cache = box.path("cache")});
  const api::Query query(context, question);
  const api::SearchResult fresh = api::search(context, {query});
  CHECK(csv_text(fresh.report()) == box.run("search c.toml").out);
  const api::SearchResult cached = api::search(context, {query});
  CHECK((fresh.cache_stored > 0 && cached.cache_stored == 0 && cached.cache_reused == 1));
  CHECK(cached.answers[0].summary.substr(0, 900) == fresh.answers[0].summary.substr(0, 900));
  std::vector<std::string> paths;
  for (const Count index : {0, 1}) {
    std::ostringstream shard;
    api::search(context, {query}, {.shard = {index, 2}}).write_shard(shard);
    paths.push_back(box.write(std::to_string(index), shard.str()));
  }
  const auto cuts_of = [](const api::SearchResult& result) {
    std::string text;
    for (const api::Row& row : result.answers[0].front()) {
      const api::Value cut = row["bisection_ratio"];
      text += row.design().name() + " " + cut.least.value().fraction() + (cut.estimated ? "~" : " ") +
              cut.most.value().fraction() + "\n";
    }
    return text;
  };
  CHECK_THAT(cuts_of(fresh), Contains("~"));
  CHECK(cuts_of(cached) == cuts_of(fresh));
  const api::SearchResult merged = api::merge(context, paths);
  CHECK(cuts_of(merged) == cuts_of(fresh));
  CHECK(std::ranges::count(fresh.notes, merged.notes.at(0).text, &api::Note::text) == 1);
  CHECK(api::explain(context, query, fresh.answers[0].front().at(0).design()).standing ==
        api::Explanation::Standing::on_front);
}

TEST_CASE("notes reach both the context and the result, and an empty front has its nearest misses") {
  std::vector<std::string> heard;
  const api::Context context({.on_note = [&](const api::Note& note) { heard.push_back(note.str()); }});
  const api::SearchResult result = api::search(
      context, {{context, {.constraints = {{"nodes", 100}, {"degree", {}, 7}}, .families = {"slimfly"}}}});
  REQUIRE(heard.size() == 1);
  CHECK_THAT(heard[0], StartsWith("note: no objectives"));
  CHECK(result.notes.at(0).str() == heard[0]);
  const api::Diagnosis found = api::diagnose(result.answers[0]);
  CHECK((found.misses.at(1).design->name() == "slimfly:q=8" && found.misses[1].value.number == Rational(12)));
  CHECK_THAT(heard.at(1), StartsWith("No design is feasible"));
}

TEST_CASE("a cancelled call throws, caches nothing false, and leaves its context usable") {
  const Sandbox box;
  std::atomic<Count> polls_left = 0;
  const api::Context context({.cache = box.path("cache"), .is_cancelled = [&] { return --polls_left < 0; }});
  const api::Query query(context, small_question());
  const api::Design large(context, "jellyfish:size=3000,d=6");
  for (const Count polls : {0, 3, 40}) {
    polls_left = polls;
    CHECK_THROWS_AS(api::search(context, {query}), api::Cancelled);
    polls_left = polls;
    CHECK_THROWS_AS(api::evaluate(context, {large}, {.metrics = {"throughput"}}), api::Cancelled);
    polls_left = polls;
    CHECK_THROWS_AS(api::map(context, "ring:ranks=99,shuffle=1", large), api::Cancelled);
  }
  polls_left = kUnbounded;
  const api::Context plain;
  CHECK(csv_text(api::search(context, {query}).report()) ==
        csv_text(api::search(plain, {{plain, small_question()}}).report()));
}

TEST_CASE("a placement of messages scores the same when it is given back") {
  const api::Context context;
  const api::Design torus(context, "torus:dims=4");
  const std::vector<api::Message> traffic = {{0, 2, 10}, {2, 0, 10}, {1, 3, 0.5}};
  const api::Mapping found = api::map(context, traffic, torus);
  CHECK((found.natural.dilation == Rational(41) && found.scores.dilation == Rational(41, 2)));
  CHECK(api::map(context, traffic, torus, {.seats = found.seats}).scores.congestion ==
        found.scores.congestion);
  CHECK(found.link_report().size() == 8);
  std::ostringstream hosts;
  found.write_launcher(hosts, api::Launcher::slurm, {torus, {"a", "b", "c", "d"}});
  CHECK(hosts.str().at(0) == 'a' + found.seats[0].node);
  CHECK_THAT(refusal([&] { found.write_launcher(hosts, api::Launcher::slurm); }),
             Contains("one per endpoint"));
}

TEST_CASE("results outlive their context, and threads can share one under a tight limit on memory") {
  const api::Evaluation kept = [] {
    const api::Context context;
    return api::evaluate(context, {{context, "slimfly:q=5"}, api::Design({2, {{0, 1}}})});
  }();
  CHECK(kept.rows[0].design().parameters().at(0).second == Argument(5));
  std::ostringstream page;
  kept.report.write(page, api::Format::html);
  CHECK_THAT(page.str(), Contains("[[1,1]]"));  // the path lengths of the graph from edges

  const api::Context context({.threads = 2, .memory = 20'000'000});
  std::array<std::string, 4> reports;
  {
    std::vector<std::jthread> threads;
    threads.reserve(reports.size());
    for (std::string& report : reports)
      threads.emplace_back([&] {
        report = csv_text(api::search(context, {{context, small_question()}}).report());
      });
  }
  CHECK(std::ranges::count(reports, reports[0]) == 4);
}

TEST_CASE("more callers than threads, each of which wants most of the memory, all finish") {
  const api::Context context({.threads = 2, .memory = 20'000'000});
  std::atomic<int> finished = 0;
  const auto call = [&](int caller) {
    const api::Design design(context, "jellyfish:d=6,size=" + std::to_string(1500 + caller));
    for (int round = 0; round < 8; ++round)
      finished +=
          api::evaluate(context, {design}, {.metrics = {"throughput"}}).rows[0]["throughput"].number ? 1 : 0;
  };
  {
    const std::array callers = {std::jthread(call, 0), std::jthread(call, 1), std::jthread(call, 2),
                                std::jthread(call, 3)};
  }
  CHECK(finished == 32);
}

TEST_CASE("a page shows the path lengths of each row's own graph, whatever it is called") {
  const api::Context context;
  std::ostringstream page;
  api::evaluate(context,
                {api::Design({4, {{0, 1}, {1, 2}, {2, 3}}}), api::Design({4, {{0, 1}, {0, 2}, {0, 3}}})})
      .report.write(page, api::Format::html);
  CHECK_THAT(page.str(), Contains("[[1,0.5],[2,0.3333],[3,0.1667]]],\n") && Contains("[[1,0.5],[2,0.5]]]]"));
}

TEST_CASE("a large bill or export is cancelled on its way") {
  std::atomic<Count> polls_left = kUnbounded;
  const api::Context context({.is_cancelled = [&] { return --polls_left < 0; }});
  const api::Design torus(context, "torus:dims=40x40x40");
  std::ostringstream whole;
  api::export_design(context, torus, "edges", whole);
  CHECK(whole.str() == Sandbox().run("export torus:dims=40x40x40 --to edges").out);
  for (const char* format : {"edges", "nodes", "cables"}) {
    std::ostringstream part;
    polls_left = 4;
    CHECK_THROWS_AS(api::export_design(context, torus, format, part), api::Cancelled);
    CHECK(part.str().size() < whole.str().size() / 4);
  }
  polls_left = 4;
  CHECK_THROWS_AS(api::bill(context, torus), api::Cancelled);
}

TEST_CASE("an exact number compares exactly with a decimal") {
  CHECK((Rational(3, 4) < 0.9 && 0.5 > Rational(1, 20) && Rational(9, 20) == 0.45 &&
         Rational(1, 3) != 1.0 / 3));
}

TEST_CASE("a search for a cut leaves the program's random numbers and signal handlers as they were") {
  const auto second_number = [](const std::function<void()>& between) {
    srandom(5);
    random();
    between();
    return random();
  };
  struct sigaction own {};
  struct sigaction usual {};
  own.sa_sigaction = [](int, siginfo_t*, void*) {};
  own.sa_flags = SA_SIGINFO;
  sigaction(SIGTERM, &own, &usual);
  const api::Context context;
  CHECK(second_number([&] {
          api::evaluate(context, {{context, "jellyfish:size=200,d=5"}}, {.metrics = {"bisection"}});
        }) == second_number([] {}));
  sigaction(SIGTERM, &usual, &own);
  CHECK((own.sa_flags & (SA_SIGINFO | SA_NODEFER)) == SA_SIGINFO);
}

TEST_CASE("an export does not follow the locale of its stream") {
  struct Grouping : std::numpunct<char> {
    [[nodiscard]] std::string do_grouping() const override { return "\1"; }
  };
  const api::Context context;
  for (const api::ExportFormat& format : api::export_formats()) {
    std::ostringstream plain;
    std::ostringstream grouped;
    grouped.imbue(std::locale(grouped.getloc(), new Grouping));
    for (std::ostream* out : {&plain, &grouped})
      api::export_design(context, {context, "fattree:k=4,levels=3"}, format.name, *out);
    CHECK(grouped.str() == plain.str());
  }
}

TEST_CASE("what only a program can get wrong is refused with its cause") {
  const api::Context context;
  const api::Design cube(context, "hypercube:n=2");
  const api::Query query(context, small_question());
  const std::vector<std::pair<std::string, std::function<void()>>> mistakes = {
      {"threads is 0", [] { api::Context({.threads = 0}); }},
      {"joins 1 and 1",
       [] {
         api::Design({2, {{1, 1}}});
       }},
      {"joins 0 and 2",
       [] {
         api::Design({2, {{0, 2}}});
       }},
      {"has 0 nodes", [] { api::Design(api::Wiring{}); }},
      {"has 3 hosts", [] { api::Design({.nodes = 2, .hosts = 3}); }},
      {"for 1 of its 2", [] { api::Design({.nodes = 2, .endpoints = {4}}); }},
      {"p is 0", [&] { api::Design(context, "slimfly:q=5", 0); }},
      {"did you mean 'slack_m'",
       [&] {
         api::Model(context, {{"slack", "1"}});
       }},
      {"must be a number",
       [&] {
         api::Model(context, {{"slack_m", "long"}});
       }},
      {"is empty",
       [&] {
         api::Model(context, {{"--traffic", ""}});
       }},
      {"needs a min", [&] { api::Query(context, {.constraints = {{"radix"}}}); }},
      {"finite", [] { api::Number(std::nan("")); }},
      {"another context", [&] { api::bill(api::Context(), cube); }},
      {"another context", [&] { api::search(api::Context(), {query}); }},
      {"no query", [&] { api::search(context, {}); }},
      {"name of its own",
       [&] {
         api::search(context, {query, query});
       }},
      {"no shard 2/2",
       [&] {
         api::search(context, {query}, {.shard = {2, 2}});
       }},
      {"not the front",
       [&] {
         (void)api::search(context, {query}, {.shard = {0, 2}}).report();
       }},
      {"overfull",
       [&] {
         api::map(context, "ring:ranks=2", cube, {.seats = {{0, 0}, {0, 0}}});
       }},
      {"messages:1",
       [&] {
         api::map(context, std::vector<api::Message>{{0, -1}}, cube);
       }},
      {"plain host names",
       [&] {
         api::ServerNames(cube, {"a", "b", "c\nd"});
       }},
      {"no .svg form", [&] { api::bill(context, cube).report.save(Sandbox().path("bill.svg")); }},
      {"a share is 2", [&] { api::faults(context, {cube}, {.shares = {2}}); }},
  };
  for (const auto& [words, mistake] : mistakes) CHECK_THAT(refusal(mistake), Contains(words));
}

TEST_CASE("the three short cuts give the cells of the program's reports") {
  const Sandbox box;
  const std::string toml = "[constraints]\ndegree={max=7}\n[families.slimfly]\n";
  const Record expected = records(box.run("search " + box.write("c.toml", toml)).out).at(0);
  for (const api::Results& results :
       {api::search_text(toml), api::search_file(box.path("c.toml")), api::evaluate(expected.at("design"))}) {
    CHECK(results.columns.size() == expected.size());
    for (const auto& [column, text] : expected) CHECK(results.text(0, column) == text);
  }
}

TEST_CASE("faults can be cancelled at any point, also while it finds the throughput") {
  Count asked = 0;
  Count allowed = kUnbounded;
  const api::Context context({.threads = 1, .is_cancelled = [&] { return ++asked > allowed; }});
  const auto run = [&] { api::faults(context, {api::Design(context, "slimfly:q=5")}, {.trials = 2}); };
  run();
  allowed = std::exchange(asked, 0) - 2;
  CHECK_THROWS_AS(run(), api::Cancelled);
}

}  // namespace topofront::test
