// The work that the demos of chapters 14 and 15 give to a runtime.
#pragma once

#include <fmt/core.h>

#include <ctime>
#include <vector>

#include <weft/demo.hpp>
#include <weft/run.hpp>
#include <weft/sleep.hpp>
#include <weft/when_all.hpp>

namespace weft::demo {

// Computes until this thread has had its core for `ms` milliseconds.
inline void compute_for(int ms) {
    const auto used = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
    };
    const auto end = used() + std::chrono::milliseconds{ms};
    while (used() < end) continue;
}

inline Coro<> job(int ms, std::vector<int>& work_by_worker) {
    compute_for(ms);
    work_by_worker[this_loop->index()] += ms;
    co_return;
}

inline const std::vector<int> even_jobs{40, 40, 40, 40, 40, 40, 40, 40};
inline const std::vector<int> uneven_jobs{70, 10, 70, 10, 70, 10, 70, 10};

// Runs a task for each length, and shows how much of the work each worker did.
inline void share_out(Runtime& runtime, const std::vector<int>& lengths) {
    std::vector<int> work_by_worker(runtime.loop_count());
    std::vector<Coro<>> jobs;
    for (const int ms : lengths) jobs.push_back(job(ms, work_by_worker));
    timed([&] { run(runtime, when_all(std::move(jobs))); });
    for (std::size_t worker = 0; worker < work_by_worker.size(); ++worker) {
        fmt::print("worker {} computed for {:>3} ms\n", worker, work_by_worker[worker]);
    }
}

inline Coro<> keep_yielding(int times) {
    for (int i = 0; i < times; ++i) co_await yield();
}

// Tasks that do nothing but go through the queue, so all of the time is the scheduler's.
template <class Scheduler>
void time_tiny_jobs(const char* name) {
    constexpr int tasks = 200;
    constexpr int times = 1000;
    const TraceScope untraced(nullptr);
    fmt::print("{:<14}", name);
    for (const int threads : {1, 2}) {
        Scheduler runtime({.threads = threads});
        std::vector<Coro<>> calls;
        for (int i = 0; i < tasks; ++i) calls.push_back(keep_yielding(times));
        const Stopwatch watch;
        run(runtime, when_all(std::move(calls)));
        fmt::print("  {:>7} a job on {}", time_text(watch.seconds() / (tasks * times)), threads);
    }
    fmt::print("\n");
}

}  // namespace weft::demo
