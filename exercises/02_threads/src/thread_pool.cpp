#include <weft/todo.hpp>

#include <weft/thread_pool.hpp>

#include <stdexcept>

namespace weft {

ThreadPool::ThreadPool(std::size_t most_threads) : most_threads_(most_threads) {
    if (most_threads == 0) throw std::invalid_argument("a thread pool needs at least one thread");
}

ThreadPool::~ThreadPool() {
    // exercise 02.5
    // Close the pool (build)
    //
    // The threads use this object's members, so they must end before it does. Set `closing_`, which
    // is guarded by `mutex_`. Wake the threads that sleep on `changed_`, with `notify_one()` or
    // `notify_all()`. Then `join()` each of `threads_`. They finish the queue first.
    //
    //     ./weft check 02.5      ./weft hint 02.5
    weft::todo();
    // exercise end
}

void ThreadPool::submit(std::function<void()> job) {
    if (!job) throw std::invalid_argument("a thread pool cannot run an empty job");
    // exercise 02.4
    // Submit a job (build)
    //
    // Under `mutex_`, put `job` at the back of `jobs_`, and wake one sleeper with
    // `changed_.notify_one()`. If no thread is free for this job, also start one that runs
    // `work()`, and keep it in `threads_`; but not if there are `most_threads_` already, or the
    // pool is `closing_`. `waiting_threads_` counts the threads that wait for a job. It still
    // includes those that were woken for the jobs in the queue and have not run yet.
    //
    //     ./weft check 02.4      ./weft hint 02.4
    weft::todo();
    // exercise end
}

std::size_t ThreadPool::thread_count() const {
    const std::lock_guard guard(mutex_);
    return threads_.size();
}

void ThreadPool::work() {
    while (const std::function<void()> job = next_job()) job();
}

// Waits for a job. Returns an empty one when the pool is closing and none is left.
std::function<void()> ThreadPool::next_job() {
    // exercise 02.3
    // Wait for a job (build)
    //
    // Lock `mutex_` with a `std::unique_lock`. Sleep on `changed_` until `jobs_` is not empty or
    // `closing_` is true: `changed_.wait(guard, condition)` takes the condition as a lambda. Count
    // this thread in `waiting_threads_` for as long as it waits. Then remove the oldest job, at the
    // front, and return it. Return `{}`, which ends the thread, only when the pool is closing and
    // no job is left.
    //
    //     ./weft check 02.3      ./weft hint 02.3
    weft::todo();
    // exercise end
}

}  // namespace weft
