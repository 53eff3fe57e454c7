// Chapter 13: three ways to keep threads out of each other's data.
#include <fmt/core.h>

#include <numeric>
#include <thread>

#include <weft/actor.hpp>
#include <weft/demo.hpp>
#include <weft/gil.hpp>
#include <weft/promise.hpp>
#include <weft/run.hpp>
#include <weft/run_threadsafe.hpp>
#include <weft/sleep.hpp>
#include <weft/thread_trace.hpp>
#include <weft/when_all.hpp>

using namespace weft;
using namespace std::chrono_literals;

namespace {

// About a tenth of a millisecond of arithmetic that the compiler cannot skip.
void compute_a_little() {
    volatile unsigned state = 1;
    for (int step = 0; step < 100'000; ++step) state = state * 1664525U + 1013904223U;
}

Coro<> crunch(int slices) {
    for (int slice = 0; slice < slices; ++slice) compute_a_little();
    co_return;
}

void print_time(const char* what, Duration time) {
    fmt::print("{:<24} {:>5} ms\n", what, time / 1ms);
}

Coro<> one_core() {
    Time start = now();
    co_await crunch(1000);
    print_time("one job", now() - start);
    start = now();
    co_await when_all(crunch(1000), crunch(1000));
    print_time("two jobs, as two tasks", now() - start);
}

Coro<int> add(int& total, int amount) {
    co_await sleep(1ms);
    co_return total += amount;
}

Coro<> threadsafe() {
    int total = 0;  // only the loop's thread touches it, so it has no lock
    Promise<> done;
    const std::jthread outsider([&, remote = Remote(this_loop->runtime())] {
        for (const int amount : {1, 20, 300}) {
            const ThreadFuture<int> sum = run_threadsafe(remote, add(total, amount));
            fmt::print("the thread added {}, and blocked until it had {}\n", amount, sum.result());
        }
        remote.post([&] { done.set_value(); });
    });
    co_await done.future();
    fmt::print("the loop's total is {}\n", total);
}

void cpu_bound(Gil& gil, int slices) {
    const std::lock_guard running(gil);
    for (int slice = 0; slice < slices; ++slice) {
        compute_a_little();
        gil.checkpoint();
    }
}

void io_bound(Gil& gil, int calls) {
    const std::lock_guard running(gil);
    for (int count = 0; count < calls; ++count) {
        const Gil::Released released(gil);
        const BlockingCall call("sleep");  // for timelines
        std::this_thread::sleep_for(1ms);
    }
}

using Work = std::function<void(int thread)>;

Duration time_threads(int count, const Work& job) {
    RealClock stopwatch;
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (int index = 0; index < count; ++index) {
        threads.emplace_back([&job, index, sink = demo::sink()] {
            const ThreadLane lane("thread", sink);
            job(index);
        });
    }
    threads.clear();
    return stopwatch.now();
}

void turns() {
    Gil gil;
    const Duration took = time_threads(2, [&](int) { cpu_bound(gil, 150); });
    fmt::print("two threads computed for {} ms, and the lock was let go {} times\n", took / 1ms,
               gil.releases());
}

void convoy() {
    Gil gil;
    print_time("50 short calls, alone", time_threads(1, [&](int) { io_bound(gil, 50); }));
    Flag done;
    print_time("beside a busy thread", time_threads(2, [&](int thread) {
                   if (thread == 0) {
                       io_bound(gil, 50);
                       return done.set();
                   }
                   const std::lock_guard running(gil);
                   for (; !done.is_set(); gil.checkpoint()) compute_a_little();
               }));
}

using Numbers = std::vector<int>;

Coro<long> add_up(Frozen<Numbers> numbers, Pipe<std::size_t> indexes) {
    long sum = 0;
    while (true) {
        const std::optional<std::size_t> index = co_await indexes.receive();
        if (!index) co_return sum;
        sum += (*numbers)[*index];
    }
}

Coro<> deal(std::size_t count, Pipe<std::size_t> indexes) {
    for (std::size_t index = 0; index < count; ++index) co_await indexes.send(index);
    indexes.close();
}

Coro<> actors() {
    Numbers numbers(1000);
    std::iota(numbers.begin(), numbers.end(), 1);
    const Frozen<Numbers> shared(std::move(numbers));
    const Pipe<std::size_t> indexes;
    const auto results = co_await when_all(actor(add_up, shared, indexes),
                                           actor(add_up, shared, indexes), deal(1000, indexes));
    fmt::print("the two sums make {}\n", std::get<0>(results) + std::get<1>(results));
}

Coro<> two_actors() {
    co_await one_core();
    const Time start = now();
    co_await when_all(actor(crunch, 1000), actor(crunch, 1000));
    print_time("two jobs, as two actors", now() - start);
}

// A lock that a thread has to itself is never waited for, so four locks stand for none.
void measure() {
    constexpr int threads = 4;
    fmt::print("{:<18} {:>10} {:>10}\n", "four threads", "CPU-bound", "I/O-bound");
    for (const auto& [name, groups] :
         {std::pair("one lock", 1), std::pair("a lock per pair", 2), std::pair("no lock", 4)}) {
        std::vector<Gil> locks(groups);
        const auto lock_of = [&](int thread) -> Gil& { return locks[thread % locks.size()]; };
        const Duration cpu = time_threads(threads, [&](int i) { cpu_bound(lock_of(i), 500); });
        const Duration io = time_threads(threads, [&](int i) { io_bound(lock_of(i), 100); });
        fmt::print("{:<18} {:>7} ms {:>7} ms\n", name, cpu / 1ms, io / 1ms);
    }
    fmt::print("this machine has {} cores\n", std::thread::hardware_concurrency());
}

}  // namespace

int main(int argc, char** argv) {
    return demo::run_parts(argc, argv, "13", "A global lock, and actors.",
                           {{"one-core", "One loop is one core", [] { run(one_core()); }},
                            {"threadsafe", "Into a loop, from a thread", [] { run(threadsafe()); }},
                            {"turns", "Two threads under one lock", turns},
                            {"convoy", "What a busy thread costs the others", convoy},
                            {"actors", "Actors share a frozen value", [] { run(actors()); }},
                            {"cores", "An actor has a core to itself", [] { run(two_actors()); }},
                            {"measure", "One lock, a lock per group, and none", measure}});
}
