#include <weft/event_loop.hpp>

namespace weft {

EventLoop::EventLoop(std::unique_ptr<Clock> clock, std::unique_ptr<Driver> driver)
    : Runtime(std::move(clock), /*loops_share_work=*/false) {
    add_loop(std::move(driver), *this);
}

bool EventLoop::wait_for_work() {
    // exercise 05.4
    // Remotes before mail: one that has just gone left its mail first.
    const bool expecting = has_remotes() || loop().driver().has_io_pending() ||
                           loop().timers().next_deadline() != never;
    if (!loop().mailbox().has_mail() && !keep_going(expecting)) return false;
    loop().sleep();
    return true;
    // exercise end
}

}  // namespace weft
