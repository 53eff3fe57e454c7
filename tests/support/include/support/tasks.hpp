// Small coroutines to test with, and a way to run them on a virtual clock. For chapter 06 and
// later.
#pragma once

#include <support/diary.hpp>
#include <weft/run.hpp>
#include <weft/sleep.hpp>

namespace weft::test {

// Only so that reports and timelines have a name for the test's lambda.
template <class Main>
std::invoke_result_t<Main&> test_main(Main& main) {
    co_return co_await main();
}

// Runs `main()` on a virtual clock.
template <class Main>
auto run_virtual(Main main) {
    VirtualLoop runtime;
    return run(runtime, test_main(main));
}

// Runs `main(diary)` on a virtual clock, and returns what was noted.
template <class Main>
Order order_of(Main main) {
    Diary diary;
    run_virtual([&] { return main(diary); });
    return diary.lines;
}

inline Coro<int> value_after(Delay delay, int value) {
    co_await sleep(delay);
    co_return value;
}

inline Coro<int> fail_after(Delay delay, const char* message) {
    co_await sleep(delay);
    throw std::runtime_error(message);
}

// Sleeps, and notes "NAME ends" however it ends.
inline Coro<int> nap(Diary& diary, const char* name, Delay delay) {
    const Farewell farewell(diary, std::string(name) + " ends");
    co_await sleep(delay);
    co_return 0;
}

// Awaits `work`, and notes how and when that ends: "ok", "cancelled" or the error's message.
template <class Work>
Coro<> note_ending(Diary& diary, Work work) {
    try {
        co_await work;
        diary.timed("ok");
    } catch (...) {
        diary.timed(describe(std::current_exception()));
    }
}

// Makes this run note each error that nobody awaits, in place of failing.
inline void note_unheard_errors(Diary& diary) {
    this_loop->runtime().on_error = [&diary](const std::exception_ptr& error, const std::string&) {
        diary.note("unheard: " + describe(error));
    };
}

}  // namespace weft::test
