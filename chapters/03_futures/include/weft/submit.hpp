// Starting work on a pool, and waiting for all of it.
#pragma once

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
    pool.submit([order] {
        if (!order->promise.start()) return;
        Outcome<T> outcome;
        outcome.set_from(order->work);
        order->promise.set(std::move(outcome));
    });
    return order->promise.future();
    // exercise end
}

// Returns a copy of each result, in the order listed. It throws the first listed failure, but only
// once all are done, since the others may still be using the caller's variables.
template <class T>
std::vector<Value<T>> wait_all(const std::vector<ThreadFuture<T>>& futures) {
    // exercise 03.5
    for (const ThreadFuture<T>& future : futures) future.wait();
    std::vector<Value<T>> results;
    results.reserve(futures.size());
    for (const ThreadFuture<T>& future : futures) results.push_back(future.result());
    return results;
    // exercise end
}

}  // namespace weft
