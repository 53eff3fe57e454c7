// A thread for each job.
#pragma once

#include <weft/todo.hpp>

#include <functional>
#include <thread>
#include <vector>

// Runs job(0) to job(count - 1), all at once, and returns when all have ended.
inline void on_threads(std::size_t count, const std::function<void(std::size_t)>& job) {
    // exercise 02.1
    // A thread for each job (use)
    //
    // Run `job(i)` for each `i` below `count`, each on a thread of its own, all at the same time.
    // Return when all have ended. `std::jthread thread(lambda)` starts a thread, and
    // `thread.join()` waits for its end. Its destructor joins it too, if you have not.
    //
    //     ./weft check 02.1      ./weft hint 02.1
    weft::todo();
    // exercise end
}
