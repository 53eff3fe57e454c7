// The way into a running loop for a thread that has none.
#pragma once

#include <weft/todo.hpp>

#include <weft/remote.hpp>
#include <weft/task.hpp>
#include <weft/thread_future.hpp>

namespace weft {

// Awaits `coro`, and gives the promise what it returns or throws.
template <class T>
Coro<> fulfil(ThreadPromise<T> promise, Coro<T> coro) {
    if (!promise.start()) co_return;
    Outcome<T> outcome;
    try {
        if constexpr (std::is_void_v<T>) {
            co_await coro;
            outcome.set_value();
        } else {
            outcome.set_value(co_await coro);
        }
    } catch (...) {
        outcome.set_error(std::current_exception());
    }
    promise.set(std::move(outcome));
}

// Has the runtime spawn `coro`, and returns at once. The future is the thread kind, so never wait
// for it on that runtime's own thread. If the run ends first, it throws Cancelled for a coroutine
// that had started, and BrokenPromise for one that had not.
template <class T>
ThreadFuture<T> run_threadsafe(const Remote& remote, Coro<T> coro) {
    coro.check_unused();
    // exercise 13.1
    // Into a loop, from outside (build)
    //
    // This runs on a thread that has no loop. Make a `ThreadPromise<T>`, have the runtime spawn
    // `fulfil(promise, coro)`, and return the promise's `future()` without waiting.
    // `remote.post(function)` has the loop call a function. A promise and a Coro can be moved, but
    // not copied.
    //
    //     ./weft check 13.1      ./weft hint 13.1
    weft::todo();
    // exercise end
}

}  // namespace weft
