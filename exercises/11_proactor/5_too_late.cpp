// Too late to cancel (predict)
//
// The cancel comes while another thread is inside `slow_call`. Write down the lines that the
// program prints.
//
//     ./weft check 11.5      ./weft hint 11.5

#include <cstdio>
#include <latch>

#include <weft/run.hpp>
#include <weft/sleep.hpp>
#include <weft/spawn_blocking.hpp>

// A latch holds each thread that calls wait() until some thread has called count_down().
std::latch started(1);
std::latch may_end(1);

const char* slow_call() {
    started.count_down();
    may_end.wait();
    std::puts("the call ends");
    return "its result";
}

weft::Coro<> worker() {
    const char* result = co_await weft::spawn_blocking(slow_call);
    std::puts(result);
    co_await weft::yield();
    std::puts("the worker goes on");
}

weft::Coro<> program() {
    const weft::Task<> task = weft::spawn(worker());
    co_await weft::yield();
    started.wait();
    task.cancel();
    co_await weft::yield();
    std::puts(task.done() ? "done" : "not done");
    may_end.count_down();
    try {
        co_await task;
        std::puts("finished");
    } catch (const weft::Cancelled&) {
        std::puts("cancelled");
    }
}

int main() {
    weft::run(program());
}

/* Your prediction: below, write each line that it prints.

*/
