#include <string>

#include <weft/run.hpp>
#include <weft/sleep.hpp>

weft::Coro<> visit(const char* name) {
    weft::print(std::string(name) + " in");
    co_await weft::yield();
    weft::print(std::string(name) + " out");
}

weft::Coro<> program() {
    weft::Coro<> a = visit("a");
    const weft::Task<> b = weft::spawn(visit("b"));
    weft::print("main");
    co_await visit("c");
    co_await a;
    co_await b;
}

int main() {
    weft::run(program());
}
