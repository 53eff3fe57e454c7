#include <weft/semantics.hpp>
#include <weft/trace.hpp>

#include <support/catch.hpp>
#include <support/files.hpp>

#include <map>

using namespace weft;
using namespace weft::scenario;
using semantics::run_model;
using test::has_text;

namespace {

std::vector<std::filesystem::path> recorded_scenarios() {
    std::vector<std::filesystem::path> files;
    for (const auto& entry :
         std::filesystem::directory_iterator(test::source_path("tests/scenarios"))) {
        auto trace = entry.path();
        if (entry.path().extension() == ".scenario" && exists(trace.replace_extension(".json"))) {
            files.push_back(entry.path());
        }
    }
    REQUIRE(files.size() >= 50);
    return files;
}

void check_recorded_traces(const std::string& runtime) {
    for (auto file : recorded_scenarios()) {
        INFO(file.filename().string() << " on " << runtime);
        const Result result = run_model(load(file), runtime);
        const Json recorded = Json::parse(test::read_file(file.replace_extension(".json")));
        if (recorded.at(runtime).is_null()) {
            CHECK_THAT(result.cannot_run, has_text("cannot cancel"));
        } else {
            CHECK(summary(result) == summary(result_from_json(recorded.at(runtime))));
        }
        for (const Race& race : result.races) FAIL_CHECK("called a race: " << race.why);
    }
}

std::string race_in(const std::string& source, std::string_view runtime) {
    const Result result = run_model(parse(source), runtime);
    return result.races.empty() ? "none" : result.races.front().why;
}

// Checks that what a model reports makes sense as the story of one thread.
struct Listener : TraceSink {
    void record(const TraceEvent& event) override {
        sound = sound && event.at >= now && event.worker == 0;
        now = event.at;
        if (event.kind == TraceKind::spawn) names[event.id] = event.text;
        if (event.kind == TraceKind::run) {
            sound = sound && running == 0 && names.contains(event.id);
            running = event.id;
        }
        if (event.kind == TraceKind::park || event.kind == TraceKind::finish) {
            sound = sound && std::exchange(running, 0) == event.id;
        }
        if (event.kind == TraceKind::print) {
            sound = sound && running == event.id;
            lines.push_back(static_cast<int>(event.other));
        }
    }

    bool sound = true;
    std::chrono::nanoseconds now{};
    TraceId running = 0;
    std::map<TraceId, std::string> names;
    std::vector<int> lines;
};

}  // namespace

TEST_CASE("node gives every recorded trace, and calls none a race", "[node]") {
    check_recorded_traces("node");
}

TEST_CASE("asyncio gives every recorded trace, and calls none a race", "[asyncio]") {
    check_recorded_traces("asyncio");
}

TEST_CASE("tokio gives every recorded trace, and calls none a race", "[tokio]") {
    check_recorded_traces("tokio");
}

TEST_CASE("a tie between timers is a race only if it shows") {
    const std::string main = "fn main\n t = spawn other\n sleep 100\n print main\n await t\n";
    for (const auto runtime : semantics::runtimes) {
        INFO(runtime);
        CHECK_THAT(race_in(main + "fn other\n sleep 100\n print other", runtime),
                   has_text("lines 3 and 7 have the same deadline"));
        CHECK(race_in(main + "fn other\n sleep 100", runtime) == "none");
        CHECK(race_in(main + "fn other\n sleep 100\n print main", runtime) == "none");
    }
}

TEST_CASE("work that ends exactly at its timeout is a race") {
    CHECK_THAT(race_in("fn work\n sleep 100\nfn main\n w = call work\n try timeout 100 w", "node"),
               has_text("same deadline"));
}

TEST_CASE("sleep 0 races a yield, except on asyncio, where it is one") {
    const std::string source =
        "fn nap\n sleep 0\n print nap\nfn turn\n yield\n print turn\n"
        "fn main\n n = spawn nap\n t = spawn turn\n all n t";
    CHECK_THAT(race_in(source, "node"), has_text("timer of line 2"));
    CHECK_THAT(race_in(source, "tokio"), has_text("timer of line 2"));
    CHECK(race_in(source, "asyncio") == "none");
}

TEST_CASE("overdue timers that share a duration are a race on node alone") {
    const std::string source =
        "fn a\n sleep 300\n print a\nfn b\n sleep 350\n print b\n"
        "fn main\n x = spawn a\n y = spawn b\n sleep 100\n z = spawn a\n sleep 50\n block 500\n"
        " all x y z";
    CHECK_THAT(race_in(source, "node"), has_text("a list for each duration"));
    CHECK(race_in(source, "asyncio") == "none");
    CHECK(race_in(source, "tokio") == "none");
}

TEST_CASE("a yield and an overdue timer are a race on node") {
    CHECK_THAT(race_in("fn a\n sleep 100\n print a\nfn main\n x = spawn a\n block 200\n yield\n"
                       " print main",
                       "node"),
               has_text("overdue while a yield is pending"));
}

TEST_CASE("the clean-up of several tasks at exit is a race") {
    const std::string source =
        "fn a\n finally a\n sleep 200\nfn b\n finally b\n sleep 300\n"
        "fn main\n x = spawn a\n y = spawn b\n sleep 100";
    CHECK(race_in(source, "node") == "none");
    CHECK_THAT(race_in(source, "asyncio"), has_text("unfinished when main ends"));
    CHECK_THAT(race_in(source, "tokio"), has_text("unfinished when main ends"));
}

TEST_CASE("a task started during asyncio's clean-up is a race") {
    CHECK_THAT(race_in("fn nap\n sleep 200\nfn late\n print late\n"
                       "fn stubborn\n n = call nap\n try await n\n l = spawn late\n"
                       "fn main\n s = spawn stubborn\n sleep 100",
                       "asyncio"),
               has_text("while asyncio closes down"));
}

TEST_CASE("a race is found among thousands of tasks") {
    std::string source = "fn a\n sleep 100\n print a\nfn b\n sleep 100\n print b\nfn main\n";
    for (int n = 0; n < 4000; ++n) {
        source += " t" + std::to_string(n) + (n % 2 == 0 ? " = spawn a\n" : " = spawn b\n");
    }
    CHECK_THAT(race_in(source + " sleep 200", "asyncio"), has_text("same deadline"));
}

TEST_CASE("a model reports one run, with the line of each print") {
    for (const auto& file : recorded_scenarios()) {
        const Program program = load(file);
        for (const auto runtime : semantics::runtimes) {
            INFO(file.filename().string() << " on " << runtime);
            Listener listener;
            const TraceScope scope(&listener);
            const Result result = run_model(program, runtime);
            std::vector<int> lines;
            for (const Event& event : result.events) lines.push_back(event.line);
            CHECK(listener.sound);
            CHECK(listener.lines == lines);
            CHECK(listener.now == std::chrono::milliseconds{result.total_ms});
        }
    }
}
