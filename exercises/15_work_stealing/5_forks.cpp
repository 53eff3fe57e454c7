// Forks with no thief (predict)
//
// There is one worker, so nothing is stolen. Write down the eight lines that the program prints.
//
//     ./weft check 15.5      ./weft hint 15.5

#include <weft/fork_join.hpp>
#include <weft/run.hpp>
#include <weft/sleep.hpp>
#include <weft/work_stealing.hpp>

weft::Coro<> say(const char* line) {
    weft::print(line);
    co_return;
}

weft::Coro<> polite() {
    weft::print("before");
    co_await weft::yield();
    weft::print("after");
}

weft::Coro<> program() {
    const weft::Task<> task = weft::spawn(say("spawned"));
    co_await weft::fork_join(say("left"), say("right"));
    weft::print("joined");
    co_await weft::fork_join(polite(), say("sibling"));
    weft::print("end");
}

int main() {
    weft::WorkStealing runtime({.threads = 1});
    weft::run(runtime, program());
}

/* Your prediction: below, write each line that it prints.

*/
