// Coroutines on the loop: called, spawned, and awaited through futures.
#include <fmt/format.h>

#include <vector>

#include <weft/demo.hpp>
#include <weft/promise.hpp>

#include "demo/orders.hpp"

namespace {

// On a virtual clock, so that the times are exact and the seconds cost nothing.
void play(Coro<> program, std::source_location where = std::source_location::current()) {
    EventLoop runtime(std::make_unique<VirtualClock>());
    run(runtime, std::move(program), where);
}

Coro<> countdown() {
    for (int left = 3; left > 0; --left) {
        print_timed(std::to_string(left));
        co_await sleep(1s);
    }
    print_timed("lift-off");
}

void countdown_as_callback() {
    EventLoop runtime(std::make_unique<VirtualClock>());
    call_soon(runtime.loop(), [] {
        try {
            run_to_end(countdown());
        } catch (const Misuse& mistake) {
            print(mistake.what());
        }
    });
    runtime.run();
}

Coro<> loop_future() {
    Promise<int> promise;
    const Future<int> future = promise.future();
    try {
        future.result();
    } catch (const Misuse& mistake) {
        print_timed(mistake.what());
    }
    call_later(future.get_loop(), 1s, [&promise] { promise.set_value(42); });
    const int value = co_await future;
    print_timed(fmt::format("awaited {}; done: {}", value, future.done()));

    future.add_done_callback([](const Future<int>&) { print_timed("callback"); });
    print_timed("callback added");
    co_await yield();
}

void thread_future() {
    ThreadPromise<int> promise;
    promise.set_value(42);
    promise.future().add_done_callback([](const ThreadFuture<int>&) { print("callback"); });
    print("callback added");
}

void both_futures() {
    print("-- Future");
    play(loop_future());
    print("-- ThreadFuture");
    thread_future();
}

Coro<> heartbeat() {
    struct Goodbye {
        ~Goodbye() { print_timed("heartbeat unwinds"); }
    } const goodbye;
    while (true) {
        print_timed("beat");
        co_await sleep(1s);
    }
}

Coro<> leave_early() {
    spawn(heartbeat());
    co_await sleep(1500ms);
    print_timed("main ends");
}

Coro<> chicken(const Task<>& egg) {
    co_await egg;
}

Coro<> egg(const Task<>& chicken) {
    co_await chicken;
}

Coro<> farm() {
    Task<> second;
    const Task<> first = spawn(chicken(second));
    second = spawn(egg(first));
    co_await first;
}

void get_stuck() {
    try {
        play(farm());
    } catch (const Stuck& stuck) {
        fmt::print("{}", stuck.what());
    }
}

Coro<> nothing() {
    co_return;
}

Coro<> doze() {
    co_await sleep(1s);
}

Coro<> costs() {
    constexpr int count = 100'000;
    demo::Stopwatch watch;
    const auto report = [&watch](const char* what) {
        fmt::print("{:<28}{:>8}\n", what, demo::time_text(watch.cpu_seconds() / count));
        watch = {};
    };
    for (int i = 0; i < count; ++i) co_await nothing();
    report("call and await a coroutine");
    for (int i = 0; i < count; ++i) co_await yield();
    report("yield");
    for (int i = 0; i < count; ++i) co_await spawn(nothing());
    report("spawn and await a task");

    const auto before = demo::Memory::now();
    for (int i = 0; i < count; ++i) spawn(doze());
    co_await yield();
    fmt::print("{:<28}{:>8}\n", "memory of a sleeping task",
               demo::size_text(before.growth_for_each(count).resident));
    co_await sleep(2s);
}

void measure() {
    const TraceScope untraced(nullptr);
    play(costs());
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<demo::Part> parts{
        {"callback", "A coroutine that waits, run as a callback", countdown_as_callback},
        {"countdown", "The same coroutine as a task", [] { play(countdown()); }},
        {"foo", "foo: call, then await", [] { play(foo()); }},
        {"bar", "bar: two coroutines", [] { play(bar()); }},
        {"bar2", "bar2: a task and a coroutine", [] { play(bar2()); }},
        {"call", "Hello/World, called", [] { play(hello_call()); }},
        {"spawn", "Hello/World, spawned", [] { play(hello_spawn()); }},
        {"block", "Hello/World, spawned, with waits that block", [] { play(hello_spawn_block()); }},
        {"future", "Two kinds of future", both_futures},
        {"leftover", "A task that outlasts main", [] { play(leave_early()); }},
        {"stuck", "A run that can never end", get_stuck},
        {"cost", "What a task costs", measure}};
    return demo::run_parts(argc, argv, "06", "Coroutines on the event loop.", parts);
}
