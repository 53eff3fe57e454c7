// A queue of jobs that any thread may push to and pop from: a Fifo behind one mutex.
#pragma once

#include <mutex>

#include <weft/job.hpp>

namespace weft {

class SharedQueue {
public:
    void push(Job& job) {
        const std::lock_guard guard(mutex_);
        jobs_.push(job);
    }

    Job* pop() {
        const std::lock_guard guard(mutex_);
        return jobs_.pop();
    }

    [[nodiscard]] bool empty() {
        const std::lock_guard guard(mutex_);
        return jobs_.empty();
    }

private:
    std::mutex mutex_;
    Fifo jobs_;
};

}  // namespace weft
