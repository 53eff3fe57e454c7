#include <weft/todo.hpp>

#include <weft/timers.hpp>

#include <mutex>

#include <weft/report.hpp>

namespace weft {
namespace {

// Timers of one delay are due in the order in which they are set, so they share a lane of the heap.
std::uint8_t lane_of(Delay delay) {
    constexpr int lanes = 251;  // a prime, so that round numbers spread out too
    return static_cast<std::uint8_t>(delay.length() / std::chrono::milliseconds{1} % lanes);
}

}  // namespace

bool Timer::earlier(const Timer& a, const Timer& b) {
    // exercise 05.2 earlier
    // Fire timers in order (build)
    //
    // `earlier`: return whether `a` must fire before `b`. Each timer has a `deadline_`, and an
    // `order_` that counts up as timers are set. Equal deadlines fire in the order set.
    //
    // `fire`: fire every timer whose `deadline_` is `now` or sooner, and return how many there
    // were. `heap_.first()` points to the earliest timer, or is null. For each one that is due,
    // call `trace(TraceKind::timer_fire, pointer)`, take it out with `heap_.erase(timer)`, and call
    // its `expire()`.
    //
    //     ./weft check 05.2      ./weft hint 05.2
    weft::todo();
    // exercise end
}

void Timers::set(Timer& timer, Time now, Delay delay) {
    const std::lock_guard guard(lock_);
    timer.deadline_ = delay.after(now);
    timer.order_ = ++timers_set_;
    trace(TraceKind::timer_set, &timer, timer.deadline_.count());
    heap_.push(timer, lane_of(delay));
}

bool Timers::cancel(Timer& timer) {
    const std::lock_guard guard(lock_);
    if (!heap_.contains(timer)) return false;
    trace(TraceKind::timer_cancel, &timer);
    heap_.erase(timer);
    return true;
}

int Timers::fire_due(Clock& clock) {
    const std::lock_guard guard(lock_);
    if (heap_.first() == nullptr) return 0;  // without the cost of reading the clock
    const Time now = clock.now();
    // exercise 05.2 fire
    // Another part of the task above.
    weft::todo();
    // exercise end
}

Time Timers::next_deadline() {
    const std::lock_guard guard(lock_);
    return heap_.first() != nullptr ? heap_.first()->deadline_ : never;
}

// No other thread is left by now, so it needs no lock.
void Timers::abandon_all() {
    while (Timer* timer = heap_.first()) {
        heap_.erase(*timer);
        timer->abandon();
    }
}

}  // namespace weft
