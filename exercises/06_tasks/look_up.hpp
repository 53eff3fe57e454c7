// A library that speaks in callbacks, and a way to await it.
#pragma once

#include <weft/todo.hpp>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include <weft/callback.hpp>
#include <weft/promise.hpp>

// The library. After a second it calls `done(error, address)`; `error` is empty if all went well.
inline void look_up_then(const std::string& host,
                         std::function<void(std::string error, std::string address)> done) {
    auto answer = [host, done = std::move(done)] {
        if (host == "localhost") return done("", "127.0.0.1");
        if (host == "example.org") return done("", "192.0.2.1");
        done("no such host", "");
    };
    weft::call_later(weft::Loop::current("look_up_then"), std::chrono::seconds{1}, answer);
}

inline weft::Future<std::string> look_up(const std::string& host) {
    // exercise 06.7
    // Await a callback (use)
    //
    // `look_up_then` reports through a callback. Write `look_up`, which starts the look-up and
    // returns a future of the address at once, so that a task can await it. If the callback is
    // given an error, the future must fail with a `std::runtime_error` that has that text.
    //
    // A `weft::Promise<T>` has `future()`, `set_value(value)` and `set_error(exception_ptr)`; see
    // also `std::make_exception_ptr`. A promise cannot be copied, and a `std::function` must be
    // copyable.
    //
    //     ./weft check 06.7      ./weft hint 06.7
    weft::todo();
    // exercise end
}
