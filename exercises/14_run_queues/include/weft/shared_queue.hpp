// A queue of jobs that any thread may push to and pop from: a Fifo behind one mutex.
#pragma once

#include <weft/todo.hpp>

#include <mutex>

#include <weft/job.hpp>

namespace weft {

class SharedQueue {
public:
    void push(Job& job) {
        // exercise 14.4 push
        // One queue for all (build)
        //
        // Every worker calls these three functions, at any time. `jobs_` is chapter 05's `Fifo`,
        // which has the same three, and is not safe to share. Guard it with `mutex_`. `pop` gives
        // null if there is no job; it never waits.
        //
        //     ./weft check 14.4      ./weft hint 14.4
        weft::todo();
        // exercise end
    }

    Job* pop() {
        // exercise 14.4 pop
        // Another part of the task above.
        weft::todo();
        // exercise end
    }

    [[nodiscard]] bool empty() {
        // exercise 14.4 empty
        // Another part of the task above.
        weft::todo();
        // exercise end
    }

private:
    std::mutex mutex_;
    Fifo jobs_;
};

}  // namespace weft
