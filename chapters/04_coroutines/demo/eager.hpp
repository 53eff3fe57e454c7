// The smallest coroutine type there is. Its body starts inside the call, as JavaScript's do.
#pragma once

#include <coroutine>
#include <exception>

struct Eager {
    struct promise_type {
        Eager get_return_object() { return {}; }
        std::suspend_never initial_suspend() noexcept { return {}; }
        void return_void() noexcept {}
        void unhandled_exception() noexcept { std::terminate(); }
        std::suspend_never final_suspend() noexcept { return {}; }
    };
};
