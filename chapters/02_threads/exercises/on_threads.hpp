// A thread for each job.
#pragma once

#include <functional>
#include <thread>
#include <vector>

// Runs job(0) to job(count - 1), all at once, and returns when all have ended.
inline void on_threads(std::size_t count, const std::function<void(std::size_t)>& job) {
    // exercise 02.1
    std::vector<std::jthread> threads;
    for (std::size_t i = 0; i < count; ++i) {
        threads.emplace_back([&job, i] { job(i); });
    }
    for (std::jthread& thread : threads) thread.join();
    // exercise end
}
