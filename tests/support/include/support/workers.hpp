// What the tests of the runtimes with several workers share. For chapter 14 and later.
#pragma once

#include <support/other_thread.hpp>
#include <weft/run.hpp>
#include <weft/sleep.hpp>
#include <weft/when_all.hpp>

namespace weft::test {

// A job to put in a queue.
struct Numbered : Job {
    explicit Numbered(long value = 0) : number(value) {}
    void run() noexcept override {}
    long number;
};

inline long number_of(const Job* job) {
    return job == nullptr ? -1 : static_cast<const Numbered*>(job)->number;
}

// Runs `first` on another thread and then `second` on this one, with nothing between them that
// orders memory. If they do not order it themselves, ThreadSanitizer says so on every run.
template <class First, class Second>
void one_then_the_other(First first, Second second) {
    std::atomic<bool> done = false;
    const std::jthread other([&] {
        first();
        done.store(true, std::memory_order_relaxed);
    });
    while (!done.load(std::memory_order_relaxed)) std::this_thread::yield();
    second();
}

// Holds its worker until all who are to meet hold one.
inline Coro<> attend(Meeting& meeting) {
    meeting.meet();
    co_return;
}

// Whether the runtime gets a task onto each of its workers at the same time.
inline bool uses_every_worker(Runtime& runtime) {
    Meeting meeting(static_cast<int>(runtime.loop_count()));
    std::vector<Coro<>> calls;
    for (std::size_t i = 0; i < runtime.loop_count(); ++i) calls.push_back(attend(meeting));
    run(runtime, when_all(std::move(calls)));
    return meeting.all_met();
}

// Sets a timer on this worker and queues a task there, then holds the worker until both have run.
inline Coro<bool> others_step_in() {
    const auto steps = std::make_shared<std::atomic<int>>(0);
    const auto step = [steps] { ++*steps; };
    call_later(*this_loop, std::chrono::milliseconds{1}, step);
    call_soon(*this_loop, step);
    co_return comes_true([&] { return *steps == 2; });
}

}  // namespace weft::test
