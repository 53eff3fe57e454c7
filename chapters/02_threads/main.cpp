// Chapter 02: threads let waits overlap, at a price.
#include <fmt/core.h>
#include <sys/resource.h>

#include <latch>

#include <weft/thread_pool.hpp>
#include <work.hpp>

#include "exercises/on_threads.hpp"

namespace {

using namespace weft;
using namespace weft::demo;

void one_by_one() {
    const DemoServer server(slow_server);
    timed([&] {
        for (const Url& url : server.urls(4)) fetch(url);
    });
}

void thread_each() {
    const DemoServer server(slow_server);
    const std::vector<Url> urls = server.urls(4);
    timed([&] { on_threads(urls.size(), [&](std::size_t i) { fetch(urls[i]); }); });
}

void computing() {
    fmt::print("this machine runs {} threads at once\n", std::thread::hardware_concurrency());
    for (const std::size_t threads : {1, 2, 8}) {
        fmt::print("8 computations, {} at a time: ", threads);
        const auto share = [&](std::size_t) {
            for (std::size_t i = 0; i < 8 / threads; ++i) compute();
        };
        timed([&] { on_threads(threads, share); });
    }
}

void pool_of_two() {
    const DemoServer server(slow_server);
    timed([&] {
        ThreadPool pool(2);
        for (const Url& url : server.urls(4)) pool.submit([url] { fetch(url); });
    });  // the pool's destructor waits for its jobs
}

void price_in_memory() {
    constexpr int count = 500;
    std::latch all_started(count);
    std::vector<std::jthread> threads;
    std::mutex gate;
    const std::lock_guard closed(gate);  // opens before the threads are joined
    const Memory before = Memory::now();
    for (int i = 0; i < count; ++i) {
        threads.emplace_back([&] {
            all_started.count_down();
            const std::lock_guard pass(gate);
        });
    }
    all_started.wait();
    const Memory each = before.growth_for_each(count);
    fmt::print("a waiting thread:     {} reserved, {} resident\n", size_text(each.reserved),
               size_text(each.resident));
}

void price_of_starting() {
    constexpr int count = 1000;
    const Stopwatch threads;
    for (int i = 0; i < count; ++i) std::thread([] {}).join();
    fmt::print("start and join one:   {}\n", time_text(threads.seconds() / count));

    const Stopwatch jobs;
    {
        ThreadPool pool(1);
        for (int i = 0; i < count; ++i) pool.submit([] {});
    }
    fmt::print("a job on a busy pool: {}\n", time_text(jobs.seconds() / count));
}

long switches_so_far() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nvcsw + usage.ru_nivcsw;
}

// Two threads take turns, and each sleeps until the other wakes it.
void price_of_switching() {
    constexpr int turns = 10'000;
    std::mutex mutex;
    std::condition_variable changed;
    std::size_t whose_turn = 0;
    const long before = switches_so_far();
    const Stopwatch watch;
    on_threads(2, [&](std::size_t me) {
        std::unique_lock guard(mutex);
        for (int i = 0; i < turns / 2; ++i) {
            changed.wait(guard, [&] { return whose_turn == me; });
            whose_turn = 1 - me;
            changed.notify_one();
        }
    });
    fmt::print("hand over to another: {} ({} context switches in {} turns)\n",
               time_text(watch.seconds() / turns), switches_so_far() - before, turns);
}

void price() {
    price_in_memory();
    price_of_starting();
    price_of_switching();
}

}  // namespace

int main(int argc, char** argv) {
    return run_parts(argc, argv, "02", "Threads: many waits at once.",
                     {{"blocking", "Four downloads on one thread", one_by_one},
                      {"threads", "Four downloads, a thread for each", thread_each},
                      {"compute", "Computations on more and more threads", computing},
                      {"pool", "Four downloads on a pool of two", pool_of_two},
                      {"price", "What a thread costs", price}});
}
