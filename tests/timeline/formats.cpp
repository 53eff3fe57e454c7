#include <fcntl.h>
#include <unistd.h>

#include <sstream>
#include <thread>

#include <support/catch.hpp>
#include <weft/json.hpp>
#include <weft/thread_trace.hpp>

#include "runs.hpp"

namespace weft::test {
namespace {

using Lines = std::vector<std::string>;
using Work = std::function<void(Timeline&)>;

std::string on_terminal(const Work& work) {
    const ScratchFolder folder;
    std::fflush(stdout);
    const int terminal = dup(STDOUT_FILENO);
    const int file = creat((folder / "out").c_str(), S_IRWXU);
    dup2(file, STDOUT_FILENO);
    Timeline timeline;
    timeline.draw("-", [&] {
        work(timeline);
        return 0;
    });
    std::fflush(stdout);
    dup2(terminal, STDOUT_FILENO);
    close(terminal);
    close(file);
    return read_file(folder / "out");
}

// Each run and lane of a Chrome trace, as "name: slice, slice".
Lines lanes(const Work& work) {
    const Json trace = Json::parse(drawn("t.json", work));
    Lines lines;
    for (const Json& event : trace.at("traceEvents").array()) {
        if (event.at("ph") == "M") {
            lines.push_back(event.at("args").at("name").string() + ":");
        } else {
            lines.back() += " [" + event.at("name").string() + "]";
        }
        if (event.at("ph") == "X") CHECK(event.at("dur").number() > 0);
    }
    return lines;
}

TEST_CASE("with no file there is no sink") {
    Timeline timeline;
    CHECK(timeline.draw("", [&] {
        const auto recording = timeline.record("a run");
        return trace_sink == nullptr && !timeline.recording() ? 7 : 0;
    }) == 7);
}

TEST_CASE("a task's lane tells its states apart") {
    CHECK(lanes([](Timeline&) { hello_world(); }) ==
          Lines{"weft:",
                "main: [ready] [running] [waiting: sleep] [ready] [running] [blocking: read] "
                "[running] [World]",
                "print_hello: [ready] [running] [Hello]"});
}

TEST_CASE("running shows in the terminal though it takes no time, within 100 columns") {
    const std::string text = on_terminal([](Timeline&) { hello_world(); });
    for (const char* part :
         {"2 s in all", "|1 s", "░█", "█·", "·░", "█x", "x█", "^Hello", "^World"}) {
        CHECK_THAT(text, has_text(part));
    }
    std::istringstream lines{text + on_terminal(awkward_run)};
    for (std::string line; std::getline(lines, line);) {
        CHECK(std::ranges::count_if(line, [](char c) { return (c & 0xC0) != 0x80; }) <= 100);
    }
}

TEST_CASE("workers that share tasks have lanes, with their steals") {
    const Lines drawn = lanes([](Timeline&) { a_steal(); });
    CHECK(drawn.at(1) == "worker 0: [running: main]");
    CHECK(drawn.at(2) == "worker 1: [running: child] [steals child]");
}

TEST_CASE("a task that starts inside another gives the thread back to it") {
    const Lines drawn = lanes([](Timeline&) {
        const Reporter report;
        report.start(1, "main");
        report(spawn, 2, 1, "eager");
        report(run, 2);
        report(park, 2, 0, "sleep");
        report(print, 0, 0, "after");
    });
    CHECK(drawn.at(1) == "main: [ready] [running] [waiting: calls eager] [running] [after]");
}

TEST_CASE("an event from before the loop has a clock does not move the start") {
    const std::string figure = drawn("t.svg", [](Timeline&) {
        Reporter{.now = {}, .worker = no_worker}(spawn, 5, 0, "early");
        hello_world();
    });
    CHECK_THAT(figure, has_text(">2 s in all<"));
}

TEST_CASE("an address that is used again names a new task") {
    CHECK(lanes([](Timeline&) { many_tasks(2); }) ==
          Lines{"weft:", "tick #1: [ready] [running] [tock]", "tick #2: [ready] [running] [tock]"});
}

TEST_CASE("signatures are shortened, and other names kept") {
    const auto [signature, name] = GENERATE(table<std::string, std::string>({
        {"weft::Coro<std::vector<int> > weft::fetch(T) [with T = main()::<lambda()>]", "fetch"},
        {"Coro<void> (anonymous namespace)::tick(int)", "tick"},
        {"Coro<std::function<void(int)>> weft::Server<T>::accept() [T = int]", "Server::accept"},
        {"main(int, char**)::<lambda()>", "lambda in main"},
        {"auto demo::go()::(anonymous class)::operator()() const", "lambda in go"},
        {"<lambda(int)>", "lambda"},
        {"Coro<void> Job::operator()()", "Job"},
        {"download(3)", "download(3)"},
        {"GET /a (again)", "GET /a (again)"},
    }));
    const std::string& reported = signature;
    CHECK(lanes([&](Timeline&) { Reporter{}(spawn, 1, 0, reported); }).at(1) == name + ":");
}

TEST_CASE("plain threads report their blocking calls, to runs in the order added") {
    const Lines drawn = lanes([](Timeline& timeline) {
        const std::array sinks{timeline.add_run("first"), timeline.add_run("second")};
        for (TraceSink* sink : {sinks[1], sinks[0]}) {
            std::jthread{[sink] {
                const ThreadLane lane{"download", sink};
                const BlockingCall call{"read"};
            }}.join();
        }
    });
    const std::string lane = "download: [running] [blocking: read] [running]";
    CHECK(drawn == Lines{"first:", lane, "second:", lane});
}

TEST_CASE("text stays text") {
    CHECK_THAT(lanes(awkward_run).at(0),
               has_text("</script><b id=\"x\">&amp; @@data@@ \uFFFD[2J\uFFFD{}"));
    CHECK_THAT(drawn("t.svg", awkward_run),
               has_text("&lt;/script&gt;&lt;b id=&quot;x&quot;&gt;&amp;amp;"));
    CHECK_THAT(on_terminal(awkward_run), !has_text("\x1b"));
}

TEST_CASE("a printed line cannot reorder the drawing") {
    const std::string right_to_left{'\xE2', '\x80', '\xAE'};
    const std::string text = on_terminal([&](Timeline&) {
        const Reporter report;
        report.start(1, "main");
        report(print, 0, 0, "a" + right_to_left + "z");
    });
    CHECK_THAT(text, has_text("^a\uFFFDz"));
}

TEST_CASE("a run past the limit is cut, says so, and stays small") {
    const std::string figure =
        drawn("t.svg", [](Timeline&) { many_tasks(Timeline::max_events / 5 + 1); });
    CHECK(figure.find("Cut after 250000 events; 5 more were not kept.") != std::string::npos);
    CHECK(figure.size() < 100'000);
}

}  // namespace
}  // namespace weft::test
