// Waiting for many things, and stopping those that are no longer needed.
#include <fmt/format.h>

#include <weft/demo.hpp>
#include <weft/race.hpp>
#include <weft/shield.hpp>
#include <weft/task_group.hpp>
#include <weft/timeout.hpp>

#include "demo/downloads.hpp"

namespace {

const Files three_files{{"a", 3s}, {"b", 1s}, {"c", 2s}};
const Files one_missing{{"a", 2s}, {"missing", 1s}, {"c", 5s}};

// Says how `work` ended, and then stays a while, as the rest of a program would.
Coro<> caller(Coro<> work) {
    try {
        co_await work;
        print_timed("returned");
    } catch (const std::exception& error) {
        print_timed(std::string("threw: ") + error.what());
    }
    co_await sleep(3s);
}

void play(Coro<> work) {
    EventLoop runtime(std::make_unique<VirtualClock>());
    run(runtime, caller(std::move(work)));
}

void three_forms() {
    print("-- blocking");
    play(download_files_blocking(three_files));
    print("-- awaited one by one");
    play(download_files_one_by_one(three_files));
    print("-- all started, then all awaited");
    play(download_files(three_files));
}

Coro<> cancel_a_download() {
    const Task<std::string> task = spawn(download(three_files[0]));
    co_await sleep(1s);
    task.cancel();
    print_timed("cancel has returned");
    try {
        co_await task;
    } catch (const Cancelled&) {
        print_timed("the task has ended");
    }
}

Coro<> say_goodbye() {
    print_timed("saying goodbye");
    co_await sleep(500ms);
    print_timed("said goodbye");
}

Coro<> session() {
    std::exception_ptr error;
    try {
        co_await download(three_files[0]);
    } catch (...) {
        error = std::current_exception();  // C++ allows no co_await in a handler
    }
    co_await shield(say_goodbye());
    if (error) std::rethrow_exception(error);
}

Coro<> impatient() {
    co_await timeout(1s, session());
}

Coro<> fastest_mirror() {
    const auto winner = co_await race(download(three_files[0]), download(three_files[1]));
    print_timed(fmt::format("number {} wins, with {}", winner.index, winner.value));
}

Coro<> page_and_images(TaskGroup& group) {
    const File page{"page", 1s};
    co_await download(page);
    for (const File& image : three_files) group.spawn(download(image));
    print_timed("the body ends");
}

Coro<> wait_for_server() {
    co_await sleep(100ms);
}

Coro<> costs() {
    for (const int count : {10, 1000, 100'000}) {
        const demo::Stopwatch watch;
        std::vector<Coro<>> calls;
        for (int i = 0; i < count; ++i) calls.push_back(wait_for_server());
        co_await when_all(std::move(calls));
        fmt::print("when_all of {:>6} waits of 0.1 s {:>8}\n", count,
                   demo::time_text(watch.seconds()));
    }
    constexpr int rounds = 10'000;
    demo::Stopwatch watch;
    const auto report = [&watch](const char* what) {
        fmt::print("{:<33} {:>8}\n", what, demo::time_text(watch.cpu_seconds() / rounds));
        watch = {};
    };
    for (int i = 0; i < rounds; ++i) co_await timeout(1h, yield());
    report("a timeout that does not fire");
    for (int i = 0; i < rounds; ++i) co_await race(yield(), sleep(1h));
    report("a race that cancels its loser");
}

void measure() {
    const TraceScope untraced(nullptr);
    run(costs());
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<demo::Part> parts{
        {"spawned", "Spawn each, await each, and one fails",
         [] { play(download_files_spawned(one_missing)); }},
        {"cancel", "Cancelling a download", [] { play(cancel_a_download()); }},
        {"forms", "download_files in three forms", three_forms},
        {"failure", "when_all, and one fails", [] { play(download_files(one_missing)); }},
        {"completed", "as_completed", [] { play(download_files_as_completed(three_files)); }},
        {"timeout", "A timeout of 1 s, and clean-up that waits", [] { play(impatient()); }},
        {"race", "The faster of two mirrors", [] { play(fastest_mirror()); }},
        {"group", "A task group", [] { play(task_group(page_and_images)); }},
        {"cost", "What waiting for many costs", measure}};
    return demo::run_parts(argc, argv, "07", "Waiting for many things, and cancellation.", parts);
}
