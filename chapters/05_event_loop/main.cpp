// A loop of plain callbacks: many waits on one thread.
#include <fmt/format.h>

#include <thread>
#include <vector>

#include <weft/demo.hpp>
#include <weft/event_loop.hpp>
#include <weft/generator.hpp>
#include <weft/remote.hpp>

using namespace std::chrono_literals;
using namespace weft;

namespace {

// Runs what `start` queues, on a virtual clock: exact times, and no real waiting.
void play(void (*start)(Loop&)) {
    EventLoop runtime(std::make_unique<VirtualClock>());
    start(runtime.loop());
    runtime.run();
}

Generator<int> download() {
    std::this_thread::sleep_for(100ms);  // the server's delay
    co_yield 1024;
}

void without_a_loop() {
    demo::timed([] {
        std::vector<Generator<int>> downloads;
        for (int i = 0; i < 3; ++i) downloads.push_back(download());
        for (auto& each : downloads) fmt::print("got {} bytes\n", *each.next());
    });
}

void with_a_loop() {
    demo::timed([] {
        EventLoop runtime;
        for (int i = 0; i < 3; ++i) {
            call_later(runtime.loop(), 100ms, [] { print("got 1024 bytes"); });
        }
        runtime.run();
    });
}

void hello_world(Loop& loop) {
    call_soon(loop, [&loop] {
        print_timed("Hello");
        call_later(loop, 1s, [] { print_timed("Hello has waited"); });
    });
    call_later(loop, 1s, [] { print_timed("World"); });
}

void tick(Loop& loop, int number) {
    print_timed(fmt::format("tick {}", number));
    if (number < 4) call_later(loop, 1s, [&loop, number] { tick(loop, number + 1); });
}

void stall(Loop& loop) {
    call_soon(loop, [&loop] { tick(loop, 1); });
    call_later(loop, 1500ms, [] {
        print_timed("a blocking call starts");
        block(3s);
        print_timed("it returns");
    });
}

void from_another_thread() {
    EventLoop runtime;
    const std::jthread worker([remote = Remote(runtime)] {
        std::this_thread::sleep_for(50ms);  // a blocking call, away from the loop
        remote.post([] { print("the answer has come"); });
    });
    call_soon(runtime.loop(), [] { print("nothing to run, and no timer"); });
    runtime.run();
    print("the Remote has gone, so the run is over");
}

void measure() {
    const TraceScope untraced(nullptr);
    fmt::print("{:>8} {:>10} {:>14}\n", "waits", "time", "CPU for each");
    for (const int count : {10, 1000, 100'000}) {
        const demo::Stopwatch watch;
        EventLoop runtime;
        int done = 0;
        for (int i = 0; i < count; ++i) call_later(runtime.loop(), 200ms, [&done] { ++done; });
        runtime.run();
        fmt::print("{:>8} {:>10} {:>14}\n", done, demo::time_text(watch.seconds()),
                   demo::time_text(watch.cpu_seconds() / count));
    }
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<demo::Part> parts{
        {"frames", "Three coroutines that each wait 0.1 s", without_a_loop},
        {"loop", "The same three waits on a loop", with_a_loop},
        {"hello", "Hello/World by callback", [] { play(hello_world); }},
        {"stall", "One blocking call stalls everything", [] { play(stall); }},
        {"thread", "Work from another thread", from_another_thread},
        {"cost", "Many waits of 0.2 s, on one thread", measure}};
    return demo::run_parts(argc, argv, "05", "An event loop of plain callbacks.", parts);
}
