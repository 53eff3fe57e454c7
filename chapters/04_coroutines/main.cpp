// Chapter 04: functions that can pause.
#include <fmt/format.h>
#include <malloc.h>

#include <deque>
#include <latch>

#include <weft/coro.hpp>
#include <weft/demo.hpp>
#include <weft/generator.hpp>
#include <weft/submit.hpp>
#include <weft/thread_trace.hpp>

#include "demo/eager.hpp"
#include "demo/fiber.hpp"
#include "demo/pause.hpp"

namespace {

using namespace weft;
using namespace weft::demo;

// Three jobs each wait for a reply, on a pool of two. Only the third one's reply has come.
void stuck() {
    std::array<ThreadPromise<>, 3> replies;
    replies[2].set_value();
    std::latch two_started(2);
    ThreadPool pool(2);
    std::vector<ThreadFuture<>> jobs;
    for (std::size_t i = 0; i < replies.size(); ++i) {
        jobs.push_back(submit(pool, [&, i] {
            const ThreadLane lane(fmt::format("job {}", i + 1), sink());
            if (i < 2) two_started.count_down();
            const BlockingCall call("wait");
            replies[i].future().wait();
        }));
    }
    two_started.wait();
    std::this_thread::sleep_for(std::chrono::milliseconds{200});
    say(fmt::format("job 3 has its reply; done after 200 ms: {}", jobs[2].done()));
    replies[0].set_value();
    jobs[2].wait();
    say(fmt::format("job 1 gave its thread back; job 3 done: {}", jobs[2].done()));
    replies[1].set_value();
}

Generator<int> countdown(int from) {
    say("  countdown starts");
    for (int n = from; n > 0; --n) co_yield n;
    say("  countdown ends");
}

void generator() {
    Generator<int> numbers = countdown(2);
    say("called");
    while (const std::optional<int> n = numbers.next()) say(fmt::format("got {}", *n));
}

Eager eager_hello() {
    say("  Hello");
    co_return;
}

Coro<> lazy_hello() {
    say("  Hello");
    co_return;
}

void eager_and_lazy() {
    say("eager:");
    eager_hello();
    say("  called");

    say("lazy:");
    Coro<> hello = lazy_hello();
    say("  called");
    run_to_end(std::move(hello));
}

Coro<int> answer() {
    co_return 21;
}

Coro<int> twice() {
    const int half = co_await answer();
    co_return 2 * half;
}

void awaiting() {
    say(fmt::format("twice() gave {}", run_to_end(twice())));
}

Eager job(int number, std::coroutine_handle<>* paused) {
    say(fmt::format("job {} waits", number));
    co_await Pause{paused};
    say(fmt::format("job {} is done", number));
}

// The three jobs of `stuck`, with no pool at all.
void unstuck() {
    std::array<std::coroutine_handle<>, 3> paused;
    for (int i = 0; i < 3; ++i) job(i + 1, &paused[i]);
    for (const int i : {2, 0, 1}) paused[i].resume();
}

void ordinary_helper() {
    say("  the helper pauses the whole fiber");
    Fiber::pause();
    say("  the helper goes on");
}

void stackful() {
    Fiber fiber([] { ordinary_helper(); });
    fiber.resume();
    say("main runs in between");
    fiber.resume();
}

// A Coro that pauses with `size` bytes of locals, which it needs afterwards.
template <std::size_t size>
Coro<int> holds_bytes() {
    std::array<volatile char, size> bytes{};
    for (volatile char& byte : bytes) byte = 1;
    co_await std::suspend_always{};
    int sum = 0;
    for (const volatile char& byte : bytes) sum += byte;
    co_return sum;
}

void print_size(const char* what, Memory each) {
    fmt::print("{:34}{:>10}{:>10}\n", what, size_text(each.reserved), size_text(each.resident));
}

void weigh_frames(const char* what, int count, Coro<int> (*function)()) {
    Outcome<int> unused;
    std::vector<std::coroutine_handle<>> frames(count);
    const Memory before = Memory::now();
    for (std::coroutine_handle<>& frame : frames) {
        frame = function().start(unused);
        frame.resume();
    }
    print_size(what, before.growth_for_each(count));
    for (const std::coroutine_handle<> frame : frames) frame.destroy();
}

void weigh_fibers(int count) {
    std::deque<Fiber> fibers;
    const Memory before = Memory::now();
    for (int i = 0; i < count; ++i) fibers.emplace_back(Fiber::pause).resume();
    print_size("a fiber", before.growth_for_each(count));
}

void weigh_threads(int count) {
    mallopt(M_ARENA_MAX, 1);  // or malloc reserves a heap for each thread, which is not its stack
    std::latch all_waiting(count);
    ThreadPool pool(count);
    ThreadPromise<> go;  // its destructor lets the threads go, before the pool joins them
    const Memory before = Memory::now();
    for (int i = 0; i < count; ++i) {
        pool.submit([&all_waiting, signal = go.future()] {
            all_waiting.count_down();
            signal.wait();
        });
    }
    all_waiting.wait();
    print_size("a thread", before.growth_for_each(count));
}

Generator<int> ones() {
    while (true) co_yield 1;
}

void sizes() {
    fmt::print("{:34}{:>10}{:>10}\n", "paused, each", "reserved", "resident");
    weigh_frames("a Coro with 8 bytes of locals", 100'000, holds_bytes<8>);
    weigh_fibers(2000);
    weigh_frames("a Coro with 4 KiB of locals", 20'000, holds_bytes<4096>);
    weigh_threads(500);

    constexpr int count = 1'000'000;
    Generator<int> numbers = ones();
    [[maybe_unused]] volatile int last = 0;
    Generator<int>* volatile opaque = &numbers;  // or the compiler might inline the whole thing
    const Stopwatch watch;
    for (int i = 0; i < count; ++i) last = opaque->next().value_or(0);
    fmt::print("into a coroutine and out again: {}\n", time_text(watch.seconds() / count));
}

}  // namespace

int main(int argc, char** argv) {
    return run_parts(argc, argv, "04", "Coroutines: functions that can pause.",
                     {{"stuck", "Three waiting jobs, and two threads", stuck},
                      {"generator", "A generator", generator},
                      {"eager", "Eager against lazy", eager_and_lazy},
                      {"pause", "Three waiting jobs, and one thread", unstuck},
                      {"await", "One coroutine awaits another", awaiting},
                      {"stackful", "A coroutine with a stack of its own", stackful},
                      {"sizes", "A frame against a stack", sizes}});
}
