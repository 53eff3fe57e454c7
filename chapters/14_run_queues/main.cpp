// One loop for each core, and two ways to share tasks among them.
#include <thread>

#include <weft/global_queue.hpp>
#include <weft/round_robin.hpp>

#include "demo/loads.hpp"

using namespace weft;
using namespace std::chrono_literals;

namespace {

void one_loop() {
    EventLoop runtime;
    demo::share_out(runtime, demo::even_jobs);
}

void lost_updates() {
    constexpr int each = 5'000'000;
    std::atomic<int> in_two_steps = 0;
    std::atomic<int> in_one_step = 0;
    const auto count = [&] {
        for (int i = 0; i < each; ++i) {
            in_two_steps.store(in_two_steps.load() + 1);
            in_one_step.fetch_add(1);
        }
    };
    std::thread other(count);
    count();
    other.join();
    fmt::print("load, then store {:>9}\n", in_two_steps.load());
    fmt::print("fetch_add        {:>9}\n", in_one_step.load());
}

template <class Scheduler>
void on_two_workers(const std::vector<int>& lengths) {
    Scheduler runtime({.threads = 2});
    demo::share_out(runtime, lengths);
}

Coro<> wait_a_while() {
    co_await sleep(300ms);
}

void idle() {
    GlobalQueue runtime({.threads = 4});
    demo::timed([&] { run(runtime, wait_a_while()); });
}

Coro<> compute_a_while() {
    demo::compute_for(2);
    co_return;
}

Coro<> add_one(std::atomic<int>& total) {
    ++total;
    co_return;
}

template <class Make>
void compare_workers(const char* what, int count, Make make) {
    fmt::print("{:<32}", what);
    for (const int threads : {1, 2}) {
        GlobalQueue runtime({.threads = threads});
        std::vector<Coro<>> calls;
        const demo::Stopwatch watch;
        for (int i = 0; i < count; ++i) calls.push_back(make());
        run(runtime, when_all(std::move(calls)));
        fmt::print("  {:>7} on {}", demo::time_text(watch.seconds()), threads);
    }
    fmt::print("\n");
}

void kinds_of_work() {
    const TraceScope untraced(nullptr);
    constexpr int additions = 50'000;
    std::atomic<int> total = 0;
    compare_workers("100 tasks that wait 300 ms", 100, wait_a_while);
    compare_workers("100 tasks that compute 2 ms", 100, compute_a_while);
    compare_workers("50,000 tasks that add one", additions, [&] { return add_one(total); });
    const demo::Stopwatch watch;
    for (int i = 0; i < additions; ++i) ++total;
    fmt::print("{:<32}  {:>7}\n", "the same in a plain loop", demo::time_text(watch.seconds()));
}

void contention() {
    demo::time_tiny_jobs<GlobalQueue>("global queue");
    demo::time_tiny_jobs<RoundRobin>("round robin");
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<demo::Part> parts{
        {"one", "Eight computations of 40 ms on one loop", one_loop},
        {"lost", "Two threads each add one, five million times", lost_updates},
        {"global", "Eight computations on two workers, with one queue",
         [] { on_two_workers<GlobalQueue>(demo::even_jobs); }},
        {"contention", "Tiny jobs on one worker and on two", contention},
        {"uneven", "Long and short computations, dealt in turn",
         [] { on_two_workers<RoundRobin>(demo::uneven_jobs); }},
        {"idle", "Four workers, and one task that sleeps", idle},
        {"kinds", "Three kinds of work, on one worker and on two", kinds_of_work}};
    return demo::run_parts(argc, argv, "14", "Several cores, and their run queues.", parts);
}
