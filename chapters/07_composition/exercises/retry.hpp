// Tries something again when it fails.
#pragma once

#include <functional>

#include <weft/task.hpp>

using Attempt = std::function<weft::Coro<int>()>;

// Makes up to `attempts` attempts. It gives the first value, or throws the last failure.
inline weft::Coro<int> retry(int attempts, Attempt attempt) {
    // exercise 07.3
    while (true) {
        try {
            co_return co_await attempt();
        } catch (const std::exception&) {
            if (--attempts == 0) throw;
        }
    }
    // exercise end
}
