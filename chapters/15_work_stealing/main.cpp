// Workers that help themselves to one another's work, and calls that another core may take.
#include <weft/fork_join.hpp>
#include <weft/global_queue.hpp>
#include <weft/round_robin.hpp>
#include <weft/work_stealing.hpp>

#include "../14_run_queues/demo/loads.hpp"

using namespace weft;
using namespace std::chrono_literals;

namespace {

template <class Scheduler>
void uneven() {
    Scheduler runtime({.threads = 2});
    demo::share_out(runtime, demo::uneven_jobs);
}

Coro<bool> say_hello(const Flag& said_world) {
    co_return !said_world.is_set();
}

// Spawns Hello, holds its worker for `pause`, and says World. Which was first?
Coro<bool> hello_comes_first(Duration pause) {
    Flag said_world;
    const Task<bool> hello = spawn(say_hello(said_world));
    if (pause > 0ns) block(pause);
    said_world.set();
    const bool hello_was_first = co_await hello;
    co_return hello_was_first;
}

Coro<int> count_hellos(int tries, Duration pause) {
    int count = 0;
    for (int i = 0; i < tries; ++i) {
        const bool first = co_await hello_comes_first(pause);
        if (first) ++count;
        co_await yield();
    }
    co_return count;
}

void hello_world() {
    const TraceScope untraced(nullptr);
    constexpr int tries = 100;
    for (const auto pause : {0us, 100us, 5000us}) {
        WorkStealing runtime({.threads = 2});
        fmt::print("main blocks for {:>4} us: Hello is first {:>3} times in {}\n", pause.count(),
                   run(runtime, count_hellos(tries, pause)), tries);
    }
}

Coro<int> piece(int ms) {
    if (ms <= 20) {
        demo::compute_for(ms);
        co_return ms;
    }
    const auto [left, right] = co_await fork_join(piece(ms / 2), piece(ms / 2));
    co_return left + right;
}

void fork_a_tree() {
    WorkStealing runtime({.threads = 2});
    demo::timed([&] { run(runtime, piece(160)); });
}

Coro<long> fib_by_spawn(int n) {
    if (n < 2) co_return n;
    const Task<long> task = spawn(fib_by_spawn(n - 1));
    const long b = co_await fib_by_spawn(n - 2);
    const long a = co_await task;
    co_return a + b;
}

Coro<long> fib_by_fork(int n) {
    if (n < 2) co_return n;
    const auto [a, b] = co_await fork_join(fib_by_fork(n - 1), fib_by_fork(n - 2));
    co_return a + b;
}

void time_fib(const char* name, Coro<long> (*fib)(int)) {
    fmt::print("{:<14}", name);
    for (const int threads : {1, 2}) {
        WorkStealing runtime({.threads = threads});
        const demo::Stopwatch watch;
        run(runtime, fib(25));
        fmt::print("  {:>7} in all on {}", demo::time_text(watch.seconds()), threads);
    }
    fmt::print("\n");
}

void measure() {
    const TraceScope untraced(nullptr);
    demo::time_tiny_jobs<GlobalQueue>("global queue");
    demo::time_tiny_jobs<RoundRobin>("round robin");
    demo::time_tiny_jobs<WorkStealing>("work stealing");
    time_fib("fib by spawn", fib_by_spawn);
    time_fib("fib by fork", fib_by_fork);
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<demo::Part> parts{
        {"dealt", "Long and short computations, dealt in turn", uneven<RoundRobin>},
        {"stolen", "The same, with stealing", uneven<WorkStealing>},
        {"hello", "Hello/World on two workers is a race", hello_world},
        {"fork", "160 ms of work, halved by fork_join down to 20 ms", fork_a_tree},
        {"cost", "What a job costs, and what a fork does", measure}};
    return demo::run_parts(argc, argv, "15", "Work stealing, and fork and join.", parts);
}
