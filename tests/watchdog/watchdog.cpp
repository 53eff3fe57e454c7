// What a program of the course says when it is slow, but not stuck.

#include <csignal>

#include <support/each_stage.hpp>
#include <support/files.hpp>
#include <weft/process.hpp>
#include <weft/sleep.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

// With its standard error in its output, so that it can be read as it comes.
Command merged(std::vector<std::string> arguments, std::vector<std::string> environment = {}) {
    arguments.insert(arguments.begin(), {"sh", "-c", "exec \"$@\" 2>&1", "sh"});
    environment.emplace_back("WEFT_WATCHDOG=on");
    return {arguments, environment};
}

std::string read_until(Process& process, std::string_view part) {
    std::string text;
    while (const auto line = process.read_line(60s)) {
        text += *line + "\n";
        if (line->find(part) != std::string::npos) break;
    }
    return text;
}

Coro<> oversleep() {
    co_await sleep(2min);
}

}  // namespace

TEST_CASE("SIGQUIT lists the tasks of a program that spins, and the program goes on") {
    on_stages(coroutine_stages(), [](const std::string& stage) {
        for (const char* how : {"spin", "yield"}) {
            Process process(merged({built_program("misbehave"), stage, how}));
            read_until(process, "thread");
            for (int time = 0; time < 2; ++time) {
                process.signal(SIGQUIT);
                CHECK_THAT(read_until(process, "SIGQUIT"), has_text("These tasks are alive"));
                CHECK_THAT(read_until(process, "  culprit "), has_text("is running or ready"));
            }
        }
    });
}

TEST_CASE("the list says what a task waits for, and where") {
    Process process(merged({built_program("misbehave"), "reactor", "spin"}));
    [[maybe_unused]] const std::string threads = read_until(process, "thread");
#ifndef WEFT_SANITIZED
    CHECK(threads == "one thread\n");
#endif
    process.signal(SIGQUIT);
    const std::string list = read_until(process, "  culprit ");
    CHECK_THAT(list, has_text("waits for culprit"));
    CHECK_THAT(list, has_text("waits in sleep(3600s)"));
    CHECK_THAT(list, has_text("programs/misbehave.cpp:"));
}

TEST_CASE("a task that holds its worker is named, once, unless the watchdog is quiet") {
    const std::vector<std::string> hold{built_program("misbehave"), "work-stealing", "hold"};
    Process named({hold, {"WEFT_WATCHDOG=on"}});
    CHECK(run_process({hold, {"WEFT_WATCHDOG=quiet"}}).err.empty());
    const std::string err = named.wait(2min).err;
    CHECK_THAT(err, has_text("culprit (spawned at "));
    CHECK_THAT(err, has_text("held its worker for over 100 ms"));
    CHECK(err.find("culprit") == err.rfind("culprit"));
}

TEST_CASE("a case that oversleeps", "[.]") {
    run(oversleep());
}

TEST_CASE("a slow test case is named, with its tasks") {
    Process process(merged({built_program("test_watchdog"), "a case that oversleeps"},
                           {"WEFT_TEST_PATIENCE=1"}));
    const std::string list = read_until(process, "waits in");
    CHECK_THAT(list, has_text("the test \"a case that oversleeps\" is slow"));
    CHECK_THAT(list, has_text("oversleep  waits in sleep(120s)"));
}
