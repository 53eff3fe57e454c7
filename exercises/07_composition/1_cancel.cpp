// Cancel a sleeper (predict)
//
// The worker catches its cancellation and tries to carry on. Write down the lines that the program
// prints.
//
//     ./weft check 07.1      ./weft hint 07.1

#include <weft/run.hpp>
#include <weft/sleep.hpp>

using namespace std::chrono_literals;

struct Guard {
    ~Guard() { weft::print("guard"); }
};

weft::Coro<> worker() {
    const Guard guard;
    try {
        weft::print("working");
        co_await weft::sleep(1h);
    } catch (const weft::Cancelled&) {
        weft::print("caught");
    }
    co_await weft::sleep(1ms);
    weft::print("rested");
}

weft::Coro<> program() {
    const weft::Task<> task = weft::spawn(worker());
    co_await weft::yield();
    task.cancel();
    weft::print(task.done() ? "done" : "not done");
    try {
        co_await task;
        weft::print("finished");
    } catch (const weft::Cancelled&) {
        weft::print("cancelled");
    }
}

int main() {
    weft::run(program());
}

/* Your prediction: below, write each line that it prints.

*/
