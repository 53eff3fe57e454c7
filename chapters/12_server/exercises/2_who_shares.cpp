#include <fmt/core.h>

#include <weft/journal.hpp>
#include <weft/run.hpp>
#include <weft/toy_disk.hpp>
#include <weft/when_all.hpp>

using namespace weft;
using namespace std::chrono_literals;

// Gives the time of the answer, in milliseconds.
Coro<long> post_at(Duration arrival, Journal& journal) {
    co_await sleep(arrival);
    co_await journal.append("a record\n");
    co_return now() / 1ms;
}

int main() {
    ToyDisk disk;  // a write takes no time, and a sync 10 ms
    RecordFile file(disk);
    Journal journal(file);
    EventLoop runtime(std::make_unique<VirtualClock>());
    const auto [a, b, c, d, e] =
        run(runtime, when_all(post_at(0ms, journal), post_at(0ms, journal), post_at(1ms, journal),
                              post_at(9ms, journal), post_at(25ms, journal)));
    fmt::print("A {}\nB {}\nC {}\nD {}\nE {}\n", a, b, c, d, e);
    fmt::print("{} syncs\n", disk.syncs);
}
