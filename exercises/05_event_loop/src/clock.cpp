#include <weft/todo.hpp>

#include <weft/clock.hpp>

#include <algorithm>
#include <thread>

#include <weft/driver.hpp>

namespace weft {
namespace {

Duration time_left(Time now, Time deadline) {
    return deadline == never ? never : std::max(deadline - now, Duration::zero());
}

}  // namespace

void Clock::interrupt(Driver& driver) {
    driver.notify();
}

void RealClock::block_until(Time deadline) {
    std::this_thread::sleep_for(time_left(now(), deadline));
}

void RealClock::idle_until(Time deadline, Driver& driver, bool /*outside_work*/) {
    driver.wait(deadline == never ? never : time_left(now(), deadline));
}

void VirtualClock::block_until(Time deadline) {
    now_ = std::max(now_, deadline);
}

void VirtualClock::idle_until(Time deadline, Driver& driver, bool outside_work) {
    // exercise 05.5
    // Skip the wait (build)
    //
    // The loop has nothing to do until `deadline`. Where it is safe, move `now_` there and return,
    // so that the wait costs no real time. Otherwise fall through to the code below, which really
    // waits.
    //
    // It is not safe if `outside_work` is set, because another thread's answer may be due before
    // the deadline. There is nowhere to jump to if the deadline is `never`. And time must not run
    // backwards.
    //
    //     ./weft check 05.5      ./weft hint 05.5
    weft::todo();
    // exercise end
    // Whatever comes next comes from outside, in real time.
    RealClock stopwatch;
    const Duration limit = time_left(now_, deadline);
    driver.wait(limit);
    now_ += std::min(stopwatch.now(), limit);
}

}  // namespace weft
