// Work that does not end the moment that it is cancelled.
#pragma once

#include <support/tasks.hpp>
#include <weft/shield.hpp>

namespace weft::test {

// Sleeps until it is cancelled, takes a second to clean up, and then goes on unwinding.
inline Coro<int> slow_to_stop(Diary& diary) {
    try {
        co_await sleep(std::chrono::hours{1});
    } catch (const Cancelled&) {
        diary.timed("cleaning");
    }
    co_await shield(sleep(std::chrono::seconds{1}));
    diary.timed("clean");
    throw_if_cancelled();
    co_return 0;
}

// Cancels `work` after `delay`, and notes how and when it ends.
template <class T>
Coro<> cancel_after(Diary& diary, Delay delay, Coro<T> work) {
    const Task<T> task = spawn(std::move(work));
    co_await sleep(delay);
    task.cancel();
    co_await note_ending(diary, task);
}

}  // namespace weft::test
