// uneven_work and tiny_tasks.
#include <algorithm>
#include <atomic>
#include <ctime>
#include <mutex>

#include <weft/compare/experiments.hpp>

#include "jobs.hpp"

namespace weft::compare {
namespace {

// Counts the different threads that call `note`. A thread's id would not do: ids are used again.
class ThreadCount {
public:
    void note() {
        static constinit thread_local unsigned counted_in = 0;
        if (std::exchange(counted_in, serial_) != serial_) ++count_;
    }
    [[nodiscard]] std::size_t value() const { return count_; }

private:
    static inline constinit std::atomic<unsigned> made_ = 0;
    const unsigned serial_ = ++made_;
    std::atomic<std::size_t> count_ = 0;
};

Duration cpu_time_of_this_thread() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds{time.tv_sec} + Duration{time.tv_nsec};
}

}  // namespace

Measurement do_uneven_work(const std::string& stage, Slowness slowness) {
    constexpr std::size_t tasks = 8;
    ThreadCount threads;
    std::mutex mutex;  // guards the two that follow
    std::size_t running = 0;
    std::atomic<std::size_t> most_running = 0;
    const auto count_running = [&](int change) {
        const std::lock_guard guard(mutex);
        running += change;
        most_running = std::max(most_running.load(), running);
    };
    const auto job = [&](std::size_t index) {
        threads.note();
        if (index % 2 == 1) return;
        count_running(1);
        const Duration end = cpu_time_of_this_thread() + slowness.delay;
        while (cpu_time_of_this_thread() < end) {
            if (slowness.ends_at_overlap && most_running > 1) break;
        }
        count_running(-1);
    };
    const Duration time = run_jobs(stage, {tasks, tasks, job});
    return {time, {most_running, threads.value()}};
}

Measurement spawn_tiny_tasks(const std::string& stage, Slowness /*slowness*/) {
    const std::size_t tasks = stage == "threads" ? 2'000 : stage == "futures" ? 20'000 : 100'000;
    ThreadCount threads;
    std::vector<char> ran(tasks);
    const auto job = [&](std::size_t index) {
        threads.note();
        ++ran[index];
    };
    const Duration time = run_jobs(stage, {tasks, 100, job});
    return {time, {static_cast<std::size_t>(std::ranges::count(ran, 1)), threads.value()}, tasks};
}

}  // namespace weft::compare
