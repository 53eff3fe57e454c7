// A library that speaks in callbacks, and a way to await it.
#pragma once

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
    const auto promise = std::make_shared<weft::Promise<std::string>>();
    look_up_then(host, [promise](const std::string& error, const std::string& address) {
        if (error.empty()) {
            promise->set_value(address);
        } else {
            promise->set_error(std::make_exception_ptr(std::runtime_error(error)));
        }
    });
    return promise->future();
    // exercise end
}
