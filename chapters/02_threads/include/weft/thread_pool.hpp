// A few threads that take jobs from one queue, first in, first out.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace weft {

class ThreadPool {
public:
    // A thread is started only when a job finds none free, up to `most_threads`.
    explicit ThreadPool(std::size_t most_threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    // Waits until every job has run.
    ~ThreadPool();

    // Any thread may call it. As on a std::thread, a job that throws ends the program.
    void submit(std::function<void()> job);

    [[nodiscard]] std::size_t thread_count() const;

private:
    void work();
    std::function<void()> next_job();

    const std::size_t most_threads_;
    mutable std::mutex mutex_;  // guards all that follows
    std::condition_variable changed_;
    std::deque<std::function<void()>> jobs_;
    std::vector<std::thread> threads_;
    std::size_t waiting_threads_ = 0;
    bool closing_ = false;
};

}  // namespace weft
