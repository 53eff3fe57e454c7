// Who gets the task (predict)
//
// Two workers, numbered 0 and 1, are dealt tasks in turn. Each task is awaited at once, so there is
// no race. Write down the six lines. The first is `main 0`.
//
//     ./weft check 14.5      ./weft hint 14.5

#include <fmt/core.h>

#include <weft/round_robin.hpp>
#include <weft/run.hpp>

void say_where(const char* name) {
    fmt::print("{} {}\n", name, weft::this_loop->index());
}

weft::Coro<> leaf(const char* name) {
    say_where(name);
    co_return;
}

weft::Coro<> parent() {
    say_where("parent");
    co_await leaf("called");
    co_await weft::spawn(leaf("child"));
}

weft::Coro<> program() {
    say_where("main");
    co_await weft::spawn(parent());
    co_await weft::spawn(leaf("last"));
    say_where("end");
}

int main() {
    weft::RoundRobin runtime({.threads = 2});
    weft::run(runtime, program());
}

/* Your prediction: below, write each line that it prints.

*/
