// Small programs whose order of output is the lesson.
#pragma once

#include <weft/run.hpp>
#include <weft/sleep.hpp>

using namespace std::chrono_literals;
using namespace weft;

inline Coro<int> do_something() {
    print_timed("something starts");
    co_await sleep(1s);
    print_timed("something ends");
    co_return 1;
}

inline Coro<int> do_another() {
    print_timed("another starts");
    co_await sleep(500ms);
    print_timed("another ends");
    co_return 2;
}

inline Coro<> foo() {
    Coro<int> something = do_something();
    print_timed("called");
    const int result = co_await something;
    print_timed("result " + std::to_string(result));
}

inline Coro<> bar() {
    Coro<int> something = do_something();
    Coro<int> another = do_another();
    co_await another;
    co_await something;
}

inline Coro<> bar2() {
    Task<int> something = spawn(do_something());
    Coro<int> another = do_another();
    co_await another;
    co_await something;
}

inline Coro<> print_hello() {
    print_timed("Hello");
    co_await sleep(1s);
}

inline Coro<> hello_call() {
    Coro<> hello = print_hello();
    co_await sleep(1s);
    print_timed("World");
    co_await hello;
    print_timed("end");
}

inline Coro<> hello_spawn() {
    Task<> hello = spawn(print_hello());
    co_await sleep(1s);
    print_timed("World");
    co_await hello;
    print_timed("end");
}

inline Coro<> print_hello_blocking() {
    print_timed("Hello");
    block(1s);
    co_return;
}

inline Coro<> hello_spawn_block() {
    Task<> hello = spawn(print_hello_blocking());
    block(1s);
    print_timed("World");
    co_await hello;
    print_timed("end");
}
