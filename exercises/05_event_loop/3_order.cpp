// Soon, later, and late (predict)
//
// Write down the seven lines that the program prints. Keep the ready queue and the timers on paper.
// The clock starts at zero, and moves only in `block` or when the loop sleeps.
//
//     ./weft check 05.3      ./weft hint 05.3

#include <weft/event_loop.hpp>

int main() {
    using namespace std::chrono_literals;
    weft::EventLoop runtime(std::make_unique<weft::VirtualClock>());
    weft::Loop& loop = runtime.loop();

    weft::call_later(loop, 2s, [] { weft::print("two"); });
    weft::call_later(loop, 1s, [&loop] {
        weft::call_soon(loop, [] { weft::print("soon after one"); });
        weft::print("one");
    });
    weft::call_soon(loop, [&loop] {
        weft::call_later(loop, 0s, [] { weft::print("zero"); });
        weft::call_soon(loop, [] { weft::print("soon"); });
        weft::block(3s);  // holds the thread for three seconds
        weft::print("unblocked");
    });
    weft::print("main");
    runtime.run();
}

/* Your prediction: below, write each line that it prints.

*/
