// Tries something again when it fails.
#pragma once

#include <functional>

#include <weft/task.hpp>

using Attempt = std::function<weft::Coro<int>()>;

// Makes up to `attempts` attempts. It gives the first value, or throws the last failure.
inline weft::Coro<int> retry(int attempts, Attempt attempt) {
    // exercise 07.3
    // A swallowed cancel (debug)
    //
    // A user presses Stop during a download. The server's log shows two more requests from them in
    // the next instant. Find out why `retry` does not stop when its task is cancelled, and mend it.
    // Real failures, which are all `std::exception`s, must still be tried again.
    //
    //     ./weft check 07.3      ./weft hint 07.3
    while (true) {
        try {
            co_return co_await attempt();
        } catch (...) {
            if (--attempts == 0) throw;
        }
    }
    // exercise end
}
