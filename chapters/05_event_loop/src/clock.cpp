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
    if (!outside_work && deadline != never) {
        now_ = std::max(now_, deadline);
        return;
    }
    // exercise end
    // Whatever comes next comes from outside, in real time.
    RealClock stopwatch;
    const Duration limit = time_left(now_, deadline);
    driver.wait(limit);
    now_ += std::min(stopwatch.now(), limit);
}

}  // namespace weft
