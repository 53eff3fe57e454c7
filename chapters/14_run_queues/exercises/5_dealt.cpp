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
