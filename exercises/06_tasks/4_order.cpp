// Called, spawned, awaited (predict)
//
// One coroutine is called and kept, one is spawned, and one is awaited on the spot. Write down the
// seven lines that the program prints. Keep the ready queue on paper as you go.
//
//     ./weft check 06.4      ./weft hint 06.4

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

/* Your prediction: below, write each line that it prints.

*/
