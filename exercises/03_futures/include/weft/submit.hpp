// Starting work on a pool, and waiting for all of it.
#pragma once

#include <weft/todo.hpp>

#include <vector>

#include <weft/thread_future.hpp>
#include <weft/thread_pool.hpp>

namespace weft {

// Queues `work()` on the pool, and returns the future of what it returns or throws.
template <class Work, class T = std::invoke_result_t<Work&>>
ThreadFuture<T> submit(ThreadPool& pool, Work work) {
    struct Order {
        Work work;
        ThreadPromise<T> promise;
    };
    // Shared, because a std::function must be copyable and a promise is not.
    auto order = std::make_shared<Order>(Order{std::move(work), {}});
    // exercise 03.3
    // Submit work, get a future (build)
    //
    // Give `pool.submit` a job, and return `order->promise.future()` without waiting. When the job
    // runs, it first calls `order->promise.start()`; false means that the future was cancelled, and
    // the work must be skipped. Otherwise it fills an `Outcome<T>` with `set_from(order->work)`,
    // and moves that into `order->promise.set`.
    //
    //     ./weft check 03.3      ./weft hint 03.3
    weft::todo();
    // exercise end
}

// Returns a copy of each result, in the order listed. It throws the first listed failure, but only
// once all are done, since the others may still be using the caller's variables.
template <class T>
std::vector<Value<T>> wait_all(const std::vector<ThreadFuture<T>>& futures) {
    // exercise 03.5
    // Wait for all (build)
    //
    // Return a copy of each future's `result()`, in the order listed, in a `std::vector<Value<T>>`.
    // If some have failed, throw the exception of the first one listed, but not before every future
    // is done. `wait()` blocks as `result()` does, and never throws.
    //
    //     ./weft check 03.5      ./weft hint 03.5
    weft::todo();
    // exercise end
}

}  // namespace weft
