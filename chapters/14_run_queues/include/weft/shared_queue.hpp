// A queue of jobs that any thread may push to and pop from: a Fifo behind one mutex.
#pragma once

#include <mutex>

#include <weft/job.hpp>

namespace weft {

class SharedQueue {
public:
    void push(Job& job) {
        // exercise 14.4 push
        const std::lock_guard guard(mutex_);
        jobs_.push(job);
        // exercise end
    }

    Job* pop() {
        // exercise 14.4 pop
        const std::lock_guard guard(mutex_);
        return jobs_.pop();
        // exercise end
    }

    [[nodiscard]] bool empty() {
        // exercise 14.4 empty
        const std::lock_guard guard(mutex_);
        return jobs_.empty();
        // exercise end
    }

private:
    std::mutex mutex_;
    Fifo jobs_;
};

}  // namespace weft
