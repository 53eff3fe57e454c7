#include <weft/thread_pool.hpp>

#include <stdexcept>

namespace weft {

ThreadPool::ThreadPool(std::size_t most_threads) : most_threads_(most_threads) {
    if (most_threads == 0) throw std::invalid_argument("a thread pool needs at least one thread");
}

ThreadPool::~ThreadPool() {
    // exercise 02.5
    {
        const std::lock_guard guard(mutex_);
        closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
    // exercise end
}

void ThreadPool::submit(std::function<void()> job) {
    if (!job) throw std::invalid_argument("a thread pool cannot run an empty job");
    // exercise 02.4
    const std::lock_guard guard(mutex_);
    // Each job in the queue has already spoken for one of the waiting threads.
    const bool none_free = waiting_threads_ <= jobs_.size();
    if (none_free && threads_.size() < most_threads_ && !closing_) {
        threads_.emplace_back([this] { work(); });
    }
    jobs_.push_back(std::move(job));
    changed_.notify_one();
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
    std::unique_lock guard(mutex_);
    ++waiting_threads_;
    changed_.wait(guard, [this] { return !jobs_.empty() || closing_; });
    --waiting_threads_;
    if (jobs_.empty()) return {};
    std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
    // exercise end
}

}  // namespace weft
