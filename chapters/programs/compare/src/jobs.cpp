#include "jobs.hpp"

#include <weft/run.hpp>
#include <weft/runner.hpp>
#include <weft/stages.hpp>
#include <weft/submit.hpp>
#include <weft/thread_trace.hpp>

namespace weft::compare {
namespace {

Coro<> job(const Jobs& jobs, std::size_t index) {
    jobs.job(index);
    co_return;
}

Coro<> spawn_jobs(const Jobs& jobs) {
    std::vector<Task<>> tasks;
    for (std::size_t index = 0; index < jobs.count; tasks.clear()) {
        while (tasks.size() < jobs.at_a_time) tasks.push_back(spawn(job(jobs, index++)));
        for (const Task<>& task : tasks) co_await task;
    }
}

void run_without_coroutines(const std::string& stage, const Jobs& jobs) {
    const bool on_threads = stage == "threads";
    const bool on_pool = stage == "futures";
    ThreadPool pool(runner::workers);
    for (std::size_t index = 0; index < jobs.count;) {
        std::vector<std::jthread> threads;
        std::vector<ThreadFuture<>> futures;
        for (const std::size_t end = index + jobs.at_a_time; index < end; ++index) {
            const auto work = [&jobs, index, sink = trace_sink] {
                const ThreadLane lane("job", sink);
                jobs.job(index);
            };
            if (on_threads) {
                threads.emplace_back(work);
            } else if (on_pool) {
                futures.push_back(submit(pool, work));
            } else {
                work();
            }
        }
        wait_all(futures);
    }
}

}  // namespace

Duration run_jobs(const std::string& stage, const Jobs& jobs) {
    const auto runtime =
        is_coroutine_stage(stage) ? make_runtime(stage, {.threads = runner::workers}) : nullptr;
    RealClock stopwatch;
    runtime ? run(*runtime, spawn_jobs(jobs)) : run_without_coroutines(stage, jobs);
    return stopwatch.now();
}

}  // namespace weft::compare
