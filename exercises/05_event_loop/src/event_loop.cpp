#include <weft/todo.hpp>

#include <weft/event_loop.hpp>

namespace weft {

EventLoop::EventLoop(std::unique_ptr<Clock> clock, std::unique_ptr<Driver> driver)
    : Runtime(std::move(clock), /*loops_share_work=*/false) {
    add_loop(std::move(driver), *this);
}

bool EventLoop::wait_for_work() {
    // exercise 05.4
    // Sleep or stop (build)
    //
    // The ready queue is empty. Either sleep with `loop().sleep()` and return true, or return false
    // to end the run.
    //
    // Work is expected if any of these holds: `has_remotes()`, `loop().driver().has_io_pending()`,
    // or `loop().timers().next_deadline() != never`. Give that answer to `keep_going(expecting)`,
    // which says whether to go on. But never stop while `loop().mailbox().has_mail()`. Look at the
    // mail after the remotes: a thread leaves its mail first, and drops its Remote afterwards.
    //
    //     ./weft check 05.4      ./weft hint 05.4
    weft::todo();
    // exercise end
}

}  // namespace weft
