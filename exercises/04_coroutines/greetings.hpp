// Greetings that are prepared first, and run later.
#pragma once

#include <string>
#include <vector>

#include <weft/coro.hpp>

// exercise 04.10
// Every guest has the same name (debug)
//
// `greet_guests`, below, prepares three greetings and then awaits them. All three greet guest 3. As
// an ordinary function, `greet` would be correct. Mend `greet`, so that it is safe however late it
// is awaited.
//
//     ./weft check 04.10      ./weft hint 04.10
inline weft::Coro<std::string> greet(const std::string& name) {
    co_return "Hello, " + name;
}
// exercise end

inline weft::Coro<std::vector<std::string>> greet_guests(int count) {
    std::vector<weft::Coro<std::string>> calls;
    std::string name;
    for (int guest = 1; guest <= count; ++guest) {
        name = "guest " + std::to_string(guest);
        calls.push_back(greet(name));
    }
    std::vector<std::string> greetings;
    for (weft::Coro<std::string>& call : calls) {
        std::string greeting = co_await call;
        greetings.push_back(std::move(greeting));
    }
    co_return greetings;
}
