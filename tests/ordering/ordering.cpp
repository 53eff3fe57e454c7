// Every scenario on every stage, against expected.txt.
#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include <support/each_stage.hpp>
#include <support/files.hpp>
#include <weft/runner.hpp>
#include <weft/scenario/random.hpp>

using namespace weft;
using namespace weft::runner;
using scenario::Program;
using scenario::Result;

namespace {

using Names = std::vector<std::string>;

struct Expectation {
    std::string scenario;
    std::string kind;
    std::string trace;
};

Names stages_called(const std::string& word) {
    static const std::map<std::string, Names> groups{
        {"plain", {"blocking", "threads", "futures"}},
        {"loop", {"event-loop", "reactor", "proactor-pool", "proactor-uring"}},
        {"sharing", {"global-queue", "work-stealing"}},
        {"workers", {"global-queue", "round-robin", "work-stealing"}},
        {"coroutines", coroutine_stages()}};
    if (groups.contains(word)) return groups.at(word);
    REQUIRE(std::ranges::count(all_stages(), word) == 1);
    return {word};
}

std::vector<Expectation> expectations_for(const std::string& stage) {
    std::istringstream file(test::read_file(test::source_path("tests/ordering/expected.txt")));
    std::vector<Expectation> found;
    std::string name;
    for (std::string line; std::getline(file, line);) {
        if (line.empty() || line[0] == '#') continue;
        if (line[0] != ' ') {
            name = line;
            continue;
        }
        const std::size_t sign = line.find_first_of("=~?");
        std::istringstream words(line.substr(0, sign));
        for (std::string word; words >> word;) {
            if (std::ranges::count(stages_called(word), stage) == 0) continue;
            found.push_back(
                {name, line.substr(sign, 1), line.substr(std::min(sign + 2, line.size()))});
        }
    }
    return found;
}

Program built_in(const std::string& name) {
    return scenario::load(test::source_path("tests/scenarios/" + name + ".scenario"));
}

std::multiset<std::string> in_any_order(std::string trace) {
    std::ranges::replace(trace, ';', ',');
    std::istringstream parts(" " + trace);
    std::multiset<std::string> set;
    for (std::string part; std::getline(parts, part, ',');) set.insert(part);
    return set;
}

void check(const Expectation& expected, const std::string& stage) {
    INFO(expected.scenario);
    const Program program = built_in(expected.scenario);
    const Result result = run_scenario(program, stage);
    if (expected.kind == "?") {
        CHECK(!result.races.empty());
    } else if (expected.kind == "=") {
        CHECK(summary(result) == expected.trace);
        CHECK(result.races.empty());
    } else {
        CHECK(in_any_order(summary(result)) == in_any_order(expected.trace));
        for (unsigned seed = 1; seed <= 3; ++seed) {
            CHECK(in_any_order(summary(run_shuffled(program, stage, seed))) ==
                  in_any_order(expected.trace));
        }
    }
}

const Names parallel_stages{"threads", "futures", "global-queue", "round-robin", "work-stealing"};

}  // namespace

TEST_CASE("each scenario prints what the stage promises") {
    test::on_stages(all_stages(), [](const std::string& stage) {
        for (const Expectation& expected : expectations_for(stage)) check(expected, stage);
    });
}

TEST_CASE("every scenario has an expectation on every coroutine stage") {
    std::multiset<std::string> all;
    for (const auto& file :
         std::filesystem::directory_iterator(test::source_path("tests/scenarios"))) {
        if (file.path().extension() == ".scenario") all.insert(file.path().stem());
    }
    for (const std::string& stage : coroutine_stages()) {
        std::multiset<std::string> covered;
        for (const Expectation& each : expectations_for(stage)) covered.insert(each.scenario);
        CHECK(covered == all);
    }
}

TEST_CASE("lines that two threads print at one moment are a race, and a join orders them") {
    const Program unordered = built_in("hello_spawn_after");
    const Program joined = scenario::parse("fn f\nprint a\nfn main\nt = spawn f\nawait t\nprint b");
    test::on_stages(parallel_stages, [&](const std::string& stage) {
        CHECK(run_scenario(unordered, stage).races.size() == 1);
        CHECK(run_scenario(joined, stage).races.empty());
    });
}

TEST_CASE("a run on several threads repeats exactly, whatever the program") {
    test::on_stages(parallel_stages, [](const std::string& stage) {
        for (unsigned seed = 0; seed < 40; ++seed) {
            INFO("seed " << seed);
            const Program program = scenario::parse(scenario::random_scenario(seed));
            CHECK(summary(run_shuffled(program, stage, seed % 4)) ==
                  summary(run_shuffled(program, stage, seed % 4)));
        }
    });
}

TEST_CASE("a day's block beside a millisecond's sleep is timed exactly") {
    const Program program = scenario::parse(
        "fn f\nsleep 1\nprint a\nsleep 1\nprint b\nfn main\nt = spawn f\nblock 86400000\nawait t");
    test::on_stages(parallel_stages, [&](const std::string& stage) {
        CHECK(summary(run_scenario(program, stage)) == "a 1, b 2; ok at 86400000");
    });
}

TEST_CASE("a stage without coroutines names the statement that it cannot express") {
    for (const std::string stage : {"blocking", "threads", "futures"}) {
        CHECK(run_scenario(built_in("cancel_swallowed"), stage)
                  .cannot_run.starts_with("cannot express `cancel` (line 17)"));
        CHECK(run_scenario(built_in("timeout_called"), stage)
                  .cannot_run.starts_with("cannot express `timeout`"));
    }
    CHECK(run_scenario(built_in("race_loser_called"), "blocking")
              .cannot_run.starts_with("cannot express `race`"));
}

TEST_CASE("jobs that wait for jobs deadlock a pool, which is reported") {
    const Program program = scenario::parse(
        "fn c\nprint c\nfn b\nt = spawn c\nawait t\nfn a\nt = spawn b\nawait t\n"
        "fn main\nt = spawn a\nawait t");
    CHECK(run_scenario(program, "futures").cannot_run.starts_with("deadlock"));
    CHECK(runner::run_in_real_time(program, "futures").cannot_run.starts_with("deadlock"));
    CHECK(summary(run_scenario(program, "threads")) == "c 0; ok at 0");
}

TEST_CASE("too many threads are refused, where as many tasks run") {
    std::string source = "fn f0\nprint x\n";
    for (int level = 1; level <= 11; ++level) {
        const std::string below = "spawn f" + std::to_string(level - 1) + "\n";
        source += "fn f" + std::to_string(level) + "\na = " + below + "b = " + below + "all a b\n";
    }
    const Program program = scenario::parse(source + "fn main\nt = call f11\nawait t\n");
    CHECK(run_scenario(program, "threads").cannot_run.starts_with("would start 4094 threads"));
    CHECK(run_scenario(program, "work-stealing").events.size() == 2048);
}

TEST_CASE("on the wall clock, with threads running freely, waits really last") {
    const Program program = scenario::parse(
        "fn f\nfinally c\nsleep 10\nprint b\nthrow\n"
        "fn main\nprint a\nt = spawn f\ntry await t\nblock 10\nprint d");
    test::on_stages(all_stages(), [&](const std::string& stage) {
        RealClock stopwatch;
        const Result result = runner::run_in_real_time(program, stage);
        CHECK(stopwatch.now() >= std::chrono::milliseconds{20});
        CHECK(result.total_ms >= 20);
        Names lines;
        for (const scenario::Event& event : result.events) lines.push_back(event.text);
        CHECK(lines == Names{"a", "b", "c", "caught", "d"});
    });
}
